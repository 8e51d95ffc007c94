import { describeError } from "@pulsekit/contracts";
import {
  decodeMessageId,
  earliestMessageId,
  formatMessageId,
  latestMessageId,
  type MessageIdAdv,
} from "@pulsekit/messageid";
import protobuf from "protobufjs/minimal.js";
import { compatError } from "./errors.ts";

/** The tags of the fields of Pulsar's MessageIdData. */
const TAG = { ledgerId: 0x08, entryId: 0x10, partition: 0x18, batchIndex: 0x20, batchSize: 0x30, firstChunk: 0x3a };

let access: { wrap(id: MessageIdAdv): MessageId; unwrap(id: unknown): MessageIdAdv | undefined };

/** The position of a message, with the text and the bytes that pulsar-client gives it. */
export class MessageId {
  #id: MessageIdAdv = earliestMessageId;

  static {
    access = {
      wrap(id) {
        const wrapper = new MessageId();
        wrapper.#id = id;
        return wrapper;
      },
      unwrap: (id) => (typeof id === "object" && id !== null && #id in id ? id.#id : undefined),
    };
  }

  /** Before the first message of a topic. */
  static earliest(): MessageId {
    return wrapId(earliestMessageId);
  }

  /** After the last message of a topic. */
  static latest(): MessageId {
    return wrapId(latestMessageId);
  }

  /** Reads the bytes of an id from any Pulsar client. */
  static deserialize(data: Buffer): MessageId {
    if (!ArrayBuffer.isView(data)) throw compatError("INVALID_MESSAGE_ID", "Expected buffer as first argument");
    try {
      return wrapId(decodeMessageId(data));
    } catch (cause) {
      throw compatError("INVALID_MESSAGE_ID", `Failed to parse serialized message id: ${describeError(cause)}`, cause);
    }
  }

  /** Bytes to store. They do not name the topic. */
  serialize(): Buffer {
    const { batchIndex = -1, batchSize = 0, firstChunkMessageId } = this.#id;
    const writer = writePosition(this.#id);
    if (batchIndex >= 0) writer.uint32(TAG.batchIndex).uint32(batchIndex);
    if (batchSize > 0) writer.uint32(TAG.batchSize).uint32(batchSize);
    if (firstChunkMessageId) writer.uint32(TAG.firstChunk).bytes(writePosition(firstChunkMessageId).finish());
    return Buffer.from(writer.finish());
  }

  /** `(ledger,entry,partition,batchIndex)`. A chunked message has two of these, joined by `;`. */
  toString(): string {
    return formatMessageId(this.#id, "cpp");
  }
}

export function wrapId(id: MessageIdAdv): MessageId {
  return access.wrap(id);
}

export function isMessageId(id: unknown): id is MessageId {
  return access.unwrap(id) !== undefined;
}

export function unwrapId(id: MessageId): MessageIdAdv {
  const unwrapped = access.unwrap(id);
  if (!unwrapped) throw compatError("INVALID_MESSAGE_ID", "Expected a MessageId, as from message.getMessageId()");
  return unwrapped;
}

// `encodeMessageId` writes Java's bytes and more. These must equal the ones that programs have stored and compare.
function writePosition({ ledgerId, entryId, partition = -1 }: MessageIdAdv): protobuf.Writer {
  const writer = protobuf.Writer.create();
  writer.uint32(TAG.ledgerId).uint64(halvesOf(ledgerId)).uint32(TAG.entryId).uint64(halvesOf(entryId));
  return partition < 0 ? writer : writer.uint32(TAG.partition).uint32(partition);
}

function halvesOf(value: bigint): protobuf.Long {
  return { low: Number(BigInt.asUintN(32, value)), high: Number(BigInt.asUintN(32, value >> 32n)), unsigned: true };
}
