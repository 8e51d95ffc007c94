import { isPulsekitError } from "@pulsekit/contracts";
import type { Doubt } from "../rows.ts";

export function topicGone(topic: string): Doubt {
  return {
    reason: "topic-gone",
    explanation: `${topic} is gone. By default Pulsar deletes a topic that has no client and no subscription, so give it a retention policy or a compaction threshold`,
  };
}

export function notRetained(topic: string): Doubt {
  return {
    reason: "trimmed",
    explanation: `Retention has trimmed ${topic} past the last message that was applied, so a delete may have been missed`,
  };
}

/** An error that only says that the log cannot be proven becomes a doubt. Any other, such as an outage, is thrown. */
export function doubtOrThrow(topic: string, error: unknown): Doubt {
  if (isPulsekitError(error, "TOPIC_NOT_FOUND")) return topicGone(topic);
  if (isPulsekitError(error, "LOG_REPLACED")) return { reason: "log-replaced", explanation: error.message };
  throw error;
}
