import { type Codec, decodeBatch, decodeEntry, type Entry, type Int64 } from "@pulsekit/proto";
import { andThen, type MaybeAsync } from "@pulsekit/support";
import type { DataKey } from "../encryption/data-key.ts";
import type { PendingMessage } from "./pending-message.ts";

/**
 * The bytes of an entry's checksum and metadata size fields. A topic's size policy counts them, but the broker's own
 * limit does not.
 */
export const ENTRY_HEADER_BYTES = 10;
/** The bytes of the two fields that give the size of a frame and the size of its command. */
const FRAME_HEADER_BYTES = 8;

/** One SEND frame, which a resend writes again as it is. */
export interface SealedEntry {
  readonly sequenceId: Int64;
  readonly highestSequenceId: Int64;
  readonly frame: readonly Uint8Array[];
  readonly dataKey: DataKey | undefined;
  /** The buffer that contains the payload, if a later batch may reuse that buffer. */
  batchBuffer: Buffer | undefined;
}

/** The size that a topic's `maxMessageSize` policy checks. */
export function entryBytes({ frame }: SealedEntry): number {
  return frame.reduce((sum, { length }) => sum + length, 0) - entryStart(frame);
}

/**
 * Restores the payloads of sealed messages from their frames, so that nothing has to keep a second copy. Returns the
 * uuid that they had as chunks. Throws `CHECKSUM_MISMATCH` if the caller has changed a buffer.
 */
export function unseal(
  messages: readonly PendingMessage[],
  entries: readonly SealedEntry[],
  codec: Codec | undefined,
): MaybeAsync<string | undefined> {
  const parts = entries.map(openEntry);
  const { metadata, payload } = parts[0] as Entry;
  const joined = parts.length === 1 ? payload : Buffer.concat(parts.map((part) => part.payload));
  const { protection } = messages[0] as PendingMessage;
  const weCompressed = codec && metadata.compression && !(protection && "stored" in protection);
  return andThen(weCompressed ? codec.decompress(joined, metadata.uncompressedSize ?? 0) : joined, (body) => {
    const payloads = messages.length === 1 ? [body] : decodeBatch(body, messages.length).map((each) => each.payload);
    for (const [index, message] of messages.entries()) message.payload = payloads[index] as Buffer;
    return metadata.chunkUuid;
  });
}

function openEntry({ frame, dataKey }: SealedEntry): Entry {
  const entry = decodeEntry(Buffer.concat(frame).subarray(entryStart(frame)));
  if (!dataKey) return entry;
  return { ...entry, payload: dataKey.decrypt(entry.payload, entry.metadata.encryptionIv as Uint8Array) };
}

function entryStart(frame: readonly Uint8Array[]): number {
  const { buffer, byteOffset } = frame[0] as Uint8Array;
  return FRAME_HEADER_BYTES + new DataView(buffer, byteOffset).getUint32(4);
}
