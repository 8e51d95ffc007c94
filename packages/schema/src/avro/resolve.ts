import { isDeepStrictEqual } from "node:util";
import { detach } from "../codec.ts";
import { Mismatch } from "../mismatch.ts";
import {
  branchName,
  type EnumShape,
  type FieldShape,
  jsTypeOf,
  jsTypeOfShape,
  logicalOf,
  mapValues,
  meaningOfShape,
  type Named,
  namesBranch,
  type RecordShape,
  type Shape,
  setField,
  type UnionShape,
} from "../shape.ts";
import { rescaling } from "./rescale.ts";

type Convert = (value: unknown) => unknown;
type Fields = Record<string, unknown>;

const same: Convert = (value) => value;
const toBigint: Convert = (value) => BigInt(value as number);
const toFloat: Convert = (value) => Math.fround(Number(value));
const copyBytes: Convert = (value) => detach(value as Buffer);

/** Avro's promotions, as "writer reader". */
const PROMOTIONS = new Map<string, Convert>([
  ["int32 int64", toBigint],
  ["int32 float", toFloat],
  ["int32 double", same],
  ["int64 float", (value) => longToFloat(value as bigint)],
  ["int64 double", Number],
  ["float double", same],
  ["string bytes", (value) => detach(Buffer.from(value as string))],
  ["bytes string", String],
]);

/**
 * Avro's schema resolution: turns a value of the writer's shape into plain objects of the reader's. avsc has its own,
 * but that rounds a long through the first numeric branch of a union, and refuses a whole version over one branch or
 * symbol that a message may never use. With `rescales`, an underlying number is put in the reader's unit or scale.
 */
export function resolve(writer: Shape, reader: Shape, rescales = false): Convert {
  return new Resolver(rescales).convert(writer, reader);
}

class Resolver {
  readonly #records = new Map<string, Convert>();
  readonly #rescales: boolean;

  constructor(rescales: boolean) {
    this.#rescales = rescales;
  }

  convert(writer: Shape, reader: Shape): Convert {
    if (writer.kind === "union") return this.#fromUnion(writer, reader);
    if (reader.kind === "union") return this.#intoUnion(writer, reader);
    const [from, to] = [logicalOf(writer), logicalOf(reader)];
    if (!to) return (this.#rescales && rescaling(writer, reader)) || this.#underlying(writer, reader);
    // The number is read in the writer's scale or unit. Java uses the reader's, and so is wrong by powers of ten.
    if (from?.family === to.family) {
      const respell = to.adopt && !isDeepStrictEqual(meaningOfShape(writer), meaningOfShape(reader));
      return respell ? (value) => to.adopt?.(from.read(value)) : (value) => from.read(value);
    }
    if (from) {
      return () => {
        throw new Mismatch(`written as a ${from.family}, which cannot be read as a ${to.family}`);
      };
    }
    const convert = this.#underlying(writer, reader);
    return (value) => to.read(convert(value));
  }

  #underlying(writer: Shape, reader: Shape): Convert {
    if (writer.kind === "record" && reader.kind === "record") return this.#record(writer, reader);
    if (writer.kind === "enum" && reader.kind === "enum") return convertEnum(reader);
    if (writer.kind === "list" && reader.kind === "list") {
      const convert = this.convert(writer.items, reader.items);
      return (value) => (value as unknown[]).map((item) => convert(item));
    }
    if (writer.kind === "map" && reader.kind === "map") {
      const convert = this.convert(writer.values, reader.values);
      return (value) => mapValues(value as Fields, convert);
    }
    if (writer.kind === "fixed" && reader.kind === "fixed") {
      return writer.size === reader.size ? copyBytes : unreadable(writer, reader);
    }
    if (writer.kind === reader.kind) return writer.kind === "bytes" ? copyBytes : same;
    return PROMOTIONS.get(`${writer.kind} ${reader.kind}`) ?? unreadable(writer, reader);
  }

