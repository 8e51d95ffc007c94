import type { Client, Consumer } from "@pulsekit/client";
import { type Message, PulsekitError, parseTopicName } from "@pulsekit/contracts";
import { compareEntries, compareMessageIds } from "@pulsekit/messageid";
import { systemClock, withDeadline } from "@pulsekit/support";
import type { ConnectionFlags } from "../connection/flags.ts";
import { takeArrived } from "../consume/take-arrived.ts";

export interface LetterFlags extends ConnectionFlags {
  readonly subscription?: string;
  readonly count?: number;
  readonly cursor: string;
  /** Whether `cursor` is the default, which takes the subscription prefix. */
  readonly isDefaultCursor: boolean;
  readonly wait: number;
}

export interface LetterBatch {
  readonly letters: readonly Message[];
  /** Acks a letter, so that it is not listed or replayed again. */
  readonly remove: (letter: Message) => Promise<void>;
}

/** The letters that were there at the start. One that dies again during a replay is left for the next. */
export async function* waitingLetters(
  client: Client,
  topic: string,
  flags: LetterFlags,
  signal: AbortSignal,
): AsyncGenerator<LetterBatch> {
  const topics = flags.subscription === undefined ? topic : await findTopics(client, topic, flags.subscription, signal);
  const consumer = await client.subscribe({
    topic: topics,
    subscription: flags.isDefaultCursor ? client.subscriptionName(flags.cursor) : flags.cursor,
    from: "earliest",
    createTopic: false,
    signal,
  });
  const lastIds = await consumer.lastMessageIds({ signal });
  const unfinished = new Map(lastIds.filter(({ entryId }) => entryId >= 0n).map((id) => [id.topic, id]));
  const isWaiting = ({ id }: Message): boolean => {
    const last = unfinished.get(id.topic);
    if (last === undefined) return false;
    if (compareMessageIds(id, last) >= 0) unfinished.delete(id.topic);
    return compareEntries(id, last) <= 0;
  };
  for (let left = flags.count ?? Number.POSITIVE_INFINITY; left > 0 && unfinished.size > 0; ) {
    const arrived = await takeUnlessSilent(consumer, left, flags.wait, signal);
    if (arrived === undefined) return;
    const letters = arrived.filter(isWaiting);
    left -= letters.length;
    yield { letters, remove: (letter) => consumer.ackAndWait(letter) };
  }
}

/** The protocol does not tell a consumer that its backlog is empty: if the last letter has been replayed, nothing comes. */
async function takeUnlessSilent(
  consumer: Consumer,
  most: number,
  waitMs: number,
  signal: AbortSignal,
): Promise<Message[] | undefined> {
  const silence = Symbol("silence");
  const limit = { clock: systemClock, timeoutMs: waitMs, timedOut: () => silence, signal };
  for (;;) {
    try {
      return await withDeadline(limit, (stop) => takeArrived(consumer, most, stop));
    } catch (error) {
      if (error !== silence) throw error;
    }
    // The answer queues behind whatever is on its way, and fails if the silence is that of a lost broker.
    await consumer.lastMessageIds({ signal });
    if (consumer.stats().queuedMessages === 0) return undefined;
  }
}

/** Clients name one dead-letter topic for the whole topic, or one for each partition. */
async function findTopics(client: Client, topic: string, subscription: string, signal: AbortSignal): Promise<string[]> {
  const { namespace, parent } = parseTopicName(topic);
  const suffix = `-${subscription}-DLQ`;
  const all = (await client.listTopics(namespace, { signal })).filter((name) => name.endsWith("-DLQ"));
  const found = all.filter(
    (name) => name.endsWith(suffix) && name.slice(0, -suffix.length).replace(/-partition-\d+$/, "") === parent,
  );
  if (found.length > 0) return found;
  const others =
    all.length === 0
      ? ""
      : ` Those in ${namespace}: ${all
          .slice(0, 10)
          .map((name) => parseTopicName(name).localName)
          .join(", ")}`;
  throw new PulsekitError(
    "TOPIC_NOT_FOUND",
    `Subscription ${subscription} of ${topic} has no dead-letter topic. One is made with its first letter.${others}`,
  );
}
