import type { ErrorCode } from "@pulsekit/client";
import { describeError } from "@pulsekit/contracts";
import {
  decodeMessageId,
  earliestMessageId,
  formatMessageId,
  latestMessageId,
  type MessageIdAdv,
} from "@pulsekit/messageid";
import type protobuf from "protobufjs/minimal.js";
import { compatError, invalidArgument } from "./errors.ts";
import { loadMinimal } from "./load-protobufjs.cjs";
import type * as Api from "./types/api.ts";

/** The tags of the fields of Pulsar's MessageIdData. */
const TAG = { ledgerId: 0x08, entryId: 0x10, partition: 0x18, batchIndex: 0x20, batchSize: 0x30, firstChunk: 0x3a };

let Writer: typeof protobuf.Writer | undefined;
let access: { wrap(id: MessageIdAdv): MessageId; unwrap(id: unknown): MessageIdAdv | undefined };

export class MessageId implements Api.MessageId {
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

  static earliest(): MessageId {
    return wrapId(earliestMessageId);
  }

  static latest(): MessageId {
    return wrapId(latestMessageId);
  }

  static deserialize(data: Buffer): MessageId {
    if (!ArrayBuffer.isView(data)) throw compatError("INVALID_MESSAGE_ID", "Expected buffer as first argument");
    try {
      return wrapId(decodeMessageId(data));
    } catch (cause) {
      throw compatError("INVALID_MESSAGE_ID", `Failed to parse serialized message id: ${describeError(cause)}`, cause);
    }
  }

  serialize(): Buffer {
    const { batchIndex = -1, batchSize = 0, firstChunkMessageId } = this.#id;
    const writer = writePosition(this.#id);
    if (batchIndex >= 0) writer.uint32(TAG.batchIndex).uint32(batchIndex);
    if (batchSize > 0) writer.uint32(TAG.batchSize).uint32(batchSize);
    if (firstChunkMessageId) writer.uint32(TAG.firstChunk).bytes(writePosition(firstChunkMessageId).finish());
    return Buffer.from(writer.finish());
  }

  toString(): string {
    return formatMessageId(this.#id, "cpp");
  }
}

export function wrapId(id: MessageIdAdv): MessageId {
  return access.wrap(id);
}

export function unwrapId(id: Api.MessageId, code: ErrorCode = "INVALID_MESSAGE_ID"): MessageIdAdv {
  const unwrapped = access.unwrap(id);
  if (!unwrapped) throw invalidArgument(code, "Expected a MessageId, as from message.getMessageId()");
  return unwrapped;
}

// `encodeMessageId` writes the Java client's bytes plus extra fields. These bytes must equal pulsar-client's, because
// programs have stored those and compare them.
function writePosition({ ledgerId, entryId, partition = -1 }: MessageIdAdv): protobuf.Writer {
  const writer = (Writer ??= loadMinimal().Writer).create();
  writer.uint32(TAG.ledgerId).uint64(halvesOf(ledgerId)).uint32(TAG.entryId).uint64(halvesOf(entryId));
  return partition < 0 ? writer : writer.uint32(TAG.partition).uint32(partition);
}

function halvesOf(value: bigint): protobuf.Long {
  return { low: Number(BigInt.asUintN(32, value)), high: Number(BigInt.asUintN(32, value >> 32n)), unsigned: true };
}
