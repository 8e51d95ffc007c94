import { type MessageId, parseMessageId } from "@pulsekit/messageid";
import { timeFromText } from "@pulsekit/support";
import { badInput } from "../call.ts";

const TIME_WITHOUT_OFFSET = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)$/;

/** Parses a position in a topic, as a user types it. A time without an offset is in UTC, like the page's times. */
export function parsePlace(typed: string): "earliest" | "latest" | Date | MessageId {
  const text = typed.trim();
  if (text === "earliest" || text === "latest") return text;
  const time = timeFromText(text.replace(TIME_WITHOUT_OFFSET, "$1T$2Z").replace(/^(\S{10}) (?=\d)/, "$1T"));
  if (time) return time;
  try {
    return parseMessageId(text);
  } catch {
    const forms = "earliest, a span such as 15m or 2h, a time in UTC such as 2027-03-02 14:30, or a message id";
    throw badInput(`${JSON.stringify(text.slice(0, 100))} is not a place in a topic. Write ${forms}.`);
  }
}
