import { enums, messages } from "../generated/layouts.ts";

/** One field of a message in proto/. */
export interface Field {
  readonly number: number;
  readonly name: string;
  /** The name of a scalar type, an enum or a message. */
  readonly type: string;
  readonly label: "required" | "optional" | "repeated";
}

/** The fields of one protobuf message, as protobufjs parsed them when the package was built. */
export interface Layout {
  /** By rising number, which is the order in which they are written. */
  readonly fields: readonly Field[];
  readonly byNumber: ReadonlyMap<number, Field>;
}

export type Fields = Record<string, unknown>;

/** protobuf's usual limit on messages within messages. */
export const MAX_DEPTH = 100;

const layouts = new Map<string, Layout>();

export function layoutOf(message: string): Layout {
  let layout = layouts.get(message);
  if (!layout) {
    const fields = JSON.parse(messages[message] as string) as Field[];
    layout = { fields, byNumber: new Map(fields.map((field) => [field.number, field])) };
    layouts.set(message, layout);
  }
  return layout;
}

export function isMessage(type: string): boolean {
  return type in messages;
}

/** The name of an enum's value, or `undefined` if this version does not define the value. */
export function enumName(type: string, value: number): string | undefined {
  const values = enums[type] ?? {};
  return Object.keys(values).find((name) => values[name] === value);
}

export function enumValue(type: string, name: string): number | undefined {
  return enums[type]?.[name];
}
