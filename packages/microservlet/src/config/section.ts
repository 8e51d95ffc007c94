import { MAX_DELAY_MS, withNearName } from "@pulsekit/support";
import { ConfigError, type ConfigLocation } from "./config-error.ts";
import type { Environment } from "./resolve-config.ts";
import { toPlainObject, type Value, type ValueBlock } from "./syntax-tree.ts";

const TRUE_WORDS = ["true", "yes", "on"];
const FALSE_WORDS = ["false", "no", "off"];

/** One setting's text, and where it came from. */
export class Setting {
  readonly text: string;
  readonly location: ConfigLocation;

  constructor(text: string, location: ConfigLocation) {
    this.text = text;
    this.location = location;
  }

  integer(least: number, most: number = MAX_DELAY_MS): number {
    const value = /^\d+$/.test(this.text) ? Number(this.text) : Number.NaN;
    if (value >= least && value <= most) return value;
    throw this.#expected(`a whole number from ${least} to ${most}`);
  }

  boolean(): boolean {
    if (TRUE_WORDS.includes(this.text) || FALSE_WORDS.includes(this.text)) return TRUE_WORDS.includes(this.text);
    throw this.#expected("true or false");
  }

  oneOf<Choice extends string>(...choices: Choice[]): Choice {
    const choice = choices.find((each) => each === this.text.toLowerCase());
    if (choice === undefined) throw this.#expected(choices.join(" or "));
    return choice;
  }

  name(): string {
    if (this.text === "") throw this.#expected("a name");
    return this.text;
  }

  #expected(what: string): ConfigError {
    return new ConfigError(this.location, `expected ${what}, but found ${JSON.stringify(this.text.slice(0, 100))}`);
  }
}

/** A block of the file, read key by key. */
export class Section {
  readonly #block: ValueBlock;
  readonly #file: string;
  readonly #path: readonly string[];
  readonly #env: Environment;

  constructor(block: ValueBlock, file: string, path: readonly string[], env: Environment) {
    this.#block = block;
    this.#file = file;
    this.#path = path;
    this.#env = env;
  }

  /** The key at `path`, on the line of the nearest part of that path which the file has. */
  locate(...path: readonly string[]): ConfigLocation {
    let value: Value = this.#block;
    for (const key of path) {
      const child: Value | undefined =
        value.kind === "block" ? value.fields.get(key) : value.kind === "list" ? value.items[Number(key)] : undefined;
      if (child === undefined) break;
      value = child;
    }
    return { file: this.#file, line: value.line, key: [...this.#path, ...path].join(".") };
  }

  has(key: string): boolean {
    return this.#value(key) !== undefined;
  }

  /** Refuses any other key, since a misspelt one would silently leave a default in force. */
  allow(keys: readonly string[], ignored: readonly string[] = []): this {
    const unknown = [...this.#block.fields.keys()].find((key) => !keys.includes(key) && !ignored.includes(key));
    if (unknown !== undefined)
      throw new ConfigError(
        this.locate(unknown),
        withNearName(`unknown key. The keys here are ${keys.join(", ")}`, unknown, keys),
      );
    return this;
  }

  /** The first of `variables` that is set, or else the file's value. */
  setting(key: string, ...variables: string[]): Setting | undefined {
    const overridden = this.variable(...variables);
    if (overridden !== undefined) return overridden;
    const value = this.#value(key);
    if (value === undefined) return undefined;
    if (value.kind !== "scalar")
      throw new ConfigError(this.locate(key), `expected a single value, but found a ${value.kind}`);
    return new Setting(value.text, this.locate(key));
  }

  variable(...names: string[]): Setting | undefined {
    const name = names.find((each) => this.#env[each]);
    return name === undefined ? undefined : new Setting(this.#env[name] ?? "", { file: "environment", key: name });
  }

  /** An absent block reads as an empty one. */
  section(key: string): Section {
    return this.#child(this.#value(key) ?? { kind: "block", line: this.#block.line, fields: new Map() }, key);
  }

  sections(key: string): Section[] {
    return this.#items(key)?.map((item, index) => this.#child(item, key, String(index))) ?? [];
  }

  strings(key: string): string[] | undefined {
    return this.#items(key)?.map((item, index) => {
      if (item.kind !== "scalar")
        throw new ConfigError(this.locate(key, String(index)), `expected text, but found a ${item.kind}`);
      return item.text;
    });
  }

  toPlain(): Record<string, unknown> {
    return toPlainObject(this.#block);
  }

  #value(key: string): Value | undefined {
    const value = this.#block.fields.get(key);
    return value?.kind === "scalar" && value.bare && value.text === "null" ? undefined : value;
  }

  #items(key: string): readonly Value[] | undefined {
    const value = this.#value(key);
    if (value !== undefined && value.kind !== "list") throw new ConfigError(this.locate(key), "expected a list in [ ]");
    return value?.items;
  }

  #child(value: Value, ...path: string[]): Section {
    if (value.kind !== "block") throw new ConfigError(this.locate(...path), "expected a block in { }");
    return new Section(value, this.#file, [...this.#path, ...path], this.#env);
  }
}
