import { Random } from "./random.ts";

const SIGNED_32 = ["-2147483648", "0x7f", "017"];
const SIGNED_64 = ["-9223372036854775808", "9007199254740993", "0x7fffffffffffffff", "-1"];
const UNSIGNED_64 = ["18446744073709551615", "9007199254740993", "7"];
const FRACTIONS = ["0.1", "-0.0", "inf", "-inf", "nan", "1e30", "3", "1.5e-7"];
/** Each scalar type, with defaults that proto2 may declare for it. */
const SCALARS = {
  int32: SIGNED_32,
  sint32: SIGNED_32,
  sfixed32: SIGNED_32,
  uint32: ["4294967295"],
  fixed32: ["4294967295"],
  int64: SIGNED_64,
  sint64: SIGNED_64,
  sfixed64: SIGNED_64,
  uint64: UNSIGNED_64,
  fixed64: UNSIGNED_64,
  bool: ["true", "false"],
  float: FRACTIONS,
  double: FRACTIONS,
  string: ['"true"', '"12"', '"é😀"', String.raw`"a\"b\n\\"`, String.raw`"\303\251\x41\u00e9"`, `'a' "b"`, '""'],
  bytes: ['"abcd"', '"12"', String.raw`"\000\377\x80z"`, String.raw`"é\"\\\n"`],
};
const KEYS = Object.keys(SCALARS).slice(0, 11).concat("string", "string");
const WELL_KNOWN = [
  "Timestamp",
  "Duration",
  "Any",
  "Struct",
  "Value",
  "Int64Value",
  "BytesValue",
  "FieldMask",
  "Empty",
];
const IMPORTS = ["timestamp", "duration", "any", "struct", "wrappers", "field_mask", "empty"];
const NAMES = ["camelCase", "two_words", "length", "constructor", "toString", "_under", "toJSON"];
/** Types that Protobuf lets a later version put in another's place. */
const COMPATIBLE = {
  int32: "int64",
  uint64: "uint32",
  int64: "int32",
  sint32: "sint64",
  fixed32: "sfixed32",
  string: "bytes",
  uint32: "bool",
};

/**
 * A file with the message `Root`. With `evolved`, it is a later version of the same seed's file: fields are dropped,
 * added and retyped, packing is switched, and enums have fewer values.
 */
export function protoSource(seed: number, packageName: string, evolved: boolean): string {
  const random = new Random(seed);
  const change = new Random(-seed);
  const changes = (oneIn: number) => evolved && change.oneIn(oneIn);
  const proto2 = seed % 2 === 0;

  function typeName() {
    const choice = random.below(10);
    if (choice === 0) return random.pick(["Root", "Part", "Part.Inner"]);
    if (choice === 1) return `google.protobuf.${random.pick(WELL_KNOWN)}`;
    return choice < 4 ? random.pick(["Level", "Part.Kind"]) : random.pick(Object.keys(SCALARS));
  }

  function field(name: string, number: number, inOneof: boolean) {
    const written = typeName();
    const type = (changes(5) && COMPATIBLE[written]) || written;
    const defaults = { ...SCALARS, Level: ["HIGH", "TOP"], "Part.Kind": ["SECOND"] }[written];
    const [form, packed, declared] = [random.below(10), random.oneIn(2), random.pick(defaults ?? [undefined])];
    const end = `${name} = ${number}`;
    if (inOneof) return `${type} ${end};`;
    if (form === 0) return `map<${random.pick(KEYS)}, ${proto2 && type === "Level" ? "Part.Kind" : type}> ${end};`;
    if (form < 3) {
      const packable = defaults && written !== "string" && written !== "bytes";
      return `repeated ${type} ${end}${packable ? ` [packed = ${packed !== changes(2)}]` : ""};`;
    }
    if (!proto2) return `${form === 3 ? "optional " : ""}${type} ${end};`;
    if (form === 3 && defaults && !written.match(/Level|Kind/)) return `required ${type} ${end};`;
    return `optional ${type} ${end}${form > 5 && declared && type === written ? ` [default = ${declared}]` : ""};`;
  }

  function fields(count: number) {
    const lines = Array.from({ length: count }, (_, i) =>
      field(i < NAMES.length && random.oneIn(4) ? NAMES[i] : `f${i}`, i * 3 + 1, false),
    );
    const choice = `oneof choice { ${[0, 1, 2].map((i) => field(`choice${i}`, 536_870_911 - i, true)).join(" ")} }`;
    const added = evolved ? ["optional sint64 added = 2;"] : [];
    return [...lines.filter(() => !changes(6)), choice, ...added].join("\n");
  }

  const groups = `optional group Extra = 200 { ${field("inside", 201, false)} } repeated group Row = 202 { optional int32 n = 1; }`;
  const extensions = `extend Root { optional sint64 stamp = 1000 [default = -4]; repeated string notes = 1001; optional Part part = 1002; }`;
  return `
    syntax = "${proto2 ? "proto2" : "proto3"}";
    package ${packageName};
    ${IMPORTS.map((name) => `import "google/protobuf/${name}.proto";`).join("\n")}
    enum Level { option allow_alias = true; LOW = ${proto2 ? 3 : 0}; HIGH = 7; TOP = 7; ${evolved ? "" : "NEGATIVE = -2;"} }
    message Part {
      enum Kind { FIRST = 0; SECOND = 1; ${evolved ? "" : "THIRD = 2;"} }
      message Inner { ${fields(2)} }
      ${fields(5)}
    }
    message Root {
      ${fields(24)}
      ${proto2 ? `${groups} extensions 1000 to 1999;` : ""}
    }
    ${proto2 ? extensions : ""}`;
}
