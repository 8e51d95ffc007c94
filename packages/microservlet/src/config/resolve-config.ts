import { ConfigError } from "./config-error.ts";
import {
  type Joined,
  MAX_DEPTH,
  type Reference,
  type Value,
  type ValueBlock,
  type Written,
  type WrittenBlock,
} from "./syntax-tree.ts";

// Each substitution is expanded afresh and paid for, so a few lines that double one another cannot fill the memory.
const MAX_WORK = 8_000_000;
const VALUE_COST = 8;

type Direct = Exclude<Written, Reference | Joined>;

export type Environment = Readonly<Record<string, string | undefined>>;

/** Merges repeated keys, and fills in each `${name}` from the file or else from the environment. */
export function resolveConfig(root: WrittenBlock, file: string, env: Environment): ValueBlock {
  return new Resolver(root, file, env).block([root], []);
}

class Resolver {
  readonly #root: WrittenBlock;
  readonly #file: string;
  readonly #env: Environment;
  readonly #expanding = new Set<Reference>();
  #work = 0;

  constructor(root: WrittenBlock, file: string, env: Environment) {
    this.#root = root;
    this.#file = file;
    this.#env = env;
  }

  block(layers: readonly WrittenBlock[], path: readonly string[]): ValueBlock {
    const assignments = new Map<string, Written[]>();
    for (const layer of layers) {
      for (const [key, values] of layer.fields) {
        const all = assignments.get(key) ?? [];
        for (const value of values) all.push(value);
        this.#work += values.length;
        assignments.set(key, all);
      }
    }
    const fields = new Map<string, Value>();
    for (const [key, values] of assignments) {
      const value = this.#merge(values, [...path, key]);
      if (value !== undefined) fields.set(key, value);
    }
    return { kind: "block", line: layers[0]?.line ?? 1, fields };
  }

  /** What the assignments to one key come to. */
  #merge(assignments: readonly Written[], path: readonly string[]): Value | undefined {
    const winners = this.#winners(assignments, path);
    const [first] = winners;
    if (first === undefined) return undefined;
    if (path.length > MAX_DEPTH)
      throw this.#error(first, path, `a block contains itself, or nests deeper than ${MAX_DEPTH} levels`);
    switch (first.kind) {
      case "block":
        return this.block(winners.filter(isBlock), path);
      case "list":
        return {
          ...first,
          items: first.items.flatMap((item, index) => this.#merge([item], [...path, String(index)]) ?? []),
        };
      default:
        return first;
    }
  }

  /** The last value, or the last run of blocks, in file order and with references followed. */
  #winners(assignments: readonly Written[], path: readonly string[]): Direct[] {
    const winners: Direct[] = [];
    for (const written of assignments.toReversed()) {
      this.#pay(written, path);
      const values =
        written.kind === "reference"
          ? this.#follow(written, path)
          : [written.kind === "joined" ? this.#join(written, path) : written];
      this.#work += values.length;
      for (const value of values.toReversed()) {
        if (value.kind !== "block") return winners.length === 0 ? [value] : winners.reverse();
        winners.push(value);
      }
    }
    return winners.reverse();
  }

  #follow(reference: Reference, path: readonly string[]): Direct[] {
    if (this.#expanding.has(reference) || this.#expanding.size >= MAX_DEPTH)
      throw this.#error(
        reference,
        path,
        `\${${reference.path}} leads back to itself, or through more than ${MAX_DEPTH} others`,
      );
    this.#expanding.add(reference);
    let found: Direct[] = [this.#root];
    // `PORT = ${?PORT}` can only mean the environment.
    if (reference.path === path.join(".")) found = [];
    for (const key of reference.path.split(".")) {
      const assignments = found.filter(isBlock).flatMap(({ fields }) => fields.get(key) ?? []);
      this.#work += assignments.length;
      found = this.#winners(assignments, path);
    }
    this.#expanding.delete(reference);
    if (found.length > 0) return found;

    const text = Object.hasOwn(this.#env, reference.path) ? this.#env[reference.path] : undefined;
    if (text !== undefined) return [{ kind: "scalar", line: reference.line, text, bare: false }];
    if (reference.optional) return [];
    throw this.#error(reference, path, `\${${reference.path}} is set neither in this file nor in the environment`);
  }

  #join({ parts, line }: Joined, path: readonly string[]): Direct {
    const texts = parts.map((part) => {
      const [value] = this.#winners([part], path);
      if (value === undefined) return "";
      if (value.kind !== "scalar") throw this.#error(part, path, `a ${value.kind} cannot be joined to text`);
      this.#pay(value, path);
      return value.text;
    });
    return { kind: "scalar", line, text: texts.join(""), bare: false };
  }

  #pay(written: Written, path: readonly string[]): void {
    this.#work += VALUE_COST + (written.kind === "scalar" ? written.text.length : 0);
    if (this.#work > MAX_WORK) throw this.#error(written, path, "the substitutions expand to more than 8 MB");
  }

  #error({ line }: Written, path: readonly string[], problem: string): ConfigError {
    return new ConfigError({ file: this.#file, line, key: path.join(".") }, problem);
  }
}

function isBlock(written: Written): written is WrittenBlock {
  return written.kind === "block";
}
