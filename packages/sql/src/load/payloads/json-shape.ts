import { quoteName } from "../../quote.ts";
import { type Caveat, NESTED, NESTED_INEXACT, NULL, ScalarMix } from "./scalar-mix.ts";
import type { NestedShape, ValueShape } from "./shape-tree.ts";

const MAX_COLUMNS = 1000;
const MAX_NESTED_FIELDS = 200;
const MAX_TOTAL_FIELDS = 10_000;
const INDEX = /^(?:0|[1-9]\d{0,9})$/;

/** The column whose type is being worked out, and where to report caveats about that type. */
export interface TypeContext {
  /** The names from the column down. A list adds none. */
  readonly path: readonly string[];
  /** In lower case: the names that the query reads as JSON. */
  readonly asJson: ReadonlySet<string> | undefined;
  readonly report: (caveat: Caveat, path: readonly string[]) => void;
}

/** The narrowest type that holds JSON values of every shape that it has been given. */
export class JsonShape {
  /** Every value, with objects and lists as `NESTED`. It gives the type unless there are items or fields. */
  readonly #values = new ScalarMix();
  #items: JsonShape | undefined;
  #fields: Map<string, JsonShape> | undefined;
  #isPlain = false;
  readonly #isRoot: boolean;
  readonly #budget: { fields: number };

  constructor(budget?: { fields: number }) {
    this.#isRoot = budget === undefined;
    this.#budget = budget ?? { fields: MAX_TOTAL_FIELDS };
  }

  /** The fields in the order they were first seen, or `undefined` if the values are not objects or have too many. */
  get fields(): ReadonlyMap<string, JsonShape> | undefined {
    return this.#fields;
  }

  add(shape: ValueShape): void {
    if (shape === NULL) return;
    this.#values.add(typeof shape === "number" ? shape : shape.roundsInJson ? NESTED_INEXACT : NESTED);
    if (this.#isPlain) return;
    if (typeof shape === "number" || (shape.isList ? this.#fields : this.#items)) this.#dropStructure();
    else if (shape.isList) this.#addItems(shape);
    else this.#addFields(shape);
  }

  /** As DuckDB spells it. */
  type(context: TypeContext): string {
    if (this.#items) return `${this.#items.type(context)}[]`;
    const { path, asJson, report } = context;
    const fields = [...(this.#fields ?? [])];
    if (areStructFields(fields.map(([name]) => name))) {
      const members = fields.map(([name, shape]) => {
        return `${quoteName(name)} ${shape.type({ ...context, path: [...path, name] })}`;
      });
      return `STRUCT(${members.join(", ")})`;
    }
    const { sql, caveats } = this.#values.type({ empty: "VARCHAR", asJson: isReadAsJson(asJson, path) });
    for (const caveat of caveats) report(caveat, path);
    return sql;
  }

  /** Whether some of its numbers lose digits if they pass through DuckDB's JSON on their way to the column. */
  get roundsInJson(): boolean {
    return this.#values.type({ empty: "", asJson: true, untyped: true }).caveats.includes("rounded");
  }

  #addItems(list: NestedShape): void {
    this.#items ??= new JsonShape(this.#budget);
    for (const [, item] of list.members()) this.#items.add(item);
  }

  #addFields(object: NestedShape): void {
    this.#fields ??= new Map();
    for (const [name, value] of inJavaScriptOrder(object.members())) {
      let shape = this.#fields.get(name);
      if (!shape) {
        // With this many names, the names must be data, such as ids. They would make a type that grows with the topic.
        const full = this.#isRoot
          ? this.#fields.size >= MAX_COLUMNS
          : this.#fields.size >= MAX_NESTED_FIELDS || this.#budget.fields-- <= 0;
        if (full) {
          this.#dropStructure();
          return;
        }
        shape = new JsonShape(this.#budget);
        this.#fields.set(name, shape);
      }
      shape.add(value);
    }
  }

  #dropStructure(): void {
    this.#isPlain = true;
    this.#items = undefined;
    this.#fields = undefined;
  }
}

export function isReadAsJson(asJson: ReadonlySet<string> | undefined, path: readonly string[]): boolean {
  return asJson?.has(path.at(-1)?.toLowerCase() ?? "") ?? false;
}

/** Columns are in the order of a parsed object's keys, in which names such as 2024 come first. */
function inJavaScriptOrder(members: [string, ValueShape][]): [string, ValueShape][] {
  const rank = (name: string): number => Math.min(INDEX.test(name) ? Number(name) : Infinity, 2 ** 32 - 1);
  return members.some(([name]) => INDEX.test(name)) ? members.sort(([a], [b]) => rank(a) - rank(b)) : members;
}

/** Whether a struct can have these fields. DuckDB ignores their case, and its binding loses `__proto__`. */
function areStructFields(names: readonly string[]): boolean {
  const distinct = new Set(names.map((name) => name.toLowerCase()));
  return distinct.size > 0 && distinct.size === names.length && names.every(isPlainName);
}

export function isPlainName(name: string): boolean {
  return name !== "" && name !== "__proto__" && !name.includes("\0");
}
