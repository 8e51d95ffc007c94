import { isUtf8 } from "node:buffer";
import type { Message, SchemaRegistry } from "@pulsekit/contracts";
import { andThen } from "@pulsekit/support";
import { VALUE } from "../../column-names.ts";
import { isUsed, type UsedColumns } from "../../plan/used-columns.ts";
import { quoteName, quoteText } from "../../quote.ts";
import type { QueryWarning } from "../../types.ts";
import { uniqueNamer } from "../../unique-namer.ts";
import { METADATA_NAMES } from "../metadata.ts";
import { Caveats, notObjects, undecodable } from "../payload-warnings.ts";
import {
  MAX_SHAPES,
  type PayloadProjection,
  type Payloads,
  type ShapeRows,
  type StagedPayload,
  withoutLoneSurrogates,
} from "../payloads.ts";
import { JsonScanner } from "./json-scanner.ts";
import { isPlainName, JsonShape } from "./json-shape.ts";
import type { NestedShape } from "./shape-tree.ts";
import { isPlainText, isSelfDescribing, readableForm, reasonOf, type Writer, Writers } from "./writers.ts";

// The shapes of rows. An `UNREAD` row names a writer's schema, but could not be decoded with it.
const EMPTY = 0;
const BROKEN = 1;
const TEXT = 2;
const BINARY = 3;
const UNREAD_TEXT = 4;
const UNREAD_BINARY = 5;
/** Shared by all objects with a new shape once the limit on shapes has been reached. */
const OVERFLOW = 6;
const FIRST_OBJECT = 7;

const TOMBSTONE: StagedPayload = { json: null, bytes: null, shape: EMPTY, note: null };

/**
 * The payloads of a topic without a schema: the fields of JSON objects, and `__value__`. A message may still name its
 * writer's schema, as a dead letter can. Such a message is decoded with that schema, and then treated as JSON.
 */
export class InferredPayloads implements Payloads {
  readonly #topic: string;
  readonly #writers: Writers;
  readonly #scanner = new JsonScanner();
  readonly #objects: NestedShape[] = [];
  /** The shapes of all rows together, kept from the moment when there are too many to keep apart. */
  #overflow: JsonShape | undefined;

  constructor(topic: string, registry: SchemaRegistry) {
    this.#topic = topic;
    this.#writers = new Writers(topic, registry);
  }

  get answersSubsets(): boolean {
    return this.#overflow === undefined;
  }

  needs(used: UsedColumns): boolean {
    return used.all || [...used.names].some((name) => !METADATA_NAMES.has(name));
  }

  infers(used: UsedColumns): boolean {
    return this.needs(used);
  }

