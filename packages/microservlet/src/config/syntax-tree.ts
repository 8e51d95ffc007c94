export const MAX_DEPTH = 64;

interface Placed {
  readonly line: number;
}

/** Keeps its text, so that `version = 1.0` is not the number 1 to a reader that wants a string. */
export interface Scalar extends Placed {
  readonly kind: "scalar";
  readonly text: string;
  /** Written without quotes, so it may stand for a number, a boolean or null. */
  readonly bare: boolean;
}

export interface Reference extends Placed {
  readonly kind: "reference";
  readonly path: string;
  readonly optional: boolean;
}

/** Text and references, written one after another. */
export interface Joined extends Placed {
  readonly kind: "joined";
  readonly parts: readonly (Scalar | Reference)[];
}

export interface WrittenBlock extends Placed {
  readonly kind: "block";
  /** Every value given to each key. Later ones win, but blocks merge, and an unset `${?NAME}` counts for nothing. */
  readonly fields: Map<string, Written[]>;
}

/** A value as the file has it. */
export type Written =
  Scalar | Reference | Joined | WrittenBlock | (Placed & { readonly kind: "list"; readonly items: readonly Written[] });

export interface ValueBlock extends Placed {
  readonly kind: "block";
  readonly fields: ReadonlyMap<string, Value>;
}

/** A value with its references filled in and its repeated keys merged. */
export type Value = Scalar | ValueBlock | (Placed & { readonly kind: "list"; readonly items: readonly Value[] });

const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$/;
const WHOLE_NUMBER = /^-?\d+$/;
const WORDS = new Map([
  ["true", true],
  ["false", false],
  ["null", null],
]);

export function toPlain(value: Value): unknown {
  if (value.kind === "block") return toPlainObject(value);
  if (value.kind === "list") return value.items.map(toPlain);
  const { text, bare } = value;
  if (!bare) return text;
  if (WORDS.has(text)) return WORDS.get(text);
  // A long run of digits is an id, which a number would round.
  const isExact = NUMBER.test(text) && (!WHOLE_NUMBER.test(text) || Number.isSafeInteger(Number(text)));
  return isExact ? Number(text) : text;
}

export function toPlainObject({ fields }: ValueBlock): Record<string, unknown> {
  return Object.fromEntries([...fields].map(([key, field]) => [key, toPlain(field)]));
}
