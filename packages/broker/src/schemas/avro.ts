// Avro's schema resolution, as far as Pulsar checks it for Avro, JSON and Protobuf schemas alike: it does not look at
// enum symbols, and looks at a record's name only to choose the branch of a union.

interface Field {
  readonly name: string;
  readonly aliases: readonly unknown[];
  readonly type: AvroType;
  readonly hasDefault: boolean;
}

/** A parsed schema. A reference to a named type is that type itself, so it can be cyclic. */
export interface AvroType {
  readonly kind: string;
  /** Of a named type, without its namespace. */
  readonly name?: string;
  readonly aliases?: readonly unknown[];
  /** The branches of a union, or the one type in an array or a map. */
  readonly inner?: readonly AvroType[];
  readonly fields?: Field[];
  readonly size?: unknown;
}

type Fields = Readonly<Record<string, unknown>>;

const PRIMITIVES = new Set(["null", "boolean", "int", "long", "float", "double", "bytes", "string"]);
/** What a reader's type can read besides itself. */
const PROMOTIONS: Readonly<Record<string, readonly string[]>> = {
  long: ["int"],
  float: ["int", "long"],
  double: ["int", "long", "float"],
  bytes: ["string"],
  string: ["bytes"],
};

/** Throws if the text is no Avro schema. */
export function parseAvro(text: string): AvroType {
  return parseType(JSON.parse(text), "", new Map());
}

function parseType(node: unknown, namespace: string, named: Map<string, AvroType>): AvroType {
  if (Array.isArray(node)) return { kind: "union", inner: node.map((branch) => parseType(branch, namespace, named)) };
  if (typeof node === "string") {
    const type = PRIMITIVES.has(node) ? { kind: node } : (named.get(`${namespace}.${node}`) ?? named.get(node));
    if (!type) throw new Error(`the type ${node} is not defined`);
    return type;
  }
  const fields = objectOf(node);
  const kind = textOf(fields.type, "type");
  if (kind === "array" || kind === "map")
    return { kind, inner: [parseType(fields[kind === "array" ? "items" : "values"], namespace, named)] };
  if (["record", "error", "enum", "fixed"].includes(kind)) return parseNamed(fields, namespace, named);
  return parseType(kind, namespace, named);
}

function parseNamed(node: Fields, outer: string, named: Map<string, AvroType>): AvroType {
  const given = textOf(node.name, "name");
  const dot = given.lastIndexOf(".");
  const declared = typeof node.namespace === "string" ? node.namespace : outer;
  const namespace = dot < 0 ? declared : given.slice(0, dot);
  const name = given.slice(dot + 1);
  const kind = node.type === "error" ? "record" : textOf(node.type, "type");
  const fields: Field[] = [];
  const type = { kind, name, aliases: aliasesOf(node), fields, size: node.size };
  named.set(namespace === "" ? name : `${namespace}.${name}`, type);
  for (const field of kind === "record" ? listOf(node.fields, "fields").map(objectOf) : []) {
    const hasDefault = "default" in field;
    fields.push({
      name: textOf(field.name, "name"),
      aliases: aliasesOf(field),
      type: parseType(field.type, namespace, named),
      hasDefault,
    });
  }
  return type;
}

function aliasesOf({ aliases = [] }: Fields): string[] {
  return listOf(aliases, "aliases").map((alias) => textOf(alias, "name").replace(/.*\./, ""));
}

function answersTo({ name, aliases }: Pick<AvroType, "name" | "aliases">, written: string | undefined): boolean {
  return name === written || aliases?.includes(written) === true;
}

function objectOf(node: unknown): Fields {
  if (typeof node === "object" && node !== null) return node as Fields;
  throw new Error("a type or a field is missing");
}

function textOf(value: unknown, what: string): string {
  if (typeof value === "string") return value;
  throw new Error(`a ${what} is not a string`);
}

function listOf(value: unknown, what: string): unknown[] {
  if (Array.isArray(value)) return value;
  throw new Error(`"${what}" is not a list`);
}

/** Whether a program with the `reader` schema can read everything that is written with `writer`. */
export function canRead(reader: AvroType, writer: AvroType): boolean {
  return resolves(reader, writer, new Map());
}

type Verdicts = Map<AvroType, Map<AvroType, boolean>>;

/** A pair that is met again inside itself counts as readable, which ends the recursion. */
function resolves(reader: AvroType, writer: AvroType, verdicts: Verdicts): boolean {
  const known = verdicts.get(reader) ?? new Map<AvroType, boolean>();
  verdicts.set(reader, known);
  if (!known.has(writer)) {
    known.set(writer, true);
    known.set(writer, compare(reader, writer, verdicts));
  }
  return known.get(writer) === true;
}

function compare(reader: AvroType, writer: AvroType, verdicts: Verdicts): boolean {
  const { inner: readable = [], fields = [] } = reader;
  const { inner: written = [] } = writer;
  if (writer.kind === "union") return written.every((branch) => resolves(reader, branch, verdicts));
  if (reader.kind === "union") {
    const namesake = readable.find((branch) => branch.kind === writer.kind && answersTo(branch, writer.name));
    return (namesake ? [namesake] : readable).some((branch) => resolves(branch, writer, verdicts));
  }
  if (reader.kind !== writer.kind) return PROMOTIONS[reader.kind]?.includes(writer.kind) ?? false;
  if (readable[0] && written[0]) return resolves(readable[0], written[0], verdicts);
  if (reader.kind !== "record") return answersTo(reader, writer.name) && reader.size === writer.size;
  return fields.every((field) => {
    const source = writer.fields?.find(({ name }) => answersTo(field, name));
    return source ? resolves(field.type, source.type, verdicts) : field.hasDefault;
  });
}
