import type { Message, SchemaInfo, SchemaRegistry } from "@pulsekit/contracts";
import { type ExactReader, exactReader, type ValueType } from "@pulsekit/schema";
import { andThen } from "@pulsekit/support";
import type { UsedColumns } from "../../plan/used-columns.ts";
import type { QueryWarning } from "../../types.ts";
import { Caveats, droppedFields, undeclaredFields, undecodable } from "../payload-warnings.ts";
import {
  type PayloadProjection,
  type Payloads,
  type ShapeRows,
  type StagedPayload,
  withoutLoneSurrogates,
} from "../payloads.ts";
import { type ColumnNode, type ColumnTree, fieldsOf, isRevealed } from "./column-tree.ts";
import { isRecord } from "./json-text.ts";
import { type Encode, RowEncoder } from "./row-encoder.ts";
import { BROKEN, DROPPED, type Fact, MISFIT, notesOf, RowFacts, UNDECLARED, UNREAD } from "./row-facts.ts";
import { SchemaProjection, WHOLE } from "./schema-projection.ts";
import { isPlainText, isSelfDescribing, readableForm, reasonOf, type Writer, Writers } from "./writers.ts";

const ANY_JSON = exactReader({
  name: "",
  type: "Json",
  // A decimal in the definition makes the reader keep the spelling of fractions.
  definition: Buffer.from('{"type":"bytes","logicalType":"decimal","precision":1}'),
  properties: {},
});
const OBJECT_START = /^\s*\{\s*"/;

/** A writer's schema, with the functions that put its values into the columns. */
interface Source {
  readonly info: SchemaInfo;
  readonly reader: ExactReader;
  readonly whole: Encode | undefined;
  readonly members: (record: Record<string, unknown>) => string;
}

/** The payloads of a topic with a schema. Each is decoded with its writer's version, into the columns of the latest. */
export class RegisteredPayloads implements Payloads {
  readonly #topic: string;
  readonly #tree: ColumnTree;
  readonly #writers: Writers;
  readonly #facts = new RowFacts();
  readonly #encoder: RowEncoder;
  readonly #sources = new WeakMap<ExactReader, Source>();
  readonly #latest: Source;
  readonly #stagesWhole: boolean;
  readonly #stagesPayload: boolean;
  /** For a JSON object whose writer declared no fields. */
  readonly #undeclared: Source["members"];

  constructor(
    topic: string,
    info: SchemaInfo,
    tree: ColumnTree,
    registry: SchemaRegistry,
    only: UsedColumns | undefined,
  ) {
    const isStaged = (node: ColumnNode): boolean => !only || node.isRead(only);
    this.#topic = topic;
    this.#tree = tree;
    this.#writers = new Writers(topic, registry);
    this.#encoder = new RowEncoder(this.#facts, isStaged);
    this.#stagesWhole = tree.whole !== undefined && isStaged(tree.whole);
    this.#stagesPayload = !only || isRevealed(only, tree.payloadName);
    this.#latest = this.#source(info, exactReader(info));
    this.#undeclared = this.#encoder.members(tree.root, undefined);
  }

  get answersSubsets(): boolean {
    return !this.#facts.isOverflowing;
  }

  needs(used: UsedColumns): boolean {
    const { root, nodes, payloadName } = this.#tree;
    return isRevealed(used, payloadName) || nodes.some((node) => node !== root && node.isRead(used));
  }

  infers(used: UsedColumns): boolean {
    return this.#tree.nodes.some((node) => node.kind === "inferred" && node.isRead(used));
  }

  stage(message: Message): StagedPayload | Promise<StagedPayload> {
    if (message.error) return this.#fail(message, BROKEN, message.error.message);
    return andThen(this.#writers.of(message), (writer) => {
      try {
        return this.#stageWritten(message, writer);
      } catch (error) {
        // `JSON.parse` takes any depth, but the stack does not.
        if (!(error instanceof RangeError)) throw error;
        this.#facts.take();
        return this.#fail(message, UNREAD, "it is nested too deeply");
      }
    });
  }

  projection(shapes: readonly number[], used: UsedColumns): PayloadProjection {
    return this.#project(shapes, used, new Caveats());
  }

  warnings(rows: readonly ShapeRows[], used: UsedColumns): QueryWarning[] {
    const { nodes, whole, root, payloadName } = this.#tree;
    const needed = this.needs(used);
    const isRead = ({ node }: Fact): boolean => needed && (nodes[node]?.isRead(used) ?? false);
    const isLost = (fact: Fact): boolean =>
      fact.finding === BROKEN || ((fact.finding === UNREAD || fact.finding === MISFIT) && isRead(fact));
    // If the whole value is a column, that column already has every field.
    const isUndeclared = (fact: Fact): boolean =>
      fact.finding === UNDECLARED && isRead(fact) && !(whole && fact.node === root.id);
    const hidden = new Set(whole ? [] : hiddenFields(root, used));
    const isHidden = ({ node, finding }: Fact): boolean => finding === DROPPED && hidden.has(nodes[node] as ColumnNode);

    const having = (test: (fact: Fact) => boolean): ShapeRows[] =>
      rows.filter(({ shape, count }) => count > 0 && this.#facts.factsOf(shape).some(test));
    const wordsFor = (test: (fact: Fact) => boolean) => (note: string | null) =>
      notesOf(note).find(([node, finding]) => test({ node, finding }))?.[2] ?? "";
    const shapes = rows.map(({ shape }) => shape);
    const present = new Set(
      shapes.flatMap((shape) => this.#facts.factsOf(shape).filter(isHidden)).map(({ node }) => node),
    );
    const paths = [...hidden].filter(({ id }) => present.has(id)).map(({ path }) => path);
    const caveats = new Caveats();
    this.#project(shapes, used, caveats);
    return [
      ...undecodable(this.#topic, having(isLost), wordsFor(isLost), needed ? payloadName : undefined),
      ...undeclaredFields(this.#topic, having(isUndeclared), wordsFor(isUndeclared), payloadName),
      ...droppedFields(this.#topic, having(isHidden), paths, payloadName),
      ...caveats.warnings(this.#topic, payloadName),
    ];
  }

  #project(shapes: readonly number[], used: UsedColumns, caveats: Caveats): PayloadProjection {
    const facts = shapes.flatMap((shape) => this.#facts.factsOf(shape));
    return new SchemaProjection(this.#tree, facts, used, caveats).build();
  }

  #source(info: SchemaInfo, reader: ExactReader): Source {
    let source = this.#sources.get(reader);
    if (!source) {
      const { whole, root } = this.#tree;
      source = {
        info,
        reader,
        whole: whole && this.#stagesWhole ? this.#encoder.for(whole, reader.type) : undefined,
        members: this.#encoder.members(root, reader.type),
      };
      this.#sources.set(reader, source);
    }
    return source;
  }

  #stageWritten(message: Message, writer: Writer | undefined): StagedPayload {
    const { data } = message;
    const source = writer && "info" in writer ? this.#source(writer.info, writer.reader) : undefined;
    // A writer whose schema is plain bytes has most likely followed the topic's schema.
    const declared = source?.reader.type.kind === "bytes" ? undefined : source;
    const { info, reader } = declared ?? this.#latest;
    // A tombstone has nothing to decode, unless a key/value schema stores its key separately.
    if (message.value === null && reader.payload === info) return this.#row(null, null);

    // Check for a JSON object first, because some binary formats would wrongly decode its bytes without an error.
    const object =
      !declared && !this.#tree.whole && info.type !== "Json" && reader.payload === info && jsonObject(message);
    if (object) return this.#row(this.#undeclared(object), data);
    if (writer && "missing" in writer && !(isSelfDescribing(info) && isPlainText(data)))
      return data.length === 0 ? this.#row(null, null) : this.#fail(message, UNREAD, writer.missing);

    let value: unknown;
    try {
      value = reader.read(message);
    } catch (error) {
      // Some clients write a tombstone as an empty payload, which the schema cannot decode.
      const isTombstone = data.length === 0 && (!declared || reader.payload === info);
      return isTombstone ? this.#row(null, null) : this.#fail(message, UNREAD, reasonOf(error));
    }
    return this.#stageValue(message, value, declared ?? this.#latest);
  }

  #stageValue(message: Message, value: unknown, source: Source): StagedPayload {
    const { whole, root } = this.#tree;
    const payload = (): Buffer | null => payloadOf(message, value, source);
    let json: string | undefined;
    if (fieldsOf(source.reader.type).length > 0 || !whole) json = isRecord(value) ? source.members(value) : undefined;
    if (json === undefined && root.members.length > 0) {
      const object = isSelfDescribing(source.info) && jsonObject(message);
      if (object) json = this.#undeclared(object);
    }
    if (json === undefined && !whole) this.#facts.add(root.id, UNREAD, () => "it is not a record");
    if (source.whole && whole) {
      // Text and bytes can hold any payload as it is.
      const takesPayload = isTextual(whole.type) && source.reader.type.kind !== whole.type.kind;
      const encode = takesPayload ? this.#latest.whole : source.whole;
      json = `${json ?? ""},"${WHOLE}":${encode?.(takesPayload ? payload() : value)}`;
    }
    return this.#row(json ?? null, this.#stagesPayload ? payload() : null);
  }

  #fail({ data }: Message, finding: number, reason: string): StagedPayload {
    this.#facts.add(this.#tree.root.id, finding, () => reason);
    return this.#row(null, finding === BROKEN ? null : data);
  }

  #row(members: string | null, payload: Buffer | null): StagedPayload {
    const { shape, note } = this.#facts.take();
    const json = members ? withoutLoneSurrogates(`{${members.slice(1)}}`) : null;
    return { json, bytes: this.#stagesPayload ? payload : null, shape, note };
  }
}

function isTextual({ kind }: ValueType): boolean {
  return kind === "string" || kind === "bytes";
}

/** The payload as a JSON object, if it is one that has a field. */
function jsonObject(message: Message): Record<string, unknown> | undefined {
  // An exception for each message of another format would be slow.
  if (!OBJECT_START.test(message.data.toString("utf8", 0, 64))) return undefined;
  try {
    return ANY_JSON.read(message) as Record<string, unknown>;
  } catch {
    return undefined;
  }
}

/** What `__value__` holds: the payload itself if that is text, and otherwise its value as JSON. */
function payloadOf({ data }: Message, value: unknown, { info, reader }: Source): Buffer | null {
  const isSeparated = reader.payload !== info;
  const own = isSeparated && isRecord(value) ? value.value : value;
  if (own === null && data.length === 0) return null;
  if (isSelfDescribing(reader.payload)) return data;
  return readableForm(own, (isSeparated && fieldsOf(reader.type)[1]?.type) || reader.type, reader.payload);
}

/** The dropped fields that a query leaves out, though it takes the record around them as a whole. */
function* hiddenFields(node: ColumnNode, used: UsedColumns): Generator<ColumnNode> {
  if (!node.isRead(used)) return;
  if (node.kind === "list" || node.kind === "map") yield* hiddenFields(node.inner, used);
  if (node.kind !== "struct") return;
  const picks = node.path.length === 0 || node.members.some(({ name }) => used.names.has(name.toLowerCase()));
  for (const member of node.members) {
    if (member.node.isRead(used)) yield* hiddenFields(member.node, used);
    else if (member.dropped && (used.all || !picks)) yield member.node;
  }
}
