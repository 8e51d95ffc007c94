// Turns a package's rolled-up declarations into its page under docs/api/.
import type { Library } from "./workspace.ts";

const NOTICE = "<!-- Generated from the doc comments by `npm run fix -- api`. Do not edit. -->";
const DECLARATION =
  /^(?:\/\*\*(?<comment>.*?)\*\/\n)?(?<code>(?<exported>export )?(?:declare )?(?:abstract )?(?:class|const|enum|function|interface|namespace|type) (?<name>[\w$]+).*)$/s;

interface Entry {
  isExported: boolean;
  isDocumented: boolean;
  /** One for each overload. */
  readonly parts: string[];
}

function entriesOf(declarations: string): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  for (const statement of declarations.split(/\n\n(?=\S)/)) {
    const { comment = "", code = "", exported, name } = DECLARATION.exec(statement.trim())?.groups ?? {};
    if (name === undefined) continue;
    const prose = comment.replace(/^[ \t]*\* ?/gm, "").trim();
    const shape = code
      .replace(/^(export )?(declare )?/, "")
      .replace(/^ *(#private;|export \{.*\}|export default \w+;)$\n?/gm, "")
      .replace(/(?<=\?: .*) \| undefined;$/gm, ";")
      .trim();
    const entry = entries.get(name) ?? { isExported: false, isDocumented: false, parts: [] };
    entry.isExported ||= exported !== undefined || code.includes(`\nexport { ${name} }`);
    // The rollup makes a namespace of `import * as`, which cannot carry a comment.
    entry.isDocumented ||= prose !== "" || shape.startsWith("namespace ");
    entry.parts.push(...(prose ? [prose] : []), `\`\`\`ts\n${shape}\n\`\`\``);
    entries.set(name, entry);
  }
  return entries;
}

/** Names that the package passes on from another, as links to that one's page. */
function reexportsOf(declarations: string): string[] {
  return [...declarations.matchAll(/^import (?:type )?\{ (\w+) \} from '@pulsekit\/([\w-]+)';$/gm)]
    .filter(([, name]) => declarations.includes(`\nexport { ${name} }`))
    .map(([, name = "", from]) => `[\`${name}\`](${from}.md#${name.toLowerCase()})`);
}

/** The rollup gives a suffix to a name that a global has too, and exports it under its own. */
function withOwnNames(rollup: string): string {
  return [...rollup.matchAll(/^export \{ ((\w+)_\d+) as \2 \}$/gm)].reduce(
    (text, [line, alias = "", name = ""]) => text.replace(line, `export { ${name} }`).replaceAll(alias, name),
    rollup,
  );
}

export function undocumentedNames(rollup: string): string[] {
  return [...entriesOf(withOwnNames(rollup))]
    .filter(([, { isExported, isDocumented }]) => isExported && !isDocumented)
    .map(([name]) => name);
}

/** The exports and the types that they refer to, without those that are only steps in working out a conditional type. */
function worthShowing(entries: ReadonlyMap<string, Entry>): [string, Entry][] {
  const shown = new Set([...entries.values()].filter(({ isExported }) => isExported));
  for (const { parts } of shown) {
    const text = parts
      .filter((part) => part.startsWith("```") && !/^```ts\ntype .* extends .* \? /s.test(part))
      .join("\n");
    for (const [word] of text.matchAll(/[\w$]+/g)) {
      const entry = entries.get(word);
      if (entry) shown.add(entry);
    }
  }
  return [...entries].filter(([, entry]) => shown.has(entry));
}

export function referencePage({ specifier }: Library, rollup: string): string {
  const declarations = withOwnNames(rollup);
  const entries = worthShowing(entriesOf(declarations));
  const links = entries
    .filter(([, { isExported }]) => isExported)
    .map(([name]) => `[\`${name}\`](#${name.toLowerCase()})`);
  const reexports = reexportsOf(declarations);
  const paragraphs = [
    NOTICE,
    `# ${specifier}`,
    links.join(", "),
    ...(reexports.length > 0 ? [`It also exports ${reexports.join(", ")}.`] : []),
    ...entries.flatMap(([name, { isExported, parts }]) => [
      `## ${name}`,
      ...(isExported ? [] : ["Other types refer to this one, but it is not exported by name."]),
      ...parts,
    ]),
  ];
  return `${paragraphs.join("\n\n")}\n`;
}

export function referenceIndex(libraries: readonly Library[]): string {
  const rows = libraries.map(
    ({ specifier, name, manifest }) => `| [\`${specifier}\`](${name}.md) | ${manifest.description ?? ""} |`,
  );
  return `${NOTICE}

# API reference

Every public name, with its type and doc comment. An optional field may also be \`undefined\`.

| Package | Gives |
|---|---|
${rows.join("\n")}
`;
}
