import { JsonNumber, type ValueField, type ValueType } from "@pulsekit/schema";
import { type ColumnNode, fieldsOf, innerOf, type Member, matchFields } from "./column-tree.ts";
import { fieldOf, hasInexactFraction, isRecord, jsonText, objectText, spelt, typedJsonText } from "./json-text.ts";
import { DROPPED, MISFIT, ROUNDED, type RowFacts, UNDECLARED } from "./row-facts.ts";
import { BOOLEAN, NESTED, NESTED_INEXACT, numberClass, stringClass, TEXT } from "./scalar-mix.ts";

const MAX_QUOTED_LENGTH = 40;
const MAX_NAMED_FIELDS = 5;

/**
 * Converts a decoded value to the JSON that DuckDB reads as its column's type. A value that does not fit becomes null,
 * and is recorded as a `MISFIT`.
 */
export type Encode = (value: unknown) => string;

/** Like `Encode`, for a value that is not null. Returns `undefined` if the value does not fit. */
type EncodePresent = (value: unknown) => string | undefined;

/** Builds the functions that put the values of one writer into the columns. */
export class RowEncoder {
  readonly #facts: RowFacts;
  readonly #isStaged: (node: ColumnNode) => boolean;

  constructor(facts: RowFacts, isStaged: (node: ColumnNode) => boolean) {
    this.#facts = facts;
    this.#isStaged = isStaged;
  }

  /** `written` is the type that the writer declared, if it declared any. */
  for(node: ColumnNode, written: ValueType | undefined): Encode {
    const encode = this.#present(node, written);
    return (value) => {
      if (value === null || value === undefined) return "null";
      const json = encode(value);
      if (json === undefined) this.#facts.add(node.id, MISFIT, () => misfit(node, value, written));
      return json ?? "null";
    };
  }

  /** The members of a record, each after a comma. */
  members(
    node: ColumnNode & { kind: "struct" },
    written: ValueType | undefined,
  ): (record: Record<string, unknown>) => string {
    const facts = this.#facts;
    const matches = matchFields(
      node.members.map(({ field }) => field),
      fieldsOf(written),
    );
    const taken = new Set(matches.map((match) => match?.name));
    // JSON may hold a field that its writer did not declare, so fall back on the member's own name. Do not if the
    // writer uses that name for another member.
    const sources = node.members.map(
      ({ field: { name } }, at) => matches[at]?.name ?? (taken.has(name) ? undefined : name),
    );
    const known = new Set(sources);
    const staged = node.members.flatMap((member, at) => {
      if (!this.#isStaged(member.node)) return [];
      const key = `,${JSON.stringify(stagedName(node, member))}:`;
      const absent = this.#absent(member, matches[at]);
      return [{ key, source: sources[at], absent, encode: this.for(member.node, matches[at]?.type) }];
    });
    const dropped = node.members.flatMap((member, at) =>
      member.dropped ? [{ id: member.node.id, source: sources[at] }] : [],
    );
    const isUnknown = (record: Record<string, unknown>, name: string): boolean =>
      !known.has(name) && record[name] !== null;

    return (record) => {
      let json = "";
      for (const { key, source, absent, encode } of staged) {
        const value = source === undefined ? undefined : fieldOf(record, source);
        json += key + (value === undefined ? absent() : encode(value));
      }
      for (const { id, source } of dropped)
        if (source !== undefined && (fieldOf(record, source) ?? null) !== null) facts.add(id, DROPPED);
      for (const name in record) {
        if (!isUnknown(record, name)) continue;
        facts.add(node.id, UNDECLARED, () => {
          const names = Object.keys(record).filter((other) => isUnknown(record, other));
          return names
            .slice(0, MAX_NAMED_FIELDS)
            .map((other) => [...node.path, other].join("."))
            .join(", ");
        });
        break;
      }
      return json;
    };
  }

  /** The value of a member that a record lacks: the writer's default, or else the latest version's. */
  #absent({ field, dropped, node }: Member, match: ValueField | undefined): () => string {
    const source = match?.default === undefined && !dropped ? field : match;
    if (source?.default === undefined || source.default === null) return () => "null";
    const encode = this.for(node, source.type);
    return () => encode(source.default);
  }

