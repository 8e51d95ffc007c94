import { isPulsekitError, parseTopicName } from "@pulsekit/contracts";
import { describePartition } from "@pulsekit/scan";
import type { Doubt } from "../rows.ts";

export function topicGone(topic: string): Doubt {
  return {
    reason: "topic-gone",
    explanation: `${describePartition(topic)} is gone. By default Pulsar deletes a topic that has no client and no subscription, so give it a retention policy or a compaction threshold`,
  };
}

export function notRetained(topic: string): Doubt {
  return {
    reason: "trimmed",
    explanation: `Retention has trimmed ${describePartition(topic)} past the last message that was applied, so a delete may have been missed`,
  };
}

export function madeAnew(topic: string): Doubt {
  const parts = parseTopicName(topic).scalable ? "segments" : "partitions";
  return { reason: "log-replaced", explanation: `${topic} was made anew, with other ${parts}` };
}

export function segmentsLost(topic: string, [first, ...others]: readonly number[]): Doubt {
  const more = others.length > 0 ? ` and ${others.length} more` : "";
  return {
    reason: "trimmed",
    explanation: `Pulsar has deleted segment ${first}${more} of ${topic} before the table had read to the end, so changes may have been missed`,
  };
}

export function deletesLost(segment: string): Doubt {
  return {
    reason: "trimmed",
    explanation: `Retention has removed the first messages of ${describePartition(segment)}, so the delete of a key from an earlier segment may have been missed`,
  };
}

/**
 * Turns an error that shows that the topic is gone or was replaced into a `Doubt`. Throws any other error, such as an
 * outage.
 */
export function doubtOrThrow(topic: string, error: unknown): Doubt {
  if (isPulsekitError(error, "TOPIC_NOT_FOUND")) return topicGone(topic);
  if (isPulsekitError(error, "LOG_REPLACED")) return { reason: "log-replaced", explanation: error.message };
  throw error;
}
