import { isSchema, PulsekitError } from "@pulsekit/contracts";
import { MAX_DELAY_MS } from "./clock.ts";

type Name<Options> = keyof Options & string;

/** Never the value itself, which may be a secret. */
function kindOf(value: unknown): string {
  if (value === undefined || value === null) return String(value);
  return Array.isArray(value) ? "an array" : `a ${typeof value}`;
}

/** Checks a user's options one by one, since JavaScript callers have no compiler to do it. Throws `INVALID_OPTION`. */
export class OptionReader<Options extends object> {
  readonly #owner: string;
  readonly #options: Options;
  readonly #read = new Set<string>();

  /** `owner` names the call or the enclosing option in errors. */
  constructor(owner: string, options: Options) {
    if (typeof options !== "object" || options === null || Array.isArray(options))
      throw new PulsekitError("INVALID_OPTION", `${owner} takes an object of options, not ${kindOf(options)}`);
    this.#owner = owner;
    this.#options = options;
  }

  /** The value unchecked. */
  raw<Key extends Name<Options>>(name: Key): Options[Key] {
    this.#read.add(name);
    return this.#options[name];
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
    const test = (value: unknown): boolean =>
      typeof value === "number" && Number.isInteger(value) && value >= min && value <= max;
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
    // The usual cause is another client's name for it, which the list shows.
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
    return readOptions(`${this.#owner}.${name}`, (value === true ? {} : value) as Extract<Options[Key], object>, read);
  }

  invalid(name: string, problem: string): Error {
    return new PulsekitError("INVALID_OPTION", `${this.#owner}.${name} ${problem}`);
  }

  /** A misspelt option would otherwise do nothing, silently. */
  refuseUnread(): void {
    const unknown = Object.entries(this.#options).find(([name, value]) => value !== undefined && !this.#read.has(name));
    if (unknown)
      throw this.invalid(unknown[0], `is not an option. The options are: ${[...this.#read].sort().join(", ")}`);
  }
}

/** Resolves options once into their frozen, complete form. */
export function readOptions<Options extends object, Settings>(
  owner: string,
  options: Options,
  read: (reader: OptionReader<Options>) => Settings,
): Settings {
  const reader = new OptionReader(owner, options);
  const settings = read(reader);
  reader.refuseUnread();
  return Object.freeze(settings);
}