  #present(node: ColumnNode, written: ValueType | undefined): EncodePresent {
    const branches = branchesOf(written);
    if (branches && !namesBranch(node)) {
      const encoders = new Map(branches.map(({ name, type }) => [name, this.for(node, type)]));
      return (value) => {
        const [name = "", inner] = (isRecord(value) && Object.entries(value)[0]) || [];
        return encoders.get(name)?.(inner);
      };
    }
    switch (node.kind) {
      case "scalar":
        return node.scalar.encoder(written, () => this.#facts.add(node.id, ROUNDED));
      case "inferred":
        return this.#inferred(node, written);
      case "list": {
        const encode = this.for(node.inner, innerOf(written));
        return (value) => (Array.isArray(value) ? `[${value.map(encode).join()}]` : undefined);
      }
      case "map": {
        const encode = this.for(node.inner, innerOf(written));
        return (value) => (isRecord(value) ? objectText(value, encode) : undefined);
      }
      default: {
        const members = this.members(node, written);
        return (value) => (isRecord(value) ? `{${members(value).slice(1)}}` : undefined);
      }
    }
  }

  #inferred(node: ColumnNode, written: ValueType | undefined): EncodePresent {
    const isDecimal = node.type.kind === "decimal";
    const branches = namesBranch(node) && !branchesOf(written) ? branchesOf(node.type) : undefined;
    return (given) => {
      const value = branches ? { [branchFor(branches, given, written)]: given } : spelt(given, written);
      const json = jsonText(value);
      this.#facts.add(node.id, classOf(value, json, isDecimal));
      return json;
    };
  }
}

/** A member's name in the staged JSON. A column's own name may be one that no struct can have. */
export function stagedName(parent: ColumnNode, { name, node }: Member): string {
  return parent.path.length === 0 ? `c${node.id}` : name;
}

function classOf(value: unknown, json: string, isDecimal: boolean): number {
  if (typeof value === "string") return stringClass(value, isDecimal);
  if (typeof value === "boolean") return BOOLEAN;
  if (typeof value === "number" || typeof value === "bigint") return numberClass(String(value), isDecimal);
  if (value instanceof JsonNumber) return numberClass(json, isDecimal);
  if (json[0] === '"') return TEXT;
  return hasInexactFraction(json) ? NESTED_INEXACT : NESTED;
}

function branchesOf(type: ValueType | undefined): readonly ValueField[] | undefined {
  return type?.kind === "any" ? type.branches : undefined;
}

/** Whether a column is JSON of the form `{ [branch]: value }`. A union of scalars holds the values themselves. */
function namesBranch({ type }: ColumnNode): boolean {
  return branchesOf(type)?.some(({ name, type }) => name !== "null" && isNested(type)) ?? false;
}

function isNested({ kind }: ValueType): boolean {
  return kind === "record" || kind === "list" || kind === "map" || kind === "any";
}

/** Chooses the branch for a value that was written before its field became a union with named branches. */
function branchFor(branches: readonly ValueField[], value: unknown, written: ValueType | undefined): string {
  const short = (name: string): string => name.slice(name.lastIndexOf(".") + 1);
  const record = written?.kind === "record" ? short(written.name ?? "") : undefined;
  const kind = written && written.kind !== "any" ? written.kind : kindOf(value);
  const branch = branches.find(({ name }) => short(name) === record) ?? branches.find(({ type }) => type.kind === kind);
  return branch?.name ?? kind;
}

function kindOf(value: unknown): string {
  if (typeof value === "object") return Array.isArray(value) ? "list" : Buffer.isBuffer(value) ? "bytes" : "record";
  if (typeof value === "number") return Number.isInteger(value) ? "int32" : "double";
  return typeof value === "bigint" ? "int64" : typeof value;
}

function misfit(node: ColumnNode, value: unknown, written: ValueType | undefined): string {
  const type = node.kind === "scalar" ? node.scalar.sql : node.kind.toUpperCase();
  return `in ${node.path.join(".")}, ${typedJsonText(value, written).slice(0, MAX_QUOTED_LENGTH)} does not fit ${type}`;
}
