import { isAnyArrayBuffer } from "node:util/types";
import type { OutgoingMessage } from "@pulsekit/client";
import { type OptionNames, warnOfUnknownOptions, warnOnce } from "@pulsekit/support";
import { ignore, ofKind, requireValue, textOf, textProperties, toInt64 } from "../config-reader.ts";
import type { ProducerMessage } from "../types/api.ts";

const OWNER = "ProducerMessage";
const FIELDS: OptionNames<ProducerMessage> = {
  data: true,
  properties: true,
  eventTimestamp: true,
  sequenceId: true,
  partitionKey: true,
  orderingKey: true,
  replicationClusters: true,
  deliverAfter: true,
  deliverAt: true,
  disableReplication: true,
};
/** The largest number that fits a signed field of 64 bits. */
const MAX_INT64 = 2 ** 63 - 1024;

/** This runs for each message, so it reads the fields itself and makes no `ConfigReader`. */
export function outgoingOf(given: ProducerMessage, nextSequenceId: () => bigint | undefined): OutgoingMessage<Buffer> {
  requireValue(OWNER, given);
  const message = isPayload(given) ? wrapPayload(given) : given;
  warnOfUnknownOptions(OWNER, message, FIELDS);
  const eventTime = integerOf("eventTimestamp", message.eventTimestamp);
  const clusters = ofKind(OWNER, "replicationClusters", message.replicationClusters, "array");
  const local = ofKind(OWNER, "disableReplication", message.disableReplication, "boolean");
  return {
    value: copyOf(message.data),
    key: ofKind(OWNER, "partitionKey", message.partitionKey, "string"),
    orderingKey: ofKind(OWNER, "orderingKey", message.orderingKey, "string"),
    properties: textProperties(ofKind(OWNER, "properties", message.properties, "object")),
    eventTime: eventTime !== undefined && eventTime >= 0 ? eventTime : undefined,
    sequenceId: sequenceIdOf(message.sequenceId) ?? nextSequenceId(),
    deliverAt: deliveryTimeOf("deliverAt", message.deliverAt),
    deliverAfterMs: deliveryTimeOf("deliverAfter", message.deliverAfter),
    replicateTo: local ? [] : clusters && Array.from(clusters, (each) => textOf(each)),
  };
}

function integerOf(name: string, given: unknown): number | undefined {
  const value = ofKind(OWNER, name, given, "number");
  return value === undefined ? undefined : Math.min(toInt64(value), MAX_INT64);
}

/** A time in the past means now. */
function deliveryTimeOf(name: string, given: unknown): number | undefined {
  const time = integerOf(name, given);
  return time === undefined ? undefined : Math.min(Math.max(0, time), Number.MAX_SAFE_INTEGER);
}

function sequenceIdOf(given: unknown): number | bigint | undefined {
  // pulsar-client converts NaN and the infinities to 0, and deduplication then drops every such message but the first.
  if (typeof given === "number" && !Number.isFinite(given)) return ignore(OWNER, "sequenceId", "it is not finite");
  const id = integerOf("sequenceId", given);
  return id === undefined || Number.isSafeInteger(id) ? id : BigInt(id);
}

// pulsar-client sends an empty message if `data` is a string or an ArrayBuffer, or if it is given a bare payload
// instead of `{ data }`. This package sends the data.
function isPayload(value: unknown): boolean {
  return typeof value === "string" || ArrayBuffer.isView(value);
}

function wrapPayload(data: unknown): ProducerMessage {
  warnOnce("send takes { data }. What it was given is sent as the data");
  return { data: data as Buffer };
}

function copyOf(data: unknown): Buffer {
  if (data instanceof Uint8Array) return Buffer.from(data);
  if (ArrayBuffer.isView(data)) return Buffer.from(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  if (typeof data === "string") return Buffer.from(data);
  if (isAnyArrayBuffer(data)) return Buffer.from(new Uint8Array(data));
  if (data !== undefined && data !== null)
    ignore(OWNER, "data", "it must be a Buffer. The message is sent with an empty payload");
  return Buffer.alloc(0);
}
