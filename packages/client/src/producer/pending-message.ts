import type { OutgoingMessage } from "@pulsekit/contracts";
import type { MessageId } from "@pulsekit/messageid";
import { type Int64, type MessageMetadata, toInt64 } from "@pulsekit/proto";
import type { DataKey } from "../encryption/data-key.ts";
import { clientError } from "../errors.ts";
import type { Timing } from "../timing.ts";
import type { OpenTransaction, TxnId } from "../transaction/transaction.ts";

/** The most that a member's size prefix, payload size, event time, sequence id and flags take. */
const MEMBER_FIELD_BYTES = 48;
const TAG_AND_LENGTH_BYTES = 6;
const MAX_UTF8_BYTES_PER_UNIT = 3;
/** The largest number that fits the field. Some applications keep nanoseconds there. */
const MAX_EVENT_TIME = 2 ** 63 - 1024;
const MAX_SEQUENCE_ID = 2n ** 63n - 1n;
/** Pulsar's name for "do not replicate". */
const LOCAL_CLUSTER = "__local__";

/** A chunk's place in its message. */
export type ChunkFields = Pick<MessageMetadata, "chunkUuid" | "chunkIndex" | "chunkCount" | "chunkedSize">;

/** How a retry or dead-letter copy keeps the original's encryption. */
export type Protection =
  | { readonly dataKey: DataKey }
  /** For an entry that could not be decrypted: the payload is still as stored, and this describes it. */
  | {
      readonly stored: Pick<
        MessageMetadata,
        "encryptionKeys" | "encryptionIv" | "compression" | "uncompressedSize" | "batchSize"
      > &
        ChunkFields;
    };

/** Where a message goes on a scalable topic. The hashes stay valid if the layout changes before it is stored. */
export interface Placement {
  /** Its place among the producer's sends. */
  readonly serial: number;
  readonly segmentHash: number;
  readonly bucketHash: number;
  /** The index of its bucket in the segment that has it now. */
  bucket: number;
  readonly transaction: OpenTransaction | undefined;
}

/** A send from the call until it settles. It copies everything except buffers, so the caller may reuse its objects. */
export class PendingMessage {
  payload: Uint8Array | string = "";
  payloadSize = 0;
  nullValue: true | undefined;
  key: string | undefined;
  keyIsBase64: true | undefined;
  nullKey: true | undefined;
  /** The id that the user chose, if any. Sealing the entry assigns an id to every message that has none. */
  sequenceId: Int64 | undefined;
  readonly orderingKey: Uint8Array | undefined;
  readonly properties: Record<string, string> | undefined;
  readonly eventTime: number | undefined;
  readonly deliverAt: number | undefined;
  readonly replicateTo: readonly string[] | undefined;
  txnId: TxnId | undefined;
  protection: Protection | undefined;
  placement: Placement | undefined;
  /** An upper bound on the size of its metadata in a batch. */
  overhead: number = MEMBER_FIELD_BYTES;
  /** Whether the send has been resolved or rejected. This is kept only for messages that were admitted. */
  settled = false;
  readonly resolve: (id: MessageId) => void;
  readonly reject: (reason: unknown) => void;

  /** Throws `INVALID_MESSAGE`. */
  constructor(
    message: OutgoingMessage<unknown>,
    resolve: (id: MessageId) => void,
    reject: (reason: unknown) => void,
    timing: Pick<Timing, "wallTime">,
  ) {
    if (typeof message !== "object" || message === null || message.value === undefined) {
      throw invalid("value", "given, as in send({ value }). Use null for a tombstone");
    }
    const { key, orderingKey, properties, eventTime, sequenceId, deliverAt, deliverAfterMs, replicateTo } = message;
    this.resolve = resolve;
    this.reject = reject;
    if (key != null) this.setKey(key);
    if (properties != null) this.properties = this.#copyProperties(properties);
    if (eventTime != null) this.eventTime = checkedTime("eventTime", eventTime, MAX_EVENT_TIME);
    if (sequenceId != null) this.sequenceId = checkedSequenceId(sequenceId);
    if (deliverAt != null) this.deliverAt = checkedTime("deliverAt", deliverAt);
    else if (deliverAfterMs != null) this.deliverAt = timing.wallTime() + checkedTime("deliverAfterMs", deliverAfterMs);
    if (replicateTo != null) this.replicateTo = checkedClusters(replicateTo);
    if (orderingKey != null) {
      this.orderingKey =
        typeof orderingKey === "string" ? Buffer.from(orderingKey) : checkedBytes("orderingKey", orderingKey);
      this.overhead += TAG_AND_LENGTH_BYTES + this.orderingKey.length;
    }
  }

  setPayload(payload: unknown): void {
    if (payload === null) {
      this.nullValue = true;
      return;
    }
    this.payload = typeof payload === "string" ? payload : checkedBytes("value", payload);
    this.payloadSize = typeof this.payload === "string" ? Buffer.byteLength(this.payload) : this.payload.length;
  }

  setKey(key: string | Uint8Array | null): void {
    this.nullKey = key === null ? true : undefined;
    this.keyIsBase64 = key === null || typeof key === "string" ? undefined : true;
    this.key =
      key === null || typeof key === "string"
        ? (key ?? undefined)
        : Buffer.from(checkedBytes("key", key)).toString("base64");
    this.overhead += TAG_AND_LENGTH_BYTES + MAX_UTF8_BYTES_PER_UNIT * (this.key?.length ?? 0);
  }

  #copyProperties(properties: Readonly<Record<string, string>>): Record<string, string> {
    // Spreading a Map would silently give no properties, and spreading an array would give its indexes.
    if (typeof properties !== "object" || Symbol.iterator in properties)
      throw invalid("properties", "a plain object of strings");
    const copy = { ...properties };
    for (const name in copy) {
      const value = copy[name];
      if (typeof value !== "string") throw invalid(`property ${JSON.stringify(name)}`, `a string, not ${typeof value}`);
      this.overhead += 3 * TAG_AND_LENGTH_BYTES + MAX_UTF8_BYTES_PER_UNIT * (name.length + value.length);
    }
    return copy;
  }
}

function invalid(field: string, expected: string): Error {
  return clientError("INVALID_MESSAGE", `A message's ${field} must be ${expected}`);
}

function checkedBytes(field: string, value: unknown): Uint8Array {
  if (value instanceof Uint8Array) return value;
  // Another kind of view, or one from another realm, as under Jest.
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  throw invalid(
    field,
    `a string or a Uint8Array, not ${typeof value}${field === "value" ? ". Give the producer a schema, or serialise the value" : ""}`,
  );
}

function checkedTime(field: string, value: number, max = Number.MAX_SAFE_INTEGER): number {
  if (typeof value !== "number" || !(value >= 0 && value <= max))
    throw invalid(field, "a number of milliseconds from 0");
  return Math.ceil(value);
}

function checkedSequenceId(value: number | bigint): Int64 {
  if ((typeof value !== "bigint" && !Number.isSafeInteger(value)) || value < 0 || value > MAX_SEQUENCE_ID)
    throw invalid("sequenceId", "an integer from 0 to 2^63 - 1");
  return toInt64(value);
}

function checkedClusters(clusters: readonly string[]): readonly string[] {
  if (!Array.isArray(clusters) || !clusters.every((name) => typeof name === "string"))
    throw invalid("replicateTo", "a list of cluster names");
  return clusters.length === 0 ? [LOCAL_CLUSTER] : [...clusters];
}
