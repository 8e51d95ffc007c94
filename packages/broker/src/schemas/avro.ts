// Avro's rules of schema resolution, which Pulsar applies to Avro, JSON and Protobuf schemas alike.

interface Field {
  readonly names: readonly string[];
  readonly type: AvroType;
  readonly hasDefault: boolean;
}

/** A parsed schema. A reference to a named type is that type itself, so it can be cyclic. */
export interface AvroType {
  readonly kind: string;
  /** Of a named type: its name, then its aliases, without namespaces. */
  readonly names?: readonly string[];
  /** The branches of a union, or the one type in an array or a map. */
  readonly inner?: readonly AvroType[];
  readonly fields?: Field[];
  readonly symbols?: readonly string[];
  readonly hasDefault?: boolean;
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
  const name = textOf(node.name, "name");
  const declared = typeof node.namespace === "string" ? node.namespace : outer;
  const namespace = name.includes(".") ? name.slice(0, name.lastIndexOf(".")) : declared;
  const kind = node.type === "error" ? "record" : textOf(node.type, "type");
  const names = namesOf(node).map((each) => each.slice(each.lastIndexOf(".") + 1));
  const symbols = kind === "enum" ? listOf(node.symbols, "symbols").map((symbol) => textOf(symbol, "symbol")) : [];
  const fields: Field[] = [];
  const type = { kind, names, fields, symbols, size: node.size, hasDefault: "default" in node };
  named.set(namespace === "" ? `${names[0]}` : `${namespace}.${names[0]}`, type);
  for (const field of kind === "record" ? listOf(node.fields, "fields").map(objectOf) : [])
    fields.push({
      names: namesOf(field),
      type: parseType(field.type, namespace, named),
      hasDefault: "default" in field,
    });
  return type;
}

function namesOf({ name, aliases = [] }: Fields): string[] {
  return [name, ...listOf(aliases, "aliases")].map((each) => textOf(each, "name"));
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
  const { inner: readable = [], names = [], fields = [], symbols = [] } = reader;
  const { inner: written = [], names: [writerName] = [] } = writer;
  if (writer.kind === "union") return written.every((branch) => resolves(reader, branch, verdicts));
  if (reader.kind === "union") return readable.some((branch) => resolves(branch, writer, verdicts));
  if (reader.kind !== writer.kind) return PROMOTIONS[reader.kind]?.includes(writer.kind) ?? false;
  if (readable[0] && written[0]) return resolves(readable[0], written[0], verdicts);
  if (writerName === undefined) return true;
  if (!names.includes(writerName) || reader.size !== writer.size) return false;
  if (!reader.hasDefault && writer.symbols?.some((symbol) => !symbols.includes(symbol))) return false;
  return fields.every((field) => {
    const source = writer.fields?.find(({ names: [name = ""] }) => field.names.includes(name));
    return source ? resolves(field.type, source.type, verdicts) : field.hasDefault;
  });
}
