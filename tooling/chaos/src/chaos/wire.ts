// The few fields that faults are aimed by, read without the codec under test.
import type { Frame } from "@pulsekit/testbed";

type Fields = Map<number, number | Buffer>;

const COMMAND_START = 8;
const CHECKSUM_MAGIC = 0x0e01;
const METADATA = { producerName: 1, chunkId: 29 };
const LOOKUP_OUTCOME = 3;
const REDIRECT = 0;
const SUBSCRIBE = { subscription: 2, consumerId: 4 };
const MESSAGE_CONSUMER_ID = 1;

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

/** Names the consumer that a SUBSCRIBE to `subscription` opens, as `addressee` does. */
export function subscriber(frame: Frame, subscription: string): string | undefined {
  if (frame.type !== "SUBSCRIBE") return undefined;
  const fields = command(frame);
  if (String(fields.get(SUBSCRIBE.subscription)) !== subscription) return undefined;
  return `${frame.connection.id} ${String(fields.get(SUBSCRIBE.consumerId))}`;
}

/** Names the consumer that a MESSAGE is for. */
export function addressee(frame: Frame): string | undefined {
  return frame.type === "MESSAGE"
    ? `${frame.connection.id} ${String(command(frame).get(MESSAGE_CONSUMER_ID))}`
    : undefined;
}
