import { type MessageId, parseMessageId } from "@pulsekit/messageid";
import { timeFromText } from "@pulsekit/support";
import { UsageError } from "./failure.ts";

/** Reads the value of a flag that names a place in a topic, such as `--from` or `--to`. */
export function parsePlace(flag: string, text: string): "earliest" | "latest" | Date | MessageId {
  if (text === "earliest" || text === "latest") return text;
  try {
    return timeFromText(text) ?? parseMessageId(text);
  } catch {
    throw new UsageError(
      `${flag} must be earliest, latest, a message id, a time such as 2026-01-31T09:00:00Z, or a time ago such as 90s, 1h or 2d`,
    );
  }
}