  stage(message: Message): StagedPayload | Promise<StagedPayload> {
    if (message.error) return { ...TOMBSTONE, shape: BROKEN, note: message.error.message };
    const writer = this.#writers.of(message);
    return writer ? andThen(writer, (found) => this.#stageWritten(message, found)) : this.#stageBytes(message.data);
  }

  projection(shapes: readonly number[], used: UsedColumns): PayloadProjection {
    return this.#project(shapes, used, new Caveats());
  }

  warnings(rows: readonly ShapeRows[], used: UsedColumns): QueryWarning[] {
    const having = (...wanted: number[]): ShapeRows[] =>
      rows.filter(({ shape, count }) => count > 0 && wanted.includes(shape));
    if (!this.needs(used)) return undecodable(this.#topic, having(BROKEN));
    const shapes = rows.map(({ shape }) => shape);
    const caveats = new Caveats();
    this.#project(shapes, used, caveats);
    return [
      ...notObjects(this.#topic, shapes.some((shape) => shape >= OVERFLOW) ? having(TEXT, BINARY) : []),
      ...undecodable(this.#topic, having(BROKEN, UNREAD_TEXT, UNREAD_BINARY)),
      ...caveats.warnings(this.#topic, VALUE),
    ];
  }

  #stageWritten(message: Message, writer: Writer): StagedPayload {
    if ("missing" in writer) {
      const staged = this.#stageBytes(message.data);
      return staged.json !== null || isPlainText(message.data) ? staged : unread(staged, writer.missing);
    }
    const { info, reader } = writer;
    // A tombstone has nothing to decode, unless a key/value schema stores its key separately.
    const isEmpty = message.value === null && reader.payload === info;
    if (isEmpty || isSelfDescribing(info)) return this.#stageBytes(message.data);
    try {
      return this.#stageBytes(readableForm(reader.read(message), reader.type, info));
    } catch (error) {
      return unread(this.#stageBytes(message.data), reasonOf(error));
    }
  }

  #stageBytes(data: Buffer): StagedPayload {
    // Some clients write a tombstone as an empty payload.
    if (data.length === 0) return TOMBSTONE;
    const start = data[0] === 0xef && data[1] === 0xbb && data[2] === 0xbf ? 3 : 0;
    const object = this.#scanner.scan(data, start);
    const text = object && data.toString("utf8", start);
    if (!object || text === undefined || (text.includes("\ufffd") && !isUtf8(data)))
      return { json: null, bytes: data, shape: isUtf8(data) ? TEXT : BINARY, note: null };
    const json = this.#scanner.hasUnicodeEscape ? withoutLoneSurrogates(text) : text;
    const bytes = start === 0 && json === text ? null : data;
    return { json, bytes, shape: object.id ?? this.#intern(object), note: null };
  }

  #intern(object: NestedShape): number {
    if (!this.#overflow && this.#objects.length < MAX_SHAPES && !this.#scanner.tree.isFull) {
      object.id = FIRST_OBJECT + this.#objects.push(object) - 1;
      return object.id;
    }
    this.#overflow ??= merged(this.#objects);
    this.#overflow.add(object);
    object.id = OVERFLOW;
    return OVERFLOW;
  }

  #project(shapes: readonly number[], used: UsedColumns, caveats: Caveats): PayloadProjection {
    if (!this.needs(used)) return { fieldsType: undefined, columns: [] };
    const { fields } =
      (shapes.includes(OVERFLOW) ? this.#overflow : undefined) ??
      merged(shapes.flatMap((shape) => this.#objects[shape - FIRST_OBJECT] ?? []));
    const binary = shapes.includes(BINARY) || shapes.includes(UNREAD_BINARY);
    const value = { name: VALUE, sql: valueSql(binary, used) };
    if (!fields?.size) return { fieldsType: undefined, columns: [value] };

    const nameOf = uniqueNamer([...METADATA_NAMES, VALUE]);
    const members: string[] = [];
    const columns = [...fields].map(([field, shape]) => {
      const name = nameOf(field);
      const report = isUsed(used, name) ? caveats.report : () => {};
      const type = shape.type({ path: [name], asJson: used.asJson, report });
      if (!isUsed(used, name)) return { name, sql: `NULL::${type}` };
      if (!isPlainName(field)) {
        if (shape.roundsInJson) report("rounded", [name]);
        return { name, sql: byPointer(field, type) };
      }
      const member = `${quoteName(field)} ${type}`;
      // The field's name is taken, perhaps by a field that differs only in case. The two cannot be in the same struct.
      if (name !== field) return { name, sql: `(${transform("json", `STRUCT(${member})`)}).${quoteName(field)}` };
      members.push(member);
      return { name, sql: `fields.${quoteName(field)}` };
    });
    const hasOthers = shapes.some((shape) => shape >= TEXT && shape < OVERFLOW);
    return {
      fieldsType: members.length > 0 ? `STRUCT(${members.join(", ")})` : undefined,
      columns: hasOthers || used.names.has(VALUE) ? [...columns, { ...value, hidden: !hasOthers }] : columns,
    };
  }
}

/** Marks a payload that could not be decoded. An empty payload or a JSON object loses nothing, and is not marked. */
function unread(staged: StagedPayload, reason: string): StagedPayload {
  if (staged.shape !== TEXT && staged.shape !== BINARY) return staged;
  return { ...staged, shape: staged.shape === TEXT ? UNREAD_TEXT : UNREAD_BINARY, note: reason };
}

function merged(objects: readonly NestedShape[]): JsonShape {
  const shape = new JsonShape();
  for (const object of objects) shape.add(object);
  return shape;
}

function valueSql(binary: boolean, used: UsedColumns): string {
  if (!binary) return "coalesce(decode(bytes), json)";
  // DuckDB would take a BLOB for one JSON string, and find nothing in it.
  return used.asJson?.has(VALUE) ? "coalesce(json, decode(bytes, 'replace'))" : "coalesce(bytes, encode(json))";
}

function transform(json: string, type: string): string {
  return `json_transform(${json}, ${quoteText(JSON.stringify(type))})`;
}

/** Reads a field whose name cannot stand in a struct. */
function byPointer(field: string, type: string): string {
  const pointer = `/${field.replaceAll("~", "~0").replaceAll("/", "~1")}`;
  return transform(`json_extract(json, ${quoteText(pointer)})`, type);
}