  #fromUnion({ branches, wrapped }: UnionShape, reader: Shape): Convert {
    const converters = new Map(
      branches.map((branch) => [wrapped ? branchName(branch) : jsTypeOfShape(branch), this.convert(branch, reader)]),
    );
    return (value) => {
      if (!wrapped || value === null) return converters.get(jsTypeOf(value))?.(value);
      const [name = "", inner] = Object.entries(value as Fields)[0] ?? [];
      return converters.get(name)?.(inner);
    };
  }

  #intoUnion(writer: Shape, reader: UnionShape): Convert {
    const family = logicalOf(writer)?.family;
    const alike = reader.branches.filter((branch) => branch.kind === writer.kind);
    const branch =
      alike.find((candidate) => branchName(candidate) === branchName(writer)) ??
      alike.find((candidate) => "name" in candidate && answersTo(candidate, branchName(writer))) ??
      reader.branches.find((candidate) => family !== undefined && logicalOf(candidate)?.family === family) ??
      (alike.length === 1 && !reader.wrapped ? alike[0] : undefined) ??
      reader.branches.find((candidate) => PROMOTIONS.has(`${writer.kind} ${candidate.kind}`));
    if (!branch) return unreadable(writer, reader);
    const convert = this.convert(writer, branch);
    const name = branchName(branch);
    return namesBranch(reader) && branch.kind !== "null" ? (value) => ({ [name]: convert(value) }) : convert;
  }

  #record(writer: RecordShape, reader: RecordShape): Convert {
    const key = `${writer.name} ${reader.name}`;
    const known = this.#records.get(key);
    if (known) return known;
    const steps: { name: string; read: (source: Fields) => unknown }[] = [];
    const convert: Convert = (value) => {
      const result: Fields = {};
      for (const { name, read } of steps) {
        try {
          setField(result, name, read(value as Fields));
        } catch (error) {
          throw Mismatch.under(name, error);
        }
      }
      return result;
    };
    // The converter is registered before its fields are resolved, because a field may refer back to this record.
    this.#records.set(key, convert);
    for (const field of reader.fields) steps.push({ name: field.name, read: this.#field(writer, field) });
    return convert;
  }

  #field(writer: RecordShape, field: FieldShape): (source: Fields) => unknown {
    const written =
      writer.fields.find(({ name }) => name === field.name) ??
      writer.fields.find(({ name }) => field.aliases.includes(name));
    if (written) {
      const convert = this.convert(written.shape, field.shape);
      return (source) => convert(source[written.name]);
    }
    return () => {
      const value = field.makeDefault?.();
      if (value !== undefined) return value;
      throw new Mismatch("the writer's schema lacks this field, and the reader's gives it no default");
    };
  }
}

/**
 * Rounding to a double first could turn a number that is just past halfway between two floats into an exact tie. To
 * prevent that, the lowest 11 bits are collapsed into one bit that is set if any of them was.
 */
function longToFloat(value: bigint): number {
  if (value < 0n) return -longToFloat(-value);
  return Math.fround(Number(value < 2n ** 53n || value % 2048n === 0n ? value : ((value >> 11n) | 1n) << 11n));
}

function convertEnum({ symbols, fallback }: EnumShape): Convert {
  const known = new Set<unknown>(symbols);
  return (value) => {
    if (known.has(value)) return value;
    if (fallback === undefined) throw Mismatch.expected(`one of ${symbols.join(", ")}`, value);
    return fallback;
  };
}

function answersTo({ name, aliases }: Named, written: string): boolean {
  const unqualified = (full: string): string => full.slice(full.lastIndexOf(".") + 1);
  return [name, ...aliases].some((candidate) => unqualified(candidate) === unqualified(written));
}

function unreadable(writer: Shape, reader: Shape): Convert {
  const wanted = reader.kind === "union" ? reader.branches.map(branchName).join(" or ") : branchName(reader);
  return () => {
    throw new Mismatch(`written as ${branchName(writer)}, which cannot be read as ${wanted}`);
  };
}
