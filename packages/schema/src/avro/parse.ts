import type { SchemaInfo } from "@pulsekit/contracts";
import { asBuffer } from "../codec.ts";
import { parsing } from "../errors.ts";
import { createExactStringify, parseExactJson } from "../exact-json.ts";
import { ISO_TIMESTAMP } from "../json-dates.ts";
import {
  branchName,
  convertedJsType,
  type FieldShape,
  isObject,
  jsTypeOfShape,
  meaningOfShape,
  type Named,
  type RecordShape,
  type ScalarShape,
  type Shape,
} from "../shape.ts";
import type { ValueType } from "../value-type.ts";
import { defaultValue } from "./defaults.ts";
import { declaredInJson, isJavaNumber, javaRecordType } from "./java-types.ts";
import { logicalTypeOf } from "./logical.ts";

type Attributes = Record<string, unknown>;

const SCALARS = new Map<unknown, ScalarShape["kind"]>([
  ["null", "null"],
  ["boolean", "boolean"],
  ["int", "int32"],
  ["long", "int64"],
  ["float", "float"],
  ["double", "double"],
  ["string", "string"],
  ["bytes", "bytes"],
]);

// Java's JSON writer does not follow the definition for these: a char is text, and a BigDecimal a number.
const UNRELIABLE_JAVA_CLASS = /^java\.(lang\.Character|math\.)/;

/** What a producer declares for an Avro or JSON schema. Both are defined by an Avro document. */
export function avroInfo(type: "Avro" | "Json" | "Protobuf", definition: string | object): SchemaInfo {
  const text = parsing("the definition", () =>
    typeof definition === "string" ? definition : createExactStringify()(definition),
  );
  return { name: "", type, definition: Buffer.from(text), properties: {} };
}

/** Parses the Avro document of a schema. For JSON, whatever the document does not reliably describe becomes `any`. */
export function parseAvro({ type, definition }: SchemaInfo, logicalTypes = false): Shape {
  return parsing("the Avro definition", () =>
    new AvroParser(type === "Json", logicalTypes).parse(parseExactJson(asBuffer(definition).toString()), ""),
  );
}

class AvroParser {
  readonly #named = new Map<string, Shape>();
  readonly #json: boolean;
  readonly #logicalTypes: boolean;

  constructor(json: boolean, logicalTypes: boolean) {
    this.#json = json;
    this.#logicalTypes = logicalTypes;
  }

