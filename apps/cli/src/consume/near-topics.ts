import type { Client } from "@pulsekit/client";
import { isPulsekitError, PulsekitError, parseTopicName } from "@pulsekit/contracts";
import { withNearName } from "@pulsekit/support";

const LISTING_TIMEOUT_MS = 5000;

/** Adds to `message` the similar topic names in the namespace. Adds none if the role may not list topics. */
export async function withNearTopics(client: Client, topic: string, message: string): Promise<string> {
  const { namespace, localName, scalable } = parseTopicName(topic);
  const signal = AbortSignal.timeout(LISTING_TIMEOUT_MS);
  const names = await client.listTopics(namespace, { scalable, signal }).catch(() => []);
  // Suggest only topics of the same kind, scalable or classic. The others would not be found under this name's scheme.
  const alike = names.map((name) => parseTopicName(name)).filter((name) => name.scalable === scalable);
  const others = alike.map((name) => name.localName).filter((name) => name !== localName);
  return withNearName(message.replace(/\.$/, ""), localName, others);
}

/** If `work` fails because the topic does not exist, adds similar topic names to the error. */
export function namingNearTopics<T>(client: Client, topic: string, work: Promise<T>): Promise<T> {
  return work.catch(async (cause: unknown) => {
    if (!isPulsekitError(cause, "TOPIC_NOT_FOUND")) throw cause;
    throw new PulsekitError(cause.code, await withNearTopics(client, topic, cause.message), { cause });
  });
}

/** True only if the broker says that the topic does not exist. Any other error is left for the next read to report. */
export async function isMissing(client: Client, topic: string, signal: AbortSignal): Promise<boolean> {
  if (!parseTopicName(topic).persistent) return false;
  return client.getPartitions(topic, { createTopic: false, signal }).then(
    () => false,
    (error: unknown) => isPulsekitError(error, "TOPIC_NOT_FOUND"),
  );
}
