import { isPulsekitError, PulsekitError, parseTopicName } from "@pulsekit/contracts";
import { batchMemberId, createMessageId } from "@pulsekit/messageid";
import { makeUnreadable } from "@pulsekit/support";
import type { HttpResponse } from "@pulsekit/support/net";
import { AdminError } from "../error.ts";
import { topicPath } from "../paths.ts";
import { type Call, parseAnswer, type Rest } from "../rest.ts";
import type { StoredMessage } from "./client.ts";
import type { Position } from "./topic-log.ts";

/** How many entries are searched for the next chunk of a chunked message. */
const MAX_CHUNK_GAP = 1000;
const MAX_MESSAGE_BYTES = 256 * 2 ** 20;
const PROPERTY = "x-pulsar-property-";

/** One entry as the admin API gives it: decompressed, with its metadata in headers. */
interface Entry {
  readonly message: StoredMessage;
  readonly header: (name: string) => string | undefined;
}

type Next = (after: Position) => Position | undefined;

/** The messages of the entries from `first` on, with batches split and chunks joined. */
export async function* restMessages(
  rest: Rest,
  topic: string,
  first: Position,
  next: Next,
  call: Call,
): AsyncGenerator<StoredMessage> {
  const read = (position: Position): Promise<Entry> => readEntry(rest, topic, position, call);
  const joined = new Set<string>();
  const nextOwn: Next = (after) => {
    let position = next(after);
    while (position && joined.has(`${position.ledgerId}:${position.entryId}`)) position = next(position);
    return position;
  };
  for (let position: Position | undefined = first; position; position = nextOwn(position)) {
    const entry = await read(position);
    const { message, header } = entry;
    // No consumer ever gets a transaction's marker, or what an aborted transaction wrote.
    if (header("marker-type") !== undefined || header("txn-aborted") === "true") continue;
    if (header("is-encrypted") === "true") yield sealed(unreadable(message, "DECRYPTION_FAILED", "is encrypted"));
    else if (Number(header("num-chunks-from-msg")) > 1) {
      const whole = await joinChunks(entry, read, nextOwn);
      for (const { ledgerId, entryId } of whole.id.chunkMessageIds ?? []) joined.add(`${ledgerId}:${entryId}`);
      yield sealed(whole);
    } else if (header("num-batch-message") === undefined) yield sealed(message);
    else yield* (await splitBatch(message, Number(header("num-batch-message")))).map(sealed);
  }
}

async function readEntry(rest: Rest, topic: string, position: Position, call: Call): Promise<Entry> {
  const path = `${topicPath(topic)}/ledger/${position.ledgerId}/entry/${position.entryId}`;
  const response = await rest.exchange("GET", path, call).catch((error: unknown) => {
    if (!(error instanceof AdminError && ["SERVER_ERROR", "TIMEOUT"].includes(error.code))) throw error;
    const advice = "The admin API cannot serve a compressed chunk or large properties, and a client can";
    throw new AdminError(error.code, `${error.message}. ${advice}`, { cause: error });
  });
  const header = (name: string): string | undefined => response.headers[`x-pulsar-${name}`]?.toString();
  const bytes = (name: string): Buffer | undefined =>
    header(name) === undefined ? undefined : Buffer.from(header(name) ?? "", "base64");
  const data = response.bytes;
  const key = header("null-partition-key") === "true" ? undefined : header("partition-key");
  const keyIsBase64 = header("partition-key-b64-encoded") === "true";
  const properties = propertiesOf(response, call);
  const message: StoredMessage = {
    id: createMessageId({ ...position, partition: parseTopicName(topic).partition, topic }),
    topic,
    data,
    value: header("null-value") === "true" ? null : data,
    error: undefined,
    key,
    keyIsBase64,
    properties,
    schemaVersion: bytes("base64-schema-version"),
    publishTime: Date.parse(header("publish-time") ?? ""),
    eventTime: Date.parse(header("event-time") ?? "") || undefined,
    orderingKey: bytes("base64-ordering-key"),
    producerName: header("producer-name") ?? "",
    sequenceId: BigInt(header("sequence-id") ?? 0),
    redeliveryCount: 0,
    replicatedFrom: header("replicated-from"),
    mayBeAltered: (key !== undefined && !keyIsBase64) || JSON.stringify(properties).includes(" "),
  };
  return { message, header };
}