  parse(schema: unknown, namespace: string): Shape {
    if (typeof schema === "string") return this.#reference(schema, namespace);
    if (Array.isArray(schema)) return this.#union(schema.map((branch) => this.parse(branch, namespace)));
    if (!isObject(schema)) throw new Error("a type must be a name, a list or an object");
    const shape = this.#complex(schema, namespace);
    if (this.#json && schema.jsonFormat === ISO_TIMESTAMP.jsonFormat)
      return { kind: "any", meaning: meaningOf(schema) };
    const [meaning, javaClass] = [meaningOfShape(shape), text(schema["java-class"])];
    if (this.#json && (meaning || UNRELIABLE_JAVA_CLASS.test(javaClass)))
      return { kind: "any", declared: declaredInJson(meaning, javaClass) };
    return shape.kind === "string" && isJavaNumber(javaClass)
      ? { ...shape, declared: { kind: "string", numeric: true } }
      : shape;
  }

  #reference(name: string, namespace: string): Shape {
    const kind = SCALARS.get(name);
    const shape = kind ? { kind } : (this.#named.get(qualify(name, namespace)) ?? this.#named.get(name));
    if (!shape) throw new Error(`the type ${JSON.stringify(name)} is not defined`);
    return shape;
  }

  #union(branches: Shape[]): Shape {
    const values = branches.filter((branch) => branch.kind !== "null");
    if (this.#json && values.length > 1) return { kind: "any" };
    if (branches.length === 0 || branches.some((branch) => branch.kind === "union")) {
      throw new Error("a union cannot be empty or hold another union");
    }
    checkUnique("union branch", branches.map(branchName));
    const alike = (typeOf: (shape: Shape) => string): boolean => new Set(values.map(typeOf)).size < values.length;
    return { kind: "union", branches, wrapped: alike(jsTypeOfShape), convertedWrapped: alike(convertedJsType) };
  }

  #logical(schema: Attributes): Pick<ScalarShape, "meaning" | "logical"> {
    const meaning = meaningOf(schema);
    return { meaning, logical: this.#logicalTypes ? logicalTypeOf(schema, meaning) : undefined };
  }

  #complex(schema: Attributes, namespace: string): Shape {
    const kind = SCALARS.get(schema.type);
    if (kind) return { kind, ...this.#logical(schema) };
    switch (schema.type) {
      case "array": {
        const items = this.parse(schema.items, namespace);
        return (this.#json ? javaCollection(items, text(schema["java-class"])) : undefined) ?? { kind: "list", items };
      }
      case "map":
        return { kind: "map", values: this.parse(schema.values, namespace) };
      case "fixed": {
        const { size } = schema;
        if (typeof size !== "number" || !Number.isInteger(size) || size < 0) throw new Error("a fixed needs a size");
        return this.#define({ kind: "fixed", ...nameOf(schema, namespace), size, ...this.#logical(schema) });
      }
      case "enum": {
        const symbols = texts(schema.symbols);
        if (symbols.length === 0) throw new Error("an enum needs symbols");
        checkUnique("symbol", symbols);
        const fallback = symbols.find((symbol) => symbol === schema.default);
        return this.#define({ kind: "enum", ...nameOf(schema, namespace), symbols, fallback });
      }
      case "record":
      case "error":
        return this.#record(schema, nameOf(schema, namespace));
      default:
        return this.parse(schema.type, namespace);
    }
  }

  #record({ fields }: Attributes, named: Named): Shape {
    if (!Array.isArray(fields)) throw new Error(`the record ${named.name} needs a list of fields`);
    // Java describes a class that it cannot look into, such as Date, as a record without fields.
    if (this.#json && fields.length === 0)
      return this.#define({ kind: "any", declared: javaRecordType(named.name) }, named.name);
    const record: RecordShape = { kind: "record", ...named, fields: [] };
    this.#define(record);
    const namespace = named.name.slice(0, Math.max(0, named.name.lastIndexOf(".")));
    for (const field of fields) record.fields.push(this.#field(field, namespace));
    checkUnique(
      "field",
      record.fields.map((field) => field.name),
    );
    return record;
  }

  #field(field: unknown, namespace: string): FieldShape {
    if (!isObject(field) || text(field.name) === "") throw new Error("a field needs a name");
    const shape = this.parse(field.type, namespace);
    return {
      name: text(field.name),
      aliases: texts(field.aliases),
      shape,
      makeDefault: field.default === undefined ? undefined : () => defaultValue(shape, field.default, !this.#json),
    };
  }

  #define(shape: Shape, name = branchName(shape)): Shape {
    if (this.#named.has(name)) throw new Error(`the type ${name} is defined twice`);
    this.#named.set(name, shape);
    return shape;
  }
}

/**
 * The shape that Java really writes in JSON for some arrays of its definition. A map whose keys are not strings is
 * written as an object, and a `char[]` as text.
 */
function javaCollection(items: Shape, javaClass: string): Shape | undefined {
  if (javaClass === "[C") return { kind: "any" };
  if (items.kind !== "record" || !items.name.startsWith("org.apache.avro.reflect.Pair")) return undefined;
  const values = items.fields.find(({ name }) => name === "value")?.shape;
  return values && { kind: "map", values };
}

function nameOf(schema: Attributes, enclosing: string): Named {
  if (text(schema.name) === "") throw new Error(`a ${text(schema.type)} needs a name`);
  const namespace = schema.namespace === undefined ? enclosing : text(schema.namespace);
  return { name: qualify(text(schema.name), namespace), aliases: texts(schema.aliases) };
}

// Java puts `$` in the names of nested classes, which Avro does not allow. A leading dot means no namespace.
function qualify(name: string, namespace: string): string {
  const full = name.includes(".") || namespace === "" ? name : `${namespace}.${name}`;
  return full.replace(/^\./, "").replace(/[^\p{L}\p{N}_.]/gu, "_");
}

/** Avro has readers ignore a logical type that is invalid, or is on the wrong underlying type. */
function meaningOf({ type, logicalType, precision, scale = 0 }: Attributes): ValueType | undefined {
  if (type === "bytes" || type === "fixed") {
    if (logicalType !== "decimal" || typeof precision !== "number" || typeof scale !== "number") return undefined;
    const valid = [precision, scale].every(Number.isInteger) && precision > 0 && scale >= 0 && scale <= precision;
    return valid ? { kind: "decimal", precision, scale } : undefined;
  }
  const underlying = logicalType === "date" || logicalType === "time-millis" ? "int" : "long";
  if (type !== underlying) return undefined;
  if (logicalType === "date") return { kind: "date" };
  const [, local, kind, unit] = /^(local-)?(time|timestamp)-(\w+)$/.exec(text(logicalType)) ?? [];
  if (unit !== "millis" && unit !== "micros" && unit !== "nanos") return undefined;
  return kind === "time" ? { kind, unit } : { kind: "timestamp", unit, local: local !== undefined };
}

function checkUnique(what: string, names: readonly string[]): void {
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name)) throw new Error(`the ${what} ${name} appears twice`);
    seen.add(name);
  }
}

function text(value: unknown): string {
  return typeof value === "string" ? value : "";
}

function texts(value: unknown): string[] {
  return Array.isArray(value) ? value.map(text) : [];
}
