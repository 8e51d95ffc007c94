import type { Message } from "@pulsekit/contracts";
import { isPromise, noop } from "@pulsekit/support";
import type { DeadLetterSettings } from "../options.ts";

const MAX_REASON_BYTES = 1024;
const CUT_MARK = "…";

/** The properties that say why and when a message was given up. */
export function failureProperties(
  message: Message<unknown>,
  reason: string,
  redact: DeadLetterSettings["redact"],
  time: number,
): Record<string, string> {
  const shown = redact ? redacted(() => redact(reason, message)) : reason;
  return { ...(shown !== undefined && { FAILURE_REASON: bounded(shown) }), FAILURE_TIME: new Date(time).toISOString() };
}

/** If `redact` fails, the message must still be dead-lettered, and the unredacted reason must not be stored. */
function redacted(redact: () => unknown): string | undefined {
  try {
    const result = redact();
    if (isPromise(result)) result.catch(noop);
    return typeof result === "string" || result === undefined ? result : "deadLetter.redact did not return a string";
  } catch {
    return "deadLetter.redact threw";
  }
}

function bounded(text: string): string {
  if (Buffer.byteLength(text) <= MAX_REASON_BYTES) return text;
  const room = new Uint8Array(MAX_REASON_BYTES - Buffer.byteLength(CUT_MARK));
  return text.slice(0, new TextEncoder().encodeInto(text, room).read) + CUT_MARK;
}
