// Errors for what cannot work on a scalable topic. docs/reference/scalable-topics.md lists the same cases.
import { type PulsekitError, parseTopicName, type TopicName } from "@pulsekit/contracts";
import { clientError } from "../errors.ts";

/** `what` names a call or an option, and `instead` is a sentence that says what to do. */
export function notOnScalable({ parent }: TopicName, what: string, instead: string): PulsekitError {
  return clientError("UNSUPPORTED", `${parent} is a scalable topic, on which ${what} cannot work. ${instead}`);
}

/**
 * Parses the topic of a producer or consumer. A segment name is refused: sending straight to a segment would bypass the
 * routing by key.
 */
export function parseWholeTopicName(name: string): TopicName {
  const topic = parseTopicName(name);
  if (topic.scalable && topic.partition >= 0)
    throw clientError("INVALID_TOPIC_NAME", `${name} is a segment, which only a reader takes. Use ${topic.parent}`);
  return topic;
}
