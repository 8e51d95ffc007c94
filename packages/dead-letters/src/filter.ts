import { describeError } from "@pulsekit/contracts";
import {
  compareEntries,
  createMessageId,
  type MessageId,
  type MessageIdAdv,
  parseMessageId,
} from "@pulsekit/messageid";
import type { OptionReader } from "@pulsekit/support";
import type { DeadLetter } from "./letter.ts";

/** Selects dead letters. A letter must match every field that is given. */
export interface DeadLetterFilter {
  /**
   * Matches a letter if its own id, or the id of the original message, is in this list. An id without a batch index
   * matches its whole batch.
   */
  readonly ids?: readonly (string | MessageIdAdv)[] | undefined;
  /** Matches a letter whose key is in this list. Give a binary key as base64. */
  readonly keys?: readonly string[] | undefined;
  /** Matches a letter that has all of these properties, with exactly these values. */
  readonly properties?: Readonly<Record<string, string>> | undefined;
  /** Matches a letter whose reason contains this text. `null` matches the letters that have no reason. */
  readonly reason?: string | null | undefined;
  /** Matches a letter for which this function returns true. It may be called more than once for the same letter. */
  readonly where?: ((letter: DeadLetter) => boolean) | undefined;
}

export type LetterTest = (letter: DeadLetter) => boolean;

/** Returns `undefined` if the filter has no conditions. An empty list of ids or keys matches no letter. */
export function readFilter(options: OptionReader<DeadLetterFilter>): LetterTest | undefined {
  const ids = readIds(options);
  const isTexts = (list: unknown): boolean => Array.isArray(list) && list.every((key) => typeof key === "string");
  const keys = options.checked("keys", "a list of strings", isTexts);
  const properties = Object.entries(options.properties("properties") ?? {});
  // An empty string is refused. Every reason contains it, so an unset variable would select every letter with a reason.
  const reason = options.raw("reason") === null ? null : options.text("reason");

  const tests: LetterTest[] = properties.map(
    ([name, value]) =>
      ({ message }) =>
        message.properties[name] === value,
  );
  if (ids) tests.push((letter) => idsOf(letter).some((own) => ids.some((given) => names(given, own))));
  if (keys) tests.push(({ message: { key } }) => key !== undefined && keys.includes(key));
  if (reason === null) tests.push((letter) => letter.reason === undefined);
  else if (reason !== undefined) tests.push((letter) => letter.reason?.includes(reason) ?? false);
  const where = options.callback("where");
  if (where) tests.push(where);
  return tests.length === 0 ? undefined : (letter) => tests.every((test) => test(letter));
}

function readIds(options: OptionReader<DeadLetterFilter>): MessageId[] | undefined {
  const given = options.checked("ids", "a list of message ids", Array.isArray);
  try {
    return given?.map((id) => (typeof id === "string" ? parseMessageId(id) : createMessageId(id)));
  } catch (error) {
    throw options.invalid("ids", `must be message ids. ${describeError(error)}`);
  }
}

/** The letter's own id and the original message's id. A chunked message also matches by the id of its first chunk. */
function idsOf({ message, originId }: DeadLetter): MessageId[] {
  const ids = [message.id];
  try {
    if (originId !== undefined) ids.push(parseMessageId(originId));
  } catch {
    // Some clients write the id in a format of their own. A filter on `properties` can still select such a letter.
  }
  return ids.flatMap((id) => (id.firstChunkMessageId ? [id, id.firstChunkMessageId] : [id]));
}

/**
 * Whether `given` refers to `own`. Id formats differ in which parts they omit, so a partition is compared only if both
 * ids have one, and a batch index only if `given` has one.
 */
function names(given: MessageId, own: MessageId): boolean {
  return (
    compareEntries(given, own) === 0 &&
    (given.partition < 0 || own.partition < 0 || given.partition === own.partition) &&
    (given.batchIndex < 0 || given.batchIndex === Math.max(0, own.batchIndex))
  );
}
