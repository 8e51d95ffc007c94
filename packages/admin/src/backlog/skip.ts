import { formatMessageId, type MessageId, type MessageIdAdv } from "@pulsekit/messageid";
import { AdminError } from "../error.ts";
import { subscriptionPath, topicPath } from "../paths.ts";
import { pollUntilApplied } from "../poll.ts";
import type { Rest } from "../rest.ts";
import type { TopicStats } from "../stats.ts";
import type { StoredMessage } from "./client.ts";
import { messagesWithId, peek, type Reading } from "./read-messages.ts";
import { type Cursor, type Position, positionBody, TopicLog } from "./topic-log.ts";

const TYPES = new Map<string | undefined, "failover" | "shared" | "key-shared">([
  ["Failover", "failover"],
  ["Shared", "shared"],
  ["Key_Shared", "key-shared"],
]);

/** Acks exactly the messages with these ids, or the oldest `which` messages, and returns them. */
export async function skipMessages(
  rest: Rest,
  topic: string,
  subscription: string,
  which: number | readonly MessageIdAdv[],
  reading: Reading,
): Promise<StoredMessage[]> {
  const messages =
    typeof which === "number"
      ? await oldest(rest, topic, subscription, which, reading)
      : await named(rest, topic, subscription, which, reading);
  // Every partition is planned first, so that a refusal changes nothing.
  const steps: (() => Promise<void>)[] = [];
  for (const partition of new Set(messages.map((message) => message.topic))) {
    const ids = messages.filter((message) => message.topic === partition).map(({ id }) => id);
    steps.push(await plan(rest, partition, subscription, ids, reading));
  }
  for (const step of steps) await step();
  return messages;
}

async function oldest(
  rest: Rest,
  topic: string,
  subscription: string,
  count: number,
  reading: Reading,
): Promise<StoredMessage[]> {
  const messages = await peek(rest, topic, subscription, count, reading);
  const encrypted = messages.find(({ error }) => error?.code === "DECRYPTION_FAILED");
  if (encrypted) throw unopened(encrypted, reading);
  const last = messages.at(-1)?.id;
  const left = last === undefined || last.batchIndex < 0 ? 0 : last.batchSize - last.batchIndex - 1;
  if (left === 0) return messages;
  // The broker does not show which members of a batch are acked, so the same ones would be counted again next time.
  const problem = `the last of them is inside a batch. Skip ${count + left} to take the whole batch, or skip by id`;
  throw new AdminError("PRECONDITION_FAILED", `Could not ${reading.action}: ${problem}`);
}

async function named(
  rest: Rest,
  topic: string,
  subscription: string,
  ids: readonly MessageIdAdv[],
  reading: Reading,
): Promise<StoredMessage[]> {
  const messages = new Map<string, StoredMessage>();
  for (const id of ids) {
    const log = await TopicLog.holding(rest, topic, id, reading);
    if (log.cursor(subscription, reading).isAcked(id))
      throw new AdminError("NOT_FOUND", `Could not ${reading.action}: ${formatMessageId(id)} is acked already`);
    for (const message of await messagesWithId(rest, log, id, reading)) {
      if (message.id.batchIndex < (id.batchIndex ?? -1)) throw unopened(message, reading);
      messages.set(message.id.toString(), message);
    }
  }
  return [...messages.values()];
}

/** A batch that cannot be decoded looks like one message, and acking that message would ack every member. */
function unopened({ id, error }: StoredMessage, { action }: Reading): AdminError {
  const remedy = `It may be a batch of several messages. To skip all that it holds, give the id ${id.toString()}`;
  return new AdminError("PRECONDITION_FAILED", `Could not ${action}: ${error?.message}. ${remedy}`);
}

async function plan(
  rest: Rest,
  topic: string,
  subscription: string,
  ids: readonly MessageId[],
  reading: Reading,
): Promise<() => Promise<void>> {
  const { action, client, signal } = reading;
  const readCursor = async (): Promise<Cursor> =>
    (await TopicLog.read(rest, topic, reading)).cursor(subscription, reading);
  const last = endOfHead(await readCursor(), ids);
  if (last !== undefined) {
    // Pulsar's own skip takes a count of entries. If a consumer had just acked the first entry, it would skip one that
    // was not asked for. So expire the messages up to a position instead.
    const body = { ...positionBody(last), batchIndex: -1 };
    return async () => {
      await rest.send("POST", `${subscriptionPath(topic, subscription)}/expireMessages`, { action, signal, body });
      await pollUntilApplied(reading, async () => (await readCursor()).isAcked(last));
    };
  }
  const refusal = (remedy: string): AdminError =>
    new AdminError(
      "PRECONDITION_FAILED",
      `Could not ${action}: only a consumer can ack a part of a batch, or a message that is not the oldest. ${remedy}`,
    );
  if (client === undefined) throw refusal("That needs a client of the broker");
  const stats = (await rest.get<TopicStats>(`${topicPath(topic)}/stats`, reading)).subscriptions[subscription];
  const type = TYPES.get(stats?.type) ?? "exclusive";
  if (type === "exclusive" && stats?.consumers.length) throw refusal("Stop the exclusive consumer first");
  return async () => {
    // On a failover subscription, the consumer whose name sorts first is active. This name sorts last.
    const options = { name: "~pulsekit-skip", receiverQueueSize: 1, createTopic: false, ackUnreadable: false, signal };
    const consumer = await client.subscribe({ topic, subscription, type, ...options });
    try {
      await Promise.all(ids.map((id) => consumer.ackAndWait(id, { signal })));
    } finally {
      await consumer.close();
    }
  };
}

/** The last entry of these messages, if they are whole entries with no other unacked entry before or between them. */
function endOfHead(cursor: Cursor, ids: readonly MessageId[]): Position | undefined {
  const missing = new Map<string, number>();
  for (const { ledgerId, entryId, batchIndex, batchSize } of ids.flatMap((id) => id.chunkMessageIds ?? [id])) {
    const entry = `${ledgerId}:${entryId}`;
    missing.set(entry, (missing.get(entry) ?? (batchIndex < 0 ? 1 : batchSize)) - 1);
  }
  let last: Position | undefined;
  for (let count = 0; count < missing.size; count++) {
    last = cursor.nextUnacked(last);
    if (last === undefined || missing.get(`${last.ledgerId}:${last.entryId}`) !== 0) return undefined;
  }
  return last;
}
