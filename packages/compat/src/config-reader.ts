import { OptionReader, warnOnce } from "@pulsekit/support";
import { typeError } from "./errors.ts";
import { setProperty } from "./properties.ts";

interface Kinds {
  string: string;
  number: number;
  boolean: boolean;
  function: (...args: never[]) => unknown;
  object: object;
  array: readonly unknown[];
}

type Name<Config> = keyof Config & string;

/** The largest 32-bit integer, which is also the largest limit that the client takes. */
export const MAX_INT32: number = 2 ** 31 - 1;

/**
 * Reads a configuration as pulsar-client does: an unknown name, a wrong type and an unknown choice are ignored, and a
 * number is cut to a C++ integer. Each thing that is ignored gets one warning, which never quotes a value.
 */
export class ConfigReader<Config extends object> {
  readonly #owner: string;
  readonly #options: OptionReader<Config>;

  /** Calls `read` with a reader, and afterwards warns about each option that `read` did not ask for. */
  static read<Config extends object, Result>(
    owner: string,
    config: Config,
    read: (reader: ConfigReader<Config>) => Result,
  ): Result {
    const reader = new ConfigReader(owner, config);
    const result = read(reader);
    reader.#options.refuseUnread();
    return result;
  }

  private constructor(owner: string, config: Config) {
    requireValue(owner, config);
    const plain = typeof config === "object" && !Array.isArray(config) ? config : {};
    this.#owner = owner;
    this.#options = new OptionReader(owner, plain as Config, { unknown: "warn", nullIsAbsent: true });
  }

  /** The value, unchecked. `null` counts as absent. */
  raw<Key extends Name<Config>>(name: Key): Config[Key] {
    return this.#options.raw(name);
  }

  /** The value if it is of that kind. */
  typed<Key extends Name<Config>>(name: Key, kind: keyof Kinds): Config[Key] | undefined {
    return ofKind(this.#owner, name, this.raw(name), kind) as Config[Key] | undefined;
  }

  /** An empty string counts as absent. */
  text(name: Name<Config>): string | undefined {
    return ofKind(this.#owner, name, this.raw(name), "string") || undefined;
  }

  /** The name of a producer, a consumer and the like. A blank name is ignored, because the client refuses it. */
  name(name: Name<Config>): string | undefined {
    const text = this.text(name);
    return text?.trim() === "" ? this.ignore(name, "it is blank") : text;
  }

  /** The strings of an array. */
  texts(name: Name<Config>): string[] {
    const list = ofKind(this.#owner, name, this.raw(name), "array") ?? [];
    return list.flatMap((each) => ofKind(this.#owner, `${name}[]`, each, "string") ?? []);
  }

  flag(name: Name<Config>): boolean | undefined {
    return ofKind(this.#owner, name, this.raw(name), "boolean");
  }

  /** The low 32 bits, with a sign. A value below `min` counts as absent. */
  int32(name: Name<Config>, min: number = Number.NEGATIVE_INFINITY): number | undefined {
    return this.#integer(name, min, (value) => value | 0);
  }

  /** The low 32 bits without a sign, so that a negative number is a very large one. */
  uint32(name: Name<Config>, min = 0): number | undefined {
    return this.#integer(name, min, (value) => Math.min(value >>> 0, MAX_INT32));
  }

  int64(name: Name<Config>, min: number = Number.NEGATIVE_INFINITY, max: number = MAX_INT32): number | undefined {
    return this.#integer(name, min, (value) => Math.min(toInt64(value), max));
  }

  /** Looks the option's value up in `choices`. If `converts` is set, the value is first converted to a string. */
  choice<Value>(name: Name<Config>, choices: Readonly<Record<string, Value>>, converts = false): Value | undefined {
    const given: unknown = this.raw(name);
    if (given === undefined) return undefined;
    const value = converts ? textOf(given) : given;
    if (typeof value === "string" && Object.hasOwn(choices, value)) return choices[value];
    return this.ignore(name, `it must be one of ${Object.keys(choices).join(", ")}`);
  }

  properties(name: Name<Config>): Record<string, string> | undefined {
    return textProperties(ofKind(this.#owner, name, this.raw(name), "object"));
  }

  /** Reads a nested configuration, if there is one. */
  group<Key extends Name<Config>, Result>(
    name: Key,
    read: (reader: ConfigReader<Extract<Config[Key], object>>) => Result,
  ): Result | undefined {
    const group = this.typed(name, "object") as Extract<Config[Key], object> | undefined;
    return group && ConfigReader.read(`${this.#owner}.${name}`, group, read);
  }

  ignore(name: Name<Config>, reason: string): undefined {
    return ignore(this.#owner, name, reason);
  }

  #integer(name: Name<Config>, min: number, convert: (value: number) => number): number | undefined {
    const given = ofKind(this.#owner, name, this.raw(name), "number");
    if (given === undefined) return undefined;
    if (Number.isNaN(given)) warnOnce(`${this.#owner}.${name} is NaN, which counts as 0`);
    const value = convert(given);
    return value >= min ? value : undefined;
  }
}

/** `value` if it is of that kind. Otherwise it is ignored, with a warning unless it is `undefined` or `null`. */
export function ofKind<Kind extends keyof Kinds>(
  owner: string,
  name: string,
  value: unknown,
  kind: Kind,
): Kinds[Kind] | undefined {
  if (value === undefined || value === null) return undefined;
  const fits = kind === "array" ? Array.isArray(value) : kind === "object" ? isObject(value) : typeof value === kind;
  return fits ? (value as Kinds[Kind]) : ignore(owner, name, `it must be of type ${kind}`);
}

export function ignore(owner: string, name: string, reason: string): undefined {
  warnOnce(`${owner}.${name} is ignored, because ${reason}`);
  return undefined;
}

/** For Node-API, a function is an object too. */
export function isObject(value: unknown): value is object {
  return typeof value === "function" || (typeof value === "object" && value !== null);
}

export function requireValue(owner: string, value: unknown): void {
  if (value === undefined || value === null)
    throw typeError("Cannot convert undefined or null to object", `${owner} must be an object`);
}

/** Node-API's conversion: the fraction is dropped, and NaN and the infinities are 0. */
export function toInt64(value: number): number {
  return Number.isFinite(value) ? Math.trunc(value) + 0 : 0;
}

/** Inherited properties count, and values of any type become text. This also accepts a `getProperties()` result. */
export function textProperties(properties: object | undefined): Record<string, string> | undefined {
  if (!properties) return undefined;
  const texts: Record<string, string> = {};
  for (const name in properties) setProperty(texts, name, textOf((properties as Record<string, unknown>)[name]));
  return texts;
}

export const textOf: (value: unknown) => string = String;
