/** An Avro record schema, as a literal from which the value's type is inferred. */
export interface AvroDefinition {
  readonly type: "record";
  readonly name: string;
  readonly fields: readonly { readonly name: string; readonly type: unknown; readonly [attribute: string]: unknown }[];
  readonly [attribute: string]: unknown;
}

/** The format whose values a type describes: Avro, Avro with `logicalTypes`, or JSON with a definition. */
type ValueFormat = "avro" | "logical" | "json";

/**
 * The type of the values that are read with an Avro definition. Pass `"logical"` as `Format` if you use the option
 * `logicalTypes`. With `"json"`, a logical type is `unknown` unless it annotates a string, and so is any union other
 * than one type with null.
 */
export type AvroValue<D, Format extends "avro" | "logical" | "json" = "avro"> = D extends unknown
  ? Inferred<D, Format, "read">
  : never;

/**
 * The type of the values that can be sent with an Avro definition. A field that is nullable or has a default may be
 * left out. A `long` may be a number, and `bytes` may be any Uint8Array.
 */
export type AvroInput<D, Format extends "avro" | "logical" | "json" = "avro"> =
  AvroValue<D, Format> | (D extends unknown ? Inferred<D, Format, "write"> : never);

type Inferred<D, Format, Side extends Context["side"]> = Format extends ValueFormat
  ? Typed<D, "", { names: Names<D, "">; format: Format; side: Side }>
  : never;

interface Context {
  readonly names: unknown;
  readonly format: ValueFormat;
  readonly side: "read" | "write";
}

type BySide<C extends Context, Read, Write> = C["side"] extends "read" ? Read : Write;

/** `Space` is the namespace around `D`. */
type Typed<D, Space extends string, C extends Context> = unknown extends D
  ? unknown
  : D extends string
    ? Referred<D, Space, C>
    : D extends readonly unknown[]
      ? Union<D, Space, C>
      : [C["format"], D] extends ["json", { readonly logicalType: string }]
        ? D extends { readonly type: "string" }
          ? string
          : unknown
        : [C["format"], D] extends ["logical", AsDate | AsText | AsDuration]
          ? Converted<D>
          : Complex<D, Space, C>;

type Referred<Name extends string, Space extends string, C extends Context> = Name extends keyof Scalars<C>
  ? Scalars<C>[Name]
  : [Lookup<Name, Space, C>] extends [never]
    ? unknown
    : Lookup<Name, Space, C> extends { definition: infer D; space: infer Around extends string }
      ? Typed<D, Around, C>
      : unknown;

interface Scalars<C extends Context> {
  null: null;
  boolean: boolean;
  int: number;
  float: number;
  double: number;
  long: BySide<C, bigint, bigint | number>;
  string: string;
  bytes: BySide<C, Buffer, Uint8Array>;
}

type Complex<D, Space extends string, C extends Context> = D extends { readonly type: "fixed" }
  ? Scalars<C>["bytes"]
  : D extends { readonly type: "enum"; readonly symbols: readonly (infer Name)[] }
    ? Name
    : D extends { readonly type: "array"; readonly items: infer Items }
      ? C["side"] extends "read"
        ? Typed<Items, Space, C>[]
        : readonly Typed<Items, Space, C>[]
      : D extends { readonly type: "map"; readonly values: infer Values }
        ? Record<string, Typed<Values, Space, C>>
        : D extends AvroDefinition
          ? Fields<D["fields"][number], SpaceOf<FullName<D, Space>>, C>
          : D extends { readonly type: infer Inner }
            ? Typed<Inner, Space, C>
            : unknown;

type AnyField = AvroDefinition["fields"][number];

type Fields<F extends AnyField, Space extends string, C extends Context> = C["side"] extends "read"
  ? { [Field in F as Field["name"]]: Typed<Field["type"], Space, C> }
  : { [Field in Exclude<F, Omissible<F>> as Field["name"]]: Typed<Field["type"], Space, C> } & {
      [Field in Omissible<F> as Field["name"]]?: Typed<Field["type"], Space, C> | undefined;
    };

type Omissible<F extends AnyField> = F extends { readonly default: unknown }
  ? F
  : F["type"] extends readonly (infer Branch)[]
    ? "null" extends Branch
      ? F
      : never
    : never;

type AsDate =
  | { readonly type: "int"; readonly logicalType: "date" }
  | { readonly type: "long"; readonly logicalType: `${"" | "local-"}timestamp-${"millis" | "micros" | "nanos"}` };

