import type { DeadLetterClient } from "@pulsekit/contracts";
import { noop, readOptions } from "@pulsekit/support";
import type { DeadLetter } from "./letter.ts";
import { type DeadLetterQuery, readQuery } from "./query.ts";
import { mayHaveLetters } from "./stored.ts";
import { takeLetters } from "./take.ts";

/** The options of `discardDeadLetters`. */
export interface DiscardOptions extends DeadLetterQuery {
  /** Must be true if there is no filter, to confirm that every letter is to be discarded. Default false. */
  readonly all?: boolean | undefined;
  /** Reports what would be discarded, and changes nothing. Default false. */
  readonly dryRun?: boolean | undefined;
  /** Called for each letter after it has been removed. Default: none. */
  readonly onDiscarded?: ((letter: DeadLetter) => void) | undefined;
}

/** Permanently removes the dead letters that the options select, and returns their number. Other letters stay. */
export async function discardDeadLetters(client: DeadLetterClient, options: DiscardOptions): Promise<number> {
  const { query, dryRun, onDiscarded } = readOptions("discardDeadLetters", options, (reader) => {
    const checked = readQuery(client, reader);
    if (!reader.boolean("all", false) && !checked.filter)
      throw reader.invalid("filter", "must pick the letters. To discard every one, set `all`");
    return {
      query: checked,
      dryRun: reader.boolean("dryRun", false),
      onDiscarded: reader.callback("onDiscarded") ?? noop,
    };
  });
  if (!(await mayHaveLetters(query))) return 0;
  let discarded = 0;
  for await (const { letters, remove } of takeLetters(query, dryRun)) {
    const outcomes = await Promise.allSettled(letters.map((stored) => remove(stored).then(() => stored.letter)));
    for (const outcome of outcomes) if (outcome.status === "fulfilled") onDiscarded(outcome.value);
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
    discarded += letters.length;
  }
  return discarded;
}
