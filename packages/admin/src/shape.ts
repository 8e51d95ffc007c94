import { withNearName } from "@pulsekit/support";
import { invalidOption } from "./options.ts";

type JsonType = "object" | "array" | "string" | "integer" | "boolean" | "null";

/**
 * The part of JSON Schema that we use. The same shapes validate values here and guide editors, so the two cannot
 * disagree.
 */
export interface Shape {
  readonly type: JsonType | readonly JsonType[];
  readonly description?: string;
  readonly enum?: readonly (string | number)[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly pattern?: string;
  /**
   * Describes `pattern`, in words that follow "must be". An editor that ignores this field shows the pattern itself.
   */
  readonly patternErrorMessage?: string;
  readonly items?: Shape;
  readonly minItems?: number;
  readonly properties?: Readonly<Record<string, Shape>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: Shape | false;
  readonly propertyNames?: Shape;
}

/** The keys that lead to a part of a value. */
export type Path = readonly (string | number)[];

/** `problem` is a sentence about the part at `path`, without its subject. */
export interface Flaw {
  readonly path: Path;
  readonly problem: string;
}

const TYPE_WORDS: Readonly<Record<JsonType, string>> = {
  object: "a map",
  array: "a list",
  string: "text",
  integer: "a whole number",
  boolean: "true or false",
  null: "empty",
};

export function integer(description: string, minimum: number, maximum: number = 2 ** 31 - 1): Shape {
  return { type: "integer", description, minimum, maximum };
}

export function choice(description: string, choices: readonly string[]): Shape {
  return { type: "string", description, enum: choices };
}

export function fields(description: string, properties: Record<string, Shape>, required: string[] = []): Shape {
  return { type: "object", description, properties, required, additionalProperties: false };
}

/** Throws `INVALID_OPTION` for the first flaw. */
export function requireShape(name: string, shape: Shape, value: unknown): void {
  for (const flaw of flawsOf(shape, value, [name])) throw invalidOption(describeFlaw(flaw));
}

export function describeFlaw({ path, problem }: Flaw): string {
  const steps = path.map((key) => {
    if (typeof key === "number") return `[${key}]`;
    return /^[\w/-]+$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
  });
  return `${steps.join("").replace(/^\./, "") || "The set-up"} ${problem}`;
}

export function* flawsOf(shape: Shape, value: unknown, path: Path): Iterable<Flaw> {
  const problem = problemOf(shape, value);
  if (problem !== undefined) yield { path, problem };
  else if (Array.isArray(value)) {
    if (shape.items) for (const [index, item] of value.entries()) yield* flawsOf(shape.items, item, [...path, index]);
  } else if (typeof value === "object" && value !== null) yield* flawsOfMembers(shape, value, path);
}

function* flawsOfMembers(shape: Shape, value: object, path: Path): Iterable<Flaw> {
  const { properties = {}, required = [], additionalProperties: others, propertyNames } = shape;
  const known = Object.keys(properties);
  for (const [name, member] of Object.entries(value)) {
    const at = [...path, name];
    const inner = Object.hasOwn(properties, name) ? properties[name] : others;
    if (propertyNames) yield* flawsOf(propertyNames, name, at);
    if (member === undefined) continue;
    if (inner) yield* flawsOf(inner, member, at);
    else if (inner === false) {
      const near = withNearName("is not known", name, known);
      yield { path: at, problem: near.endsWith("?") ? near : `${near}. The keys here are: ${known.join(", ")}` };
    }
  }
  for (const name of required) if (Reflect.get(value, name) === undefined) yield { path, problem: `needs ${name}` };
}

function problemOf(shape: Shape, value: unknown): string | undefined {
  const { minimum = -Infinity, maximum = Infinity, minItems = 0, pattern } = shape;
  const types = [shape.type].flat();
  if (shape.enum && !shape.enum.some((each) => each === value))
    return `must be ${shape.enum.join(" or ")}, not ${shown(value)}`;
  if (!types.some((type) => type === typeOf(value))) {
    const words = types.filter((type) => type !== "null").map((type) => TYPE_WORDS[type]);
    const needsQuotes = types.includes("string") && (typeof value === "number" || typeof value === "boolean");
    return `must be ${words.join(" or ")}, not ${shown(value)}${needsQuotes ? ". Put it in quotes" : ""}`;
  }
  if (typeof value === "number" && (value < minimum || value > maximum))
    return `must be from ${minimum} to ${maximum}, not ${value}`;
  if (typeof value === "string" && pattern && !new RegExp(pattern, "u").test(value))
    return `must be ${shape.patternErrorMessage}`;
  return Array.isArray(value) && value.length < minItems ? "must not be empty" : undefined;
}

function typeOf(value: unknown): string {
  if (value === null || value === undefined) return "null";
  if (Array.isArray(value)) return "array";
  if (Number.isInteger(value)) return "integer";
  // A Map or a Promise has no keys of its own, and would pass for an empty map.
  const isForeign = typeof value === "object" && Object.prototype.toString.call(value) !== "[object Object]";
  return isForeign ? "foreign" : typeof value;
}

function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}...` : value);
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  return TYPE_WORDS[typeOf(value) as JsonType] ?? Object.prototype.toString.call(value).slice(8, -1);
}
