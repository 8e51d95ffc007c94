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

/** Which letters to pick. A letter must pass every member that is given. */
export interface DeadLetterFilter {
  /** Any of these: the letter's own id or its origin's. An id without a batch index stands for its whole batch. */
  readonly ids?: readonly (string | MessageIdAdv)[] | undefined;
  /** Any of these. A binary key is given as base64. */
  readonly keys?: readonly string[] | undefined;
  /** All of these, with exactly these values. */
  readonly properties?: Readonly<Record<string, string>> | undefined;
  /** Text that the reason contains. `null` picks the letters that have no reason. */
  readonly reason?: string | null | undefined;
  /** A test of your own. It may be asked about a letter more than once. */
  readonly where?: ((letter: DeadLetter) => boolean) | undefined;
}

export type LetterTest = (letter: DeadLetter) => boolean;

/** Gives `undefined` for a filter that asks for nothing. An empty list picks no letter. */
export function readFilter(options: OptionReader<DeadLetterFilter>): LetterTest | undefined {
  const ids = readIds(options);
  const isTexts = (list: unknown): boolean => Array.isArray(list) && list.every((key) => typeof key === "string");
  const keys = options.checked("keys", "a list of strings", isTexts);
  const properties = Object.entries(options.properties("properties") ?? {});
  // Every reason contains the empty text, so an unset variable would pick them all.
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

/** The letter's own id and its origin's. A chunked message also goes by its first chunk. */
function idsOf({ message, originId }: DeadLetter): MessageId[] {
  const ids = [message.id];
  try {
    if (originId !== undefined) ids.push(parseMessageId(originId));
  } catch {
    // Some clients write their own spelling there. `properties` can still pick such a letter.
  }
  return ids.flatMap((id) => (id.firstChunkMessageId ? [id, id.firstChunkMessageId] : [id]));
}

/** Spellings differ in what they leave out, so only what both ids have is compared. */
function names(given: MessageId, own: MessageId): boolean {
  return (
    compareEntries(given, own) === 0 &&
    (given.partition < 0 || own.partition < 0 || given.partition === own.partition) &&
    (given.batchIndex < 0 || given.batchIndex === Math.max(0, own.batchIndex))
  );
}
