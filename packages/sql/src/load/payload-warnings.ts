import { VALUE } from "../column-names.ts";
import { quoteName } from "../quote.ts";
import type { QueryWarning } from "../types.ts";
import type { Caveat } from "./payloads/scalar-mix.ts";
import { type ExampleRow, MAX_EXAMPLES, type ShapeRows } from "./payloads.ts";

const MAX_EXAMPLE_LENGTH = 500;
const MAX_PATH_LENGTH = 100;

type Path = readonly string[];
/** Turns a row's note into the text of its example in a warning. */
type Words = (note: string | null) => string;

/** Warns of rows that are kept with some or all columns NULL. `payload` names the column that has the raw payload. */
export function undecodable(
  topic: string,
  shapes: readonly ShapeRows[],
  words: Words = (note) => note ?? "",
  payload?: string,
): QueryWarning[] {
  if (shapes.length === 0) return [];
  const kept = payload === undefined ? "" : `, and its payload in ${payload}`;
  const message = `${messages(shapes)} on ${topic} did not decode. Such a row is kept, with NULL for what could not be read${kept}:${examples(shapes, words)}`;
  return [{ code: "UNDECODABLE_MESSAGES", topic, message }];
}

/** Warns of payloads that are not JSON objects, on a topic where other payloads are. */
export function notObjects(topic: string, shapes: readonly ShapeRows[]): QueryWarning[] {
  if (shapes.length === 0) return [];
  const message = `${topic} holds JSON objects, and ${messages(shapes)} of another kind, first at ${firstRows(shapes)[0]?.id}. Such a row has NULL fields, and its payload in ${VALUE}.`;
  return [{ code: "UNDECODABLE_MESSAGES", topic, message }];
}

export function undeclaredFields(
  topic: string,
  shapes: readonly ShapeRows[],
  words: Words,
  payload: string,
): QueryWarning[] {
  if (shapes.length === 0) return [];
  const message = `${topic} has ${messages(shapes)} with fields that its schema lacks. They have no columns, but are in ${payload}, as in ${payload}->>'name':${examples(shapes, words)}`;
  return [{ code: "HIDDEN_FIELDS", topic, message }];
}

export function droppedFields(
  topic: string,
  shapes: readonly ShapeRows[],
  paths: readonly Path[],
  payload: string,
): QueryWarning[] {
  if (shapes.length === 0) return [];
  const message = `${topic} has ${messages(shapes)} with fields that its latest schema has dropped: ${listed(paths)}. Name such a field to get it, or see ${payload}.`;
  return [{ code: "HIDDEN_FIELDS", topic, message }];
}

/** Collects the columns of a query whose types round their values or compare them as text. */
export class Caveats {
  readonly #paths = new Map<Caveat, Map<string, Path>>();

  readonly report = (caveat: Caveat, path: Path): void => {
    this.#paths.set(caveat, (this.#paths.get(caveat) ?? new Map<string, Path>()).set(JSON.stringify(path), path));
  };

  warnings(topic: string, payload: string): QueryWarning[] {
    return Array.from(this.#paths, ([caveat, found]) => {
      const paths = [...found.values()];
      const [names, first] = [listed(paths), listed(paths.slice(0, 1))];
      if (caveat === "rounded") {
        const message = `Some numbers in ${names} of ${topic} have more digits than the column keeps, and are rounded. ${payload} has every digit.`;
        return { code: "ROUNDED_NUMBERS", topic, message };
      }
      if (caveat === "rounded-times") {
        const message = `Some times in ${names} of ${topic} have nanoseconds, and are cut to microseconds. ${payload} has every digit.`;
        return { code: "ROUNDED_NUMBERS", topic, message };
      }
      const message =
        caveat === "numbers-as-text"
          ? `The numbers in ${names} of ${topic} are held as text, so 9 sorts after 100. To compare them as numbers, write try_cast(${first} AS DOUBLE). ${payload} has them as they were written.`
          : `The values in ${names} of ${topic} are held as JSON, which compares as text, quotes included. Take a value out with ${first}->>'$', and cast it. ${payload} has them as they were written.`;
      return { code: "MIXED_TYPES", topic, message };
    });
  }
}

function listed(paths: readonly Path[]): string {
  const spell = (name: string): string => (/^[a-z_]\w*$/i.test(name) ? name : quoteName(name));
  const names = paths.slice(0, MAX_EXAMPLES).map((path) => path.map(spell).join(".").slice(0, MAX_PATH_LENGTH));
  return names.join(", ") + (paths.length > names.length ? ` and ${paths.length - names.length} more` : "");
}

function examples(shapes: readonly ShapeRows[], words: Words): string {
  const lines = firstRows(shapes).map(({ id, key, note }) => {
    const keyed = key === undefined ? "" : ` with key ${JSON.stringify(key)}`;
    return `\n  ${id}${keyed}: ${words(note)}`.slice(0, MAX_EXAMPLE_LENGTH);
  });
  return lines.join("");
}

function firstRows(shapes: readonly ShapeRows[]): ExampleRow[] {
  return shapes
    .flatMap(({ first }) => first)
    .sort((a, b) => a.position - b.position)
    .slice(0, MAX_EXAMPLES);
}

function messages(shapes: readonly ShapeRows[]): string {
  const count = shapes.reduce((sum, shape) => sum + shape.count, 0);
  return count === 1 ? "1 message" : `${count} messages`;
}
