import protobuf from "protobufjs";
import { reachableMessages, scalarKind } from "./shape.ts";

// protobufjs gets some declared defaults wrong, so each one is worked out again here. It rounds a 64-bit default, does
// not round a float's to 32 bits, takes bytes such as "abcd" for base64, and reads byte escapes as characters.

const LITERAL_OPTION = "(pulsekit_default)";
const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const COMMENT = String.raw`//[^\n]*|/\*[^]*?\*/`;
const GAP = String.raw`(?:\s|//[^\n]*\n|/\*(?:[^*]|\*(?!/))*\*/)*`;
// Strings and comments are matched too, so that nothing inside them is taken for a default.
const DECLARED = new RegExp(
  String.raw`[[,]${GAP}default${GAP}=${GAP}((?:(?:${QUOTED})${GAP})+|-?\d\w*(?=[\s,\]/]))|${QUOTED}|${COMMENT}`,
  "g",
);
const ESCAPE = /\\(?:([0-7]{1,3})|[xX]([\da-fA-F]{1,2})|U([\da-fA-F]{8})|([^u]))|((?:\\u[\da-fA-F]{4})+)|[^\\]+/g;
const CONTROLS: Readonly<Record<string, string>> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/**
 * Adds an option next to each default in a `.proto` file. The option carries the default's source text through the
 * parser.
 */
export function keepDefaultLiterals(source: string): string {
  return source.replace(DECLARED, (found, literal: string | undefined) =>
    literal === undefined ? found : `${found}, ${LITERAL_OPTION} = "${Buffer.from(literal).toString("hex")}"`,
  );
}

/** Corrects the defaults of a message and of the messages in it. It must run before the first value is converted. */
export function correctDefaults(root: protobuf.Type, origin: "file" | "descriptor"): protobuf.Type {
  for (const { fieldsArray } of reachableMessages(root)) {
    for (const field of fieldsArray) {
      const exact = field.getOption("default") === undefined ? undefined : exactDefault(field, origin);
      if (exact !== undefined) field.typeDefault = exact;
    }
  }
  return root;
}

function exactDefault(field: protobuf.Field, origin: "file" | "descriptor"): unknown {
  const parsed: unknown = field.getOption("default");
  const kept: unknown = field.getOption(LITERAL_OPTION);
  const literal = typeof kept === "string" ? Buffer.from(kept, "hex").toString() : undefined;
  const kind = scalarKind(field.type);
  if (kind === "float") return Math.fround(Number(parsed));
  if (literal === undefined) {
    if (kind !== "bytes") return undefined;
    const text = String(parsed);
    // In a type that the application loaded, an escaped byte has already become the character of that number.
    return origin === "descriptor"
      ? escapedBytes(text)
      : Buffer.from(text, /[^\0-\xff]/.test(text) ? "utf8" : "latin1");
  }
  if (kind === "bytes") return unquote(literal);
  if (kind === "string") return unquote(literal).toString();
  if (kind !== "int64" && kind !== "uint64") return undefined;
  const size = BigInt(literal.replace("-", "").replace(/^0(?=\d)/, "0o"));
  return toLong(literal.startsWith("-") ? -size : size, kind === "uint64");
}

/** The form in which protobufjs holds a 64-bit default. */
export function toLong(value: bigint, unsigned: boolean): protobuf.Long {
  const low = Number(BigInt.asUintN(32, value));
  return new protobuf.util.LongBits(low, Number(BigInt.asUintN(32, value >> 32n))).toLong(unsigned);
}

function unquote(literal: string): Buffer {
  const parts = literal.match(new RegExp(`${QUOTED}|${COMMENT}`, "g")) ?? [];
  return Buffer.concat(parts.filter((part) => !part.startsWith("/")).map((part) => escapedBytes(part.slice(1, -1))));
}

function escapedBytes(text: string): Buffer {
  const parts = [...text.matchAll(ESCAPE)].map(([plain, octal, hex, codePoint, letter, codeUnits]) => {
    if (octal ?? hex) return Buffer.of(octal ? Number.parseInt(octal, 8) : Number(`0x${hex}`));
    if (codePoint) return Buffer.from(String.fromCodePoint(Number(`0x${codePoint}`)));
    if (codeUnits) return Buffer.from(JSON.parse(`"${codeUnits}"`) as string);
    return Buffer.from(letter ? (CONTROLS[letter] ?? letter) : plain);
  });
  return Buffer.concat(parts);
}

/** A declared default as a descriptor spells it. */
export function defaultText(field: protobuf.Field): string | undefined {
  const declared: unknown = field.getOption("default");
  if (declared === undefined || declared === null) return undefined;
  const value: unknown = field.resolvedType ? declared : field.typeDefault;
  if (value instanceof Uint8Array)
    return Array.from(value, (byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
  if (typeof value !== "number") return String(value);
  return Object.is(value, -0) ? "-0" : String(value).replace("Infinity", "inf").replace("NaN", "nan");
}