type AsText =
  | { readonly type: "int"; readonly logicalType: "time-millis" }
  | { readonly type: "long"; readonly logicalType: "time-micros" | "time-nanos" }
  | { readonly type: "bytes" | "fixed"; readonly logicalType: "decimal"; readonly precision: number }
  | { readonly type: "bytes"; readonly logicalType: "big-decimal" }
  | { readonly type: "fixed"; readonly logicalType: "uuid"; readonly size: 16 };

type AsDuration = { readonly type: "fixed"; readonly logicalType: "duration"; readonly size: 12 };

type Converted<D> = D extends AsDate
  ? Date
  : D extends AsText
    ? string
    : { months: number; days: number; milliseconds: number };

// Without `logicalTypes`, a union of several types accepts `unknown` for sending. Programs rely on that to compile.
type Union<D extends readonly unknown[], Space extends string, C extends Context> = D extends
  | readonly ["null", infer Only]
  | readonly [infer Only, "null"]
  ? Typed<Exclude<Only, "null">, Space, C> | null
  : number extends D["length"]
    ? unknown
    : [C["format"], C["side"]] extends ["json", unknown] | ["avro", "write"]
      ? unknown
      : LookAlike<D, Space, { names: C["names"]; format: C["format"]; side: "read" }, never> extends true
        ? Wrapped<D[number], Space, C>
        : Typed<D[number], Space, C>;

type LookAlike<Branches, Space extends string, C extends Context, Seen> = Branches extends readonly [
  infer First,
  ...infer Rest,
]
  ? Look<Typed<First, Space, C>> extends Seen
    ? true
    : LookAlike<Rest, Space, C, Seen | Look<Typed<First, Space, C>>>
  : false;

type Look<Value> = [Value] extends [string]
  ? "string"
  : [Value] extends [null | boolean | number | bigint]
    ? Value
    : [Value] extends [Date]
      ? "date"
      : [Value] extends [Uint8Array]
        ? "bytes"
        : [Value] extends [unknown[]]
          ? "array"
          : "object";

type Wrapped<Branch, Space extends string, C extends Context> = Branch extends "null" | { readonly type: "null" }
  ? null
  : { [Name in BranchName<Branch, Space, C>]: Typed<Branch, Space, C> };

type BranchName<D, Space extends string, C extends Context> = D extends keyof Scalars<C>
  ? D
  : D extends string
    ? Lookup<D, Space, C> extends { name: infer Name extends string }
      ? Name
      : never
    : D extends NamedType
      ? FullName<D, Space>
      : D extends { readonly type: infer Inner }
        ? Inner extends "array" | "map"
          ? Inner
          : BranchName<Inner, Space, C>
        : never;

type NamedType = { readonly type: "record" | "enum" | "fixed"; readonly name: string };

/** Every named type in `D`, as a union of its full name, its definition and the namespace around it. */
type Names<D, Space extends string> = D extends readonly (infer Branch)[]
  ? Names<Branch, Space>
  : D extends NamedType
    ?
        | { name: FullName<D, Space>; definition: D; space: Space }
        | (D extends { readonly fields: readonly (infer Field)[] }
            ? InField<Field, SpaceOf<FullName<D, Space>>>
            : never)
    : D extends { readonly items: infer Inner } | { readonly values: infer Inner }
      ? Names<Inner, Space>
      : never;

type InField<Field, Space extends string> = Field extends { readonly type: infer D } ? Names<D, Space> : never;

type Lookup<Name extends string, Space extends string, C extends Context> = string extends Name
  ? never
  : [Extract<C["names"], { name: Qualified<Name, Space> }>] extends [never]
    ? Extract<C["names"], { name: Qualified<Name, ""> }>
    : Extract<C["names"], { name: Qualified<Name, Space> }>;

type FullName<D extends { readonly name: string }, Space extends string> = Qualified<
  D["name"],
  D extends { readonly namespace: infer Own extends string } ? Own : Space
>;

type Qualified<Name extends string, Space extends string> = Underscored<
  Name extends `.${infer Rest}`
    ? Rest
    : Name extends `${string}.${string}`
      ? Name
      : Space extends ""
        ? Name
        : `${Space}.${Name}`
>;

type Underscored<Name extends string> = Name extends `${infer Before}$${infer After}`
  ? `${Before}_${Underscored<After>}`
  : Name;

type SpaceOf<Name extends string> = Name extends `${infer First}.${infer Rest}`
  ? Rest extends `${string}.${string}`
    ? `${First}.${SpaceOf<Rest>}`
    : First
  : "";
