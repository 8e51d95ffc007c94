import { AdminError } from "../error.ts";

const MAX_LISTED = 20;

/** One thing that is wrong with a set-up. */
export interface Mistake {
  /** The line number, counted from 1. `undefined` if the set-up was not read from text. */
  readonly line: number | undefined;
  readonly message: string;
}

/** A set-up that is not valid. Its code is `INVALID_OPTION`, and nothing was sent to the broker. */
export class SetupError extends AdminError {
  /** Every mistake, in the order of their lines. The error's message lists the first 20. */
  readonly mistakes: readonly Mistake[];

  constructor(source: string | undefined, mistakes: readonly Mistake[]) {
    const sorted = mistakes.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0));
    super("INVALID_OPTION", listMistakes(source, sorted));
    this.mistakes = sorted;
  }
}

/** One mistake per line, each after `file:line:`, which editors and terminals turn into a link. */
export function listMistakes(source: string | undefined, mistakes: readonly Mistake[]): string {
  const lines = mistakes.slice(0, MAX_LISTED).map(({ line, message }) => {
    const place = [source, line].filter((part) => part !== undefined).join(":");
    return place === "" ? message : `${place}: ${message}`;
  });
  if (mistakes.length > MAX_LISTED) lines.push(`and ${mistakes.length - MAX_LISTED} more`);
  return lines.join("\n");
}
