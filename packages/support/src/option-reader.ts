import { isSchema, PulsekitError } from "@pulsekit/contracts";
import { MAX_DELAY_MS } from "./clock.ts";
import { withNearName } from "./near-names.ts";
import { isIntegerIn, kindOf } from "./option-values.ts";
import { listOptions, type WarningRules, warnOfUnknownOption } from "./unknown-options.ts";

type Name<Options> = keyof Options & string;

/** How one package relaxes or adapts the checking of its options. Nested options follow the same rules. */
export interface OptionRules extends WarningRules {
  /**
   * What to do about an unknown option. A call that has ever ignored unknown options must use "warn", so that existing
   * programs keep working. Default "throw".
   */
  readonly unknown?: "throw" | "warn" | undefined;
  /** Whether `null` asks for an option's default, as `undefined` does. Default false. */
  readonly nullIsAbsent?: boolean | undefined;
  /** Makes the package's own class of error. Default: a `PulsekitError` with the code `INVALID_OPTION`. */
  readonly error?: ((message: string, option: string | undefined) => Error) | undefined;
}

/** Checks a user's options one by one, since JavaScript callers have no compiler to do it. Throws `INVALID_OPTION`. */
export class OptionReader<Options extends object> {
  readonly #owner: string;
  readonly #options: Options;
  readonly #rules: OptionRules;
  readonly #read = new Set<string>();

  /** `owner` names the call or the enclosing option in errors. */
  constructor(owner: string, options: Options, rules: OptionRules = {}) {
    this.#owner = owner;
    this.#options = options;
    this.#rules = rules;
    if (typeof options !== "object" || options === null || Array.isArray(options))
      throw this.#error(`${owner} takes an object of options, not ${kindOf(options)}`);
  }

  /** The value unchecked. */
  raw<Key extends Name<Options>>(name: Key): Options[Key] {
    this.#read.add(name);
    const value = this.#options[name];
    return value === null && this.#rules.nullIsAbsent ? (undefined as Options[Key]) : value;
  }

  /** The value if it is absent or passes `test`. It is never quoted in the error, as it may be a secret. */
  checked<Key extends Name<Options>>(
    name: Key,
    expected: string,
    test: (value: NonNullable<Options[Key]>) => boolean,
  ): Options[Key] {
    const value = this.raw(name);
    if (value !== undefined && (value === null || !test(value))) throw this.invalid(name, `must be ${expected}`);
    return value;
  }

  integer(name: Name<Options>, fallback: number, min = 0, max: number = MAX_DELAY_MS): number {
    const test = (value: unknown): boolean => isIntegerIn(value, min, max);
    return (this.checked(name, `an integer from ${min} to ${max}`, test) as number | undefined) ?? fallback;
  }

  boolean(name: Name<Options>, fallback: boolean): boolean {
    return (
      (this.checked(name, "true or false", (value) => typeof value === "boolean") as boolean | undefined) ?? fallback
    );
  }

  text(name: Name<Options>): string | undefined {
    return this.checked(
      name,
      "a string that is not empty",
      (value) => typeof value === "string" && value.trim() !== "",
    ) as string | undefined;
  }

  requiredText(name: Name<Options>): string {
    const value = this.text(name);
    if (value !== undefined) return value;
    // The usual cause is that the user wrote another client's name for the option, so the error lists the names given.
    const given = Object.keys(this.#options).join(", ") || "none";
    throw this.invalid(name, name in this.#options ? "is undefined" : `is required. The options given are: ${given}`);
  }

  choice<Key extends Name<Options>>(name: Key, choices: readonly NonNullable<Options[Key]>[]): Options[Key] {
    return this.checked(name, `one of ${choices.map((choice) => JSON.stringify(choice)).join(", ")}`, (value) =>
      choices.includes(value),
    );
  }

  callback<Key extends Name<Options>>(name: Key): Options[Key] {
    return this.checked(name, "a function", (value) => typeof value === "function");
  }

  /** An object that has these methods. */
  methods<Key extends Name<Options>>(name: Key, methods: readonly string[]): Options[Key] {
    const test = (value: object): boolean =>
      methods.every((method) => typeof Reflect.get(Object(value), method) === "function");
    return this.checked(name, `an object with the methods ${methods.join(", ")}`, test as (value: unknown) => boolean);
  }

  schema<Key extends Name<Options>>(name: Key, method: "encode" | "decode"): Options[Key] {
    const expected = "a schema, such as jsonSchema({ validator }) from @pulsekit/schema";
    return this.checked(name, expected, (value) => isSchema(value, method));
  }

  properties<Key extends Name<Options>>(name: Key): Options[Key] {
    return this.checked(
      name,
      "an object of strings",
      (value) => typeof value === "object" && Object.values(value).every((each) => typeof each === "string"),
    );
  }

  /** Reads a nested option. `true` stands for its defaults; `false` and absence give `undefined`. */
  group<Key extends Name<Options>, Settings>(
    name: Key,
    read: (group: OptionReader<Extract<Options[Key], object>>) => Settings,
    byDefault = false,
  ): Settings | undefined {
    const value = this.raw(name) ?? byDefault;
    if (value === false) return undefined;
    const options = (value === true ? {} : value) as Extract<Options[Key], object>;
    return readOptions(`${this.#owner}.${name}`, options, read, this.#rules);
  }

  invalid(name: string, problem: string): Error {
    return this.#error(`${this.#owner}.${name} ${problem}`, name);
  }

  /**
   * Throws or warns, as the rules say, for each option that was not read. A misspelt option would otherwise be silently
   * ignored.
   */
  refuseUnread(): void {
    for (const name of Object.keys(this.#options)) {
      if (this.#read.has(name) || this.#options[name as Name<Options>] === undefined) continue;
      const known = [...this.#read];
      if (this.#rules.unknown === "warn") warnOfUnknownOption(this.#owner, name, known, this.#rules);
      else throw this.invalid(name, withNearName(`is not an option. ${listOptions(known)}`, name, known));
    }
  }

  #error(message: string, option?: string): Error {
    return this.#rules.error?.(message, option) ?? new PulsekitError("INVALID_OPTION", message);
  }
}

/** Resolves options once into their frozen, complete form. */
export function readOptions<Options extends object, Settings>(
  owner: string,
  options: Options,
  read: (reader: OptionReader<Options>) => Settings,
  rules?: OptionRules,
): Settings {
  const reader = new OptionReader(owner, options, rules);
  const settings = read(reader);
  reader.refuseUnread();
  return Object.freeze(settings);
}
