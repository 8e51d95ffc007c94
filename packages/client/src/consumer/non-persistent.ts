// On a non-persistent topic, the broker drops what it cannot hand to a consumer. So joining and leaving a subscription
// both need care.
import { noop } from "@pulsekit/support";
import type { Partition } from "../receiving/partition.ts";

/**
 * Resolves once the broker has read the first permits. The answer to any later request proves that, because the broker
 * reads a connection in order.
 */
export async function confirmPermits({ topic, link }: Partition, signal: AbortSignal | undefined): Promise<void> {
  if (topic.persistent || !link.channel) return;
  const { connection, id: consumerId } = link.channel;
  await connection
    .request({ type: "consumerStats", consumerId }, `describe a consumer of ${topic.fullName}`, signal)
    .catch(noop);
}

/**
 * Asks the broker to close the consumer, while the client keeps listening. Resolves once every message sent to the
 * consumer has arrived.
 */
export async function leaveSubscription({ topic, link }: Partition): Promise<void> {
  if (topic.persistent || !link.channel) return;
  const { connection, id: consumerId } = link.channel;
  const close = (): Promise<unknown> =>
    connection.request({ type: "closeConsumer", consumerId }, `close a consumer of ${topic.fullName}`);
  // Close twice: another broker thread may just have chosen this consumer, and its message can follow the first answer.
  await close().then(close).catch(noop);
}
