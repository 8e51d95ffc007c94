import { type DeadLetterConsumer, isPulsekitError, PulsekitError, type StoredMessage } from "@pulsekit/contracts";
import { compareEntries, compareMessageIds, type MessageId } from "@pulsekit/messageid";
import { retrying, systemClock, withDeadline } from "@pulsekit/support";
import type { Query } from "./query.ts";
import { isTaken } from "./subscriptions.ts";

const MAX_GROUP_MESSAGES = 1000;
const MAX_GROUP_BYTES = 4 * 1024 * 1024;
const RECEIVER_QUEUE_BYTES = 8 * 1024 * 1024;
const MAX_SILENCES = 10;
const PAUSES = { clock: systemClock, minReconnectDelayMs: 20, maxReconnectDelayMs: 500 };
const NAME_IS_PROBED = /NonDurable subscription with the same name/;

/**
 * Subscribes to the cursor, which is the subscription that tracks removed letters, and creates it if it is missing. The
 * consumer is exclusive, because only that type gets all letters in order, and the broker counts no redeliveries for
 * it. If another consumer has the subscription, this waits for up to `busyTimeoutMs`.
 */
export async function openCursor(
  query: Query,
  topics: readonly string[],
  { ackUnreadable }: { readonly ackUnreadable: boolean },
): Promise<DeadLetterConsumer> {
  const { client, cursor, busyTimeoutMs, signal } = query;
  const subscribe = (): Promise<DeadLetterConsumer> =>
    client.subscribe({
      topic: topics,
      subscription: cursor,
      type: "exclusive",
      from: "earliest",
      createTopic: false,
      receiverQueueBytes: RECEIVER_QUEUE_BYTES,
      decryption: { onFailure: "consume" },
      ackUnreadable,
      signal,
    });
  const isBusy = (error: unknown): boolean =>
    isTaken(error) || (isPulsekitError(error, "NOT_ALLOWED") && NAME_IS_PROBED.test(error.message));
  try {
    return await retrying({ ...PAUSES, operationTimeoutMs: busyTimeoutMs }, signal, subscribe, isBusy);
  } catch (cause) {
    if (!isBusy(cause)) throw cause;
    throw new PulsekitError(
      "CONSUMER_BUSY",
      `Another consumer still has the subscription ${cursor} of ${topics.join(", ")} after ${busyTimeoutMs} ms. Try again when it has ended`,
      { cause, retriable: true },
    );
  }
}

/**
 * Yields the messages that were waiting at the start, each once. A message that is dead-lettered again during a replay
 * is left for the next replay.
 */
export async function* waitingMessages(
  consumer: DeadLetterConsumer,
  { subscriptions, cursor, waitMs, warn, signal }: Query,
): AsyncGenerator<StoredMessage[], void, undefined> {
  const lastIds = await consumer.lastMessageIds({ signal });
  const unfinished = new Map<string | undefined, { readonly last: MessageId; seen?: MessageId }>(
    lastIds.filter(({ entryId }) => entryId >= 0n).map((last) => [last.topic, { last }]),
  );
  const isWaiting = ({ id, encryption }: StoredMessage): boolean => {
    const partition = unfinished.get(id.topic);
    // After a reconnect, the broker redelivers every unacknowledged message.
    if (!partition || (partition.seen && compareMessageIds(id, partition.seen) <= 0)) return false;
    partition.seen = id;
    const order = compareEntries(id, partition.last);
    // An encrypted batch comes as one message.
    const endsEntry = encryption !== undefined || id.batchIndex >= partition.last.batchIndex;
    if (order > 0 || (order === 0 && endsEntry)) unfinished.delete(id.topic);
    return order <= 0;
  };
  const isBrokerBehind = async (): Promise<boolean> => {
    for (const { last } of unfinished.values()) if (await subscriptions.isBehind(last, cursor, signal)) return true;
    return false;
  };
  for (let silences = 0; unfinished.size > 0; ) {
    signal?.throwIfAborted();
    const arrived: StoredMessage[] = [];
    let bytes = 0;
    for (let next = await receiveUnlessSilent(consumer, waitMs, signal); next; next = consumer.tryReceive()) {
      arrived.push(next);
      bytes += next.data.length;
      if (arrived.length >= MAX_GROUP_MESSAGES || bytes >= MAX_GROUP_BYTES) break;
    }
    silences = arrived.length === 0 ? silences + 1 : 0;
    if (silences === 0) yield arrived.filter(isWaiting);
    // Old letters are read from the bookies' disks, which can take longer than `waitMs`.
    else if (!(await isBrokerBehind())) return;
    else if (silences >= MAX_SILENCES) {
      const topics = [...unfinished.keys()].join(", ");
      return warn(
        new PulsekitError(
          "TIMEOUT",
          `The broker has stopped short of the end of ${topics}, so letters may be left out`,
        ),
      );
    }
  }
}

/**
 * Receives a message, or returns `undefined` after `waitMs` of silence. The protocol does not tell a consumer that its
 * backlog is empty, so if the last letter has been removed, nothing arrives.
 */
async function receiveUnlessSilent(
  consumer: DeadLetterConsumer,
  waitMs: number,
  signal: AbortSignal | undefined,
): Promise<StoredMessage | undefined> {
  const silence = Symbol("silence");
  const limit = { clock: systemClock, timeoutMs: waitMs, timedOut: () => silence, signal };
  try {
    return await withDeadline(limit, (stop) => consumer.receive({ signal: stop }));
  } catch (error) {
    if (error !== silence) throw error;
  }
  // Make a round trip. Its answer arrives after any message that is already on its way, and it fails if the broker was
  // silent because it is unreachable.
  await consumer.lastMessageIds({ signal });
  return consumer.tryReceive();
}