/** Newer brokers send one header of JSON, and older ones a header for each property. */
function propertiesOf({ headers, rawHeaders }: HttpResponse, call: Call): Record<string, string> {
  const json = headers["x-pulsar-property"];
  if (typeof json === "string") return parseAnswer(json, call);
  const pairs = rawHeaders.flatMap((name, index) =>
    index % 2 === 0 && name.toLowerCase().startsWith(PROPERTY)
      ? [[name.slice(PROPERTY.length), rawHeaders[index + 1] ?? ""] as const]
      : [],
  );
  return Object.fromEntries(pairs);
}

async function splitBatch(batch: StoredMessage, size: number): Promise<StoredMessage[]> {
  const { decodeBatch } = await import("@pulsekit/proto");
  try {
    return decodeBatch(batch.data, size).map((member, index) => ({
      ...batch,
      id: batchMemberId(batch.id, index, size),
      data: member.payload,
      value: member.nullValue ? null : member.payload,
      key: member.nullKey ? undefined : member.key,
      keyIsBase64: member.keyIsBase64 === true,
      properties: { ...member.properties },
      eventTime: Number(member.eventTime ?? 0) || undefined,
      orderingKey: member.orderingKey && Buffer.from(member.orderingKey),
      sequenceId: BigInt(member.sequenceId ?? batch.sequenceId + BigInt(index)),
      mayBeAltered: false,
    }));
  } catch (error) {
    if (!isPulsekitError(error, "MALFORMED_FRAME")) throw error;
    return [unreadable(batch, "CORRUPT_MESSAGE", "is a damaged batch")];
  }
}

async function joinChunks(
  first: Entry,
  read: (position: Position) => Promise<Entry>,
  next: Next,
): Promise<StoredMessage> {
  const { message, header } = first;
  if (Number(header("total-chunk-msg-size")) > MAX_MESSAGE_BYTES)
    return unreadable(message, "MESSAGE_TOO_LARGE", "is larger than 256 MiB");
  const count = Number(header("num-chunks-from-msg"));
  const chunks = header("chunk-id") === "0" ? [message] : [];
  let position = next(message.id);
  for (let gap = 0; position && chunks.length > 0 && chunks.length < count && gap < MAX_CHUNK_GAP; gap++) {
    const entry = await read(position);
    if (entry.header("uuid") === header("uuid") && entry.header("chunk-id") === String(chunks.length)) {
      chunks.push(entry.message);
      gap = 0;
    }
    position = next(position);
  }
  const ids = chunks.map(({ id }) => id);
  const last = ids[count - 1];
  if (last === undefined) return unreadable(message, "INCOMPLETE_CHUNKS", "is a chunk whose other chunks are missing");
  const data = Buffer.concat(chunks.map((chunk) => chunk.data));
  const { ledgerId, entryId, partition, topic } = last;
  const id = createMessageId({
    ledgerId,
    entryId,
    partition,
    topic,
    firstChunkMessageId: message.id,
    chunkMessageIds: ids,
  });
  return { ...message, id, data, value: data };
}

function unreadable(message: StoredMessage, code: string, problem: string): StoredMessage {
  const error = new PulsekitError(code, `Message ${message.id.toString()} of ${message.topic} ${problem}`);
  return makeUnreadable({ ...message }, error);
}

/** As on the client's messages, the bigint is hidden so that `JSON.stringify` works. */
function sealed(message: StoredMessage): StoredMessage {
  return Object.defineProperty(message, "sequenceId", { enumerable: false });
}
