// Reads the few protocol fields that faults need to pick their frames, without using the codec under test.
import type { Frame } from "@pulsekit/testbed";

type Fields = Map<number, number | Buffer>;

const COMMAND_START = 8;
const CHECKSUM_MAGIC = 0x0e01;
const METADATA = { producerName: 1, chunkId: 29 };
const LOOKUP_OUTCOME = 3;
const REDIRECT = 0;
const SUBSCRIBE = { topic: 1, subscription: 2, consumerId: 4, durable: 8 };
/** In a MESSAGE and in a FLOW. */
const CONSUMER_ID = 1;
const MESSAGE_ID = 2;
const ENTRY_ID = 2;
const PROXY_TO_BROKER_URL = 6;

/** Pulsar's messages hold only varints and delimited fields. */
function readFields(bytes: Buffer): Fields {
  const fields: Fields = new Map();
  let at = 0;
  const varint = (): number => {
    let value = 0;
    for (let weight = 1; ; weight *= 128) {
      const byte = bytes.readUInt8(at++);
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
  };
  while (at < bytes.length) {
    const tag = varint();
    const value = varint();
    const delimited = (tag & 7) === 2;
    fields.set(tag >> 3, delimited ? bytes.subarray(at, at + value) : value);
    if (delimited) at += value;
  }
  return fields;
}

function commandEnd({ bytes }: Frame): number {
  return COMMAND_START + bytes.readUInt32BE(4);
}

/** A command's body is in the field whose number is its type. */
function command(frame: Frame): Fields {
  const outer = readFields(frame.bytes.subarray(COMMAND_START, commandEnd(frame)));
  return readFields(outer.get(Number(outer.get(1))) as Buffer);
}

/** What follows the command of a SEND or a MESSAGE: checksum, metadata and payload. */
export function entryOf(frame: Frame): Buffer {
  return frame.bytes.subarray(commandEnd(frame));
}

/** Whether the frame carries a chunk, other than the first, of a message of that producer. */
export function isLaterChunk(frame: Frame, producerName: string): boolean {
  if (frame.type !== "SEND" && frame.type !== "MESSAGE") return false;
  const bytes = entryOf(frame);
  const at = bytes.readUInt16BE(0) === CHECKSUM_MAGIC ? 6 : 0;
  const metadata = readFields(bytes.subarray(at + 4, at + 4 + bytes.readUInt32BE(at)));
  return Number(metadata.get(METADATA.chunkId)) > 0 && String(metadata.get(METADATA.producerName)) === producerName;
}

export function isRedirect(frame: Frame): boolean {
  return frame.type === "LOOKUP_RESPONSE" && command(frame).get(LOOKUP_OUTCOME) === REDIRECT;
}

/** Names the consumer that a SUBSCRIBE to `subscription` opens, in the same form as `addressee`. */
export function subscriber(frame: Frame, subscription: string): string | undefined {
  if (frame.type !== "SUBSCRIBE") return undefined;
  const fields = command(frame);
  if (String(fields.get(SUBSCRIBE.subscription)) !== subscription) return undefined;
  return `${frame.connection.id} ${String(fields.get(SUBSCRIBE.consumerId))}`;
}

/** The partition of the non-durable subscription that a SUBSCRIBE opens, and its consumer as `addressee` names it. */
export function openedReader(frame: Frame): { partition: string; consumer: string } | undefined {
  if (frame.type !== "SUBSCRIBE") return undefined;
  const fields = command(frame);
  if (fields.get(SUBSCRIBE.durable) !== 0) return undefined;
  const consumer = `${frame.connection.id} ${String(fields.get(SUBSCRIBE.consumerId))}`;
  return { partition: String(fields.get(SUBSCRIBE.topic)), consumer };
}

/** Names the consumer that a MESSAGE or a FLOW is for. */
export function addressee(frame: Frame): string | undefined {
  return frame.type === "MESSAGE" || frame.type === "FLOW"
    ? `${frame.connection.id} ${String(command(frame).get(CONSUMER_ID))}`
    : undefined;
}

/** The entry id of a MESSAGE. */
export function entryIdOf(frame: Frame): number {
  return Number(readFields(command(frame).get(MESSAGE_ID) as Buffer).get(ENTRY_ID));
}

/** The `host:port` of the broker that a CONNECT asks Pulsar's proxy for. */
export function brokerBehindProxy(frame: Frame): string | undefined {
  return frame.type === "CONNECT" ? command(frame).get(PROXY_TO_BROKER_URL)?.toString() : undefined;
}
