import { createReadStream } from "node:fs";
import { dirname, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { describeError } from "@pulsekit/contracts";
import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  type YAMLMap,
} from "yaml";
import type { Flaw, Path } from "../shape.ts";
import { entriesOf, refuseFlaws, requireSetup, requireSetupShape } from "./check.ts";
import { type Mistake, SetupError } from "./mistakes.ts";
import type { SetupDocument, TopicSetup } from "./setup.ts";

const MAX_BYTES = 1024 * 1024;
/** Every topic of a large file may refer to one block of policies. */
const MAX_ALIASES = 10_000;
const TOO_LARGE = "it is larger than 1 MiB";
/** Replacements for the parser's messages that do not say what to fix. */
const PLAIN_WORDS: Readonly<Record<string, string>> = {
  MULTIPLE_DOCS: "A set-up is one document, and a second begins here",
  MULTILINE_IMPLICIT_KEY:
    'Expected "key: value". Look for a missing colon, a no-break space after one, a // comment or a code fence',
};

export function fromText(text: string, name: string): SetupDocument {
  const document = parse(text, name);
  requireSetup(document.setup, document);
  return document;
}

export async function fromFile(path: string): Promise<SetupDocument> {
  const text = await readText(path).catch((error: unknown) => {
    throw new SetupError(path, [{ line: undefined, message: `Could not read the file: ${describeError(error)}` }]);
  });
  const document = parse(text, path);
  const flaws: Flaw[] = [];
  for (const [name, namespace] of entriesOf(document.setup.namespaces)) {
    const topics = (["topics", "scalableTopics"] as const).flatMap((kind) =>
      entriesOf<Pick<TopicSetup, "schema"> | null>(namespace?.[kind]).map((entry) => [kind, ...entry] as const),
    );
    for (const [kind, localName, topic] of topics) {
      if (topic?.schema?.file === undefined) continue;
      const { file, ...schema } = topic.schema;
      const at = ["namespaces", name, kind, localName, "schema", "file"];
      if (schema.definition !== undefined) flaws.push({ path: at, problem: "cannot be given beside definition" });
      try {
        Object.assign(topic, { schema: { ...schema, definition: await readText(resolve(dirname(path), file)) } });
      } catch (error) {
        flaws.push({ path: at, problem: `could not be read: ${describeError(error)}` });
      }
    }
  }
  refuseFlaws(flaws, document);
  requireSetup(document.setup, document);
  return document;
}

async function readText(path: string): Promise<string> {
  const bytes = await buffer(createReadStream(path, { end: MAX_BYTES }));
  if (bytes.length > MAX_BYTES) throw new Error(TOO_LARGE);
  // YAML allows UTF-16 with a byte order mark, which is what Windows PowerShell writes.
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error("it is not UTF-8. Save it in that encoding");
  }
}

/** YAML 1.2 includes JSON, so one parser gives the lines of both. */
function parse(text: string, name: string): SetupDocument {
  if (Buffer.byteLength(text) > MAX_BYTES)
    throw new SetupError(name, [{ line: undefined, message: `Could not read the set-up: ${TOO_LARGE}` }]);
  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => Math.max(1, lineCounter.linePos(offset).line);
  // With `stringKeys`, a topic called 007 or 1.10 keeps its name.
  const options = { lineCounter, prettyErrors: false, stringKeys: true, merge: true, uniqueKeys: false };
  const document = parseDocument(text.replace(/\r\n?/g, "\n"), options);
  // Only the first error is reported, as later ones mostly follow from it. A warning counts too: it means that a YAML
  // tag would be dropped.
  const [error] = [...document.errors, ...document.warnings];
  if (error) {
    const message = PLAIN_WORDS[error.code] ?? error.message;
    throw new SetupError(name, [{ line: lineAt(error.pos[0]), message }]);
  }
  const source = { name, lineOf: (path: Path) => lineAt(offsetOf(document, path)) };
  return { ...source, setup: requireSetupShape(toValue(document, name, lineAt), source) };
}

function toValue(document: Document, name: string, lineAt: (offset: number) => number): unknown {
  const mistakes: Mistake[] = [];
  const anchors = new Map<string, unknown>();
  visit(document, {
    Node(_, node, ancestors) {
      if (isMap(node)) for (const mistake of repeatedKeys(node, lineAt)) mistakes.push(mistake);
      if (node.anchor) anchors.set(node.anchor, node);
      if (!isAlias(node)) return;
      const target = anchors.get(node.source);
      const line = lineAt(node.range?.[0] ?? 0);
      if (!target) mistakes.push({ line, message: `No anchor &${node.source} comes before this alias` });
      else if (ancestors.some((each) => each === target))
        mistakes.push({ line, message: `The alias *${node.source} is inside its own anchor` });
    },
  });
  if (mistakes.length > 0) throw new SetupError(name, mistakes);
  try {
    return document.toJS({ maxAliasCount: MAX_ALIASES });
  } catch (error) {
    throw new SetupError(name, [{ line: undefined, message: describeError(error) }]);
  }
}

/** The parser's own check for repeated keys does not name the key, and gives the wrong line after an empty value. */
function* repeatedKeys(map: YAMLMap, lineAt: (offset: number) => number): Iterable<Mistake> {
  const lines = new Map<unknown, number>();
  for (const { key } of map.items) {
    if (!isScalar(key)) continue;
    const line = lineAt(key.range?.[0] ?? 0);
    const first = lines.get(key.value);
    if (first === undefined) lines.set(key.value, line);
    else yield { line, message: `The key ${JSON.stringify(key.source)} is already on line ${first}` };
  }
}

function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const key of path) {
    const parent = isAlias(node) ? node.resolve(document) : node;
    const pair = isMap(parent) ? parent.items.find((item) => isScalar(item.key) && item.key.value === key) : undefined;
    node = isSeq(parent) ? parent.get(key, true) : pair?.value;
    const start = pair?.key ?? node;
    if (!isNode(start) || !start.range) break;
    offset = start.range[0];
  }
  return offset;
}
