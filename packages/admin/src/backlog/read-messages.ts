import { parseTopicName } from "@pulsekit/contracts";
import { compareEntries, formatMessageId, type MessageIdAdv } from "@pulsekit/messageid";
import { AdminError } from "../error.ts";
import { partitionsOf } from "../partitions.ts";
import type { Call, Rest } from "../rest.ts";
import { readLayout } from "../scalable/layout.ts";
import type { BacklogClient, ReadOptions, StoredMessage } from "./client.ts";
import { restMessages } from "./rest-messages.ts";
import { type Cursor, type Position, requireId, TopicLog } from "./topic-log.ts";

/**
 * After this many acked messages in a row, opening a new reader at the next unacked entry is faster than reading on.
 */
const MAX_PASSED_MESSAGES = 200;

export type Reading = Call & ReadOptions;

/** The oldest `count` unacked messages over all partitions, in each partition's own order. */
export async function peek(
  rest: Rest,
  topic: string,
  subscription: string,
  count: number,
  reading: Reading,
): Promise<StoredMessage[]> {
  let oldest: StoredMessage[] = [];
  for (const partition of await partitionsOf(rest, topic, reading.signal)) {
    const cursor = (await TopicLog.read(rest, partition, reading)).cursor(subscription, reading);
    const earlier = oldest;
    oldest = [];
    for await (const message of unacked(rest, partition, cursor, reading)) {
      const later = earlier.findIndex(({ publishTime }) => publishTime > message.publishTime);
      oldest.push(...earlier.splice(0, later < 0 ? earlier.length : later), message);
      if (oldest.length >= count) break;
    }
    oldest = [...oldest, ...earlier].slice(0, count);
  }
  return oldest;
}

async function* unacked(rest: Rest, topic: string, cursor: Cursor, reading: Reading): AsyncGenerator<StoredMessage> {
  const { client } = reading;
  let from = cursor.nextUnacked();
  if (from && !client) yield* restMessages(rest, topic, from, (after) => cursor.nextUnacked(after), reading);
  while (from && client) {
    const messages = clientMessages(client, topic, from, reading);
    from = undefined;
    let passed = 0;
    for await (const message of messages) {
      passed = cursor.isAcked(message.id) ? passed + 1 : 0;
      if (passed === 0) yield message;
      if (passed < MAX_PASSED_MESSAGES) continue;
      from = cursor.nextUnacked(message.id);
      break;
    }
  }
}

/** The message with this id, or all members of its batch if the id has no batch index. */
export async function messagesWithId(
  rest: Rest,
  log: Pick<TopicLog, "topic" | "after">,
  id: MessageIdAdv,
  reading: Reading,
): Promise<StoredMessage[]> {
  const { ledgerId, entryId } = id.firstChunkMessageId ?? id;
  const from = { ledgerId, entryId };
  const { batchIndex = -1 } = id;
  const end = { ledgerId: id.ledgerId, entryId: id.entryId };
  const messages = reading.client
    ? clientMessages(reading.client, log.topic, from, reading)
    : restMessages(rest, log.topic, from, (after) => log.after(after), reading);
  const found: StoredMessage[] = [];
  for await (const message of messages) {
    const own = message.id;
    const order = compareEntries({ ledgerId: own.ledgerId, entryId: own.entryId }, end);
    // A chunked message's own id is that of its last chunk.
    const isMatch =
      order === 0 || (own.firstChunkMessageId?.ledgerId === ledgerId && own.firstChunkMessageId.entryId === entryId);
    if (isMatch && (batchIndex < 0 || own.batchIndex === batchIndex || message.error)) found.push(message);
    if (isMatch ? own.batchIndex + 1 >= own.batchSize : order > 0) break;
  }
  if (found.length > 0) return found;
  throw new AdminError("NOT_FOUND", `Could not ${reading.action}: ${log.topic} has no message ${formatMessageId(id)}`);
}

/** `messagesWithId` for a scalable topic, whose entries the admin API cannot serve. */
export async function messagesOfSegment(
  rest: Rest,
  topic: string,
  id: MessageIdAdv,
  reading: Reading,
): Promise<StoredMessage[]> {
  const { action, client } = reading;
  requireId(id, action);
  if (!client)
    throw new AdminError("UNSUPPORTED", `Could not ${action}: only a client of the broker can read a scalable topic`);
  const segment = (await readLayout(rest, topic, reading)).segments.find((each) => each.id === id.partition);
  if (segment) return messagesWithId(rest, { topic: segment.name, after: () => undefined }, id, reading);
  throw new AdminError("NOT_FOUND", `Could not ${action}: ${formatMessageId(id)} is from no segment that ${topic} has`);
}

async function* clientMessages(
  client: BacklogClient,
  topic: string,
  from: Position,
  { signal, decryption }: Reading,
): AsyncGenerator<StoredMessage> {
  const reader = await client.createReader({
    topic,
    from: { ...from, partition: parseTopicName(topic).partition },
    inclusive: true,
    createTopic: false,
    unreadable: "deliver",
    receiverQueueSize: 20,
    decryption,
    signal,
  });
  try {
    while (await reader.hasMessageAvailable({ signal })) yield await reader.receive({ signal });
  } finally {
    await reader.close();
  }
}
