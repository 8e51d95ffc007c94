import type { OutgoingMessage } from "@pulsekit/client";
import { checkConfig, nonNegative, type Rules, textProperties } from "../config-check.ts";
import { compatError } from "../errors.ts";

/** A message to send. It is copied at the call, so its buffer can be used again at once. */
export interface ProducerMessage {
  data: Buffer;
  properties?: { [key: string]: string };
  /** Epoch milliseconds. */
  eventTimestamp?: number;
  /** For deduplication. Default: the next one. */
  sequenceId?: number;
  /** Chooses the partition, and names the row for compaction. */
  partitionKey?: string;
  /** Takes the key's place in KeyShared dispatch. */
  orderingKey?: string;
  /** An empty list keeps the message on this cluster. Default: the namespace's. */
  replicationClusters?: string[];
  /** Milliseconds from now. Only Shared and KeyShared subscriptions wait. */
  deliverAfter?: number;
  /** Epoch milliseconds. It overrides `deliverAfter`. */
  deliverAt?: number;
  /** Default false. */
  disableReplication?: boolean;
}

const RULES: Rules<ProducerMessage> = {
  data: "unchecked",
  properties: "object",
  eventTimestamp: "number",
  sequenceId: "number",
  partitionKey: "string",
  orderingKey: "string",
  replicationClusters: "array",
  deliverAfter: "number",
  deliverAt: "number",
  disableReplication: "boolean",
};

export function outgoingOf(
  message: ProducerMessage,
  nextSequenceId: () => number | undefined,
): OutgoingMessage<Buffer> {
  checkConfig("ProducerMessage", message, RULES);
  const { deliverAt, deliverAfter } = message;
  return {
    value: copyOf(message.data),
    key: message.partitionKey ?? undefined,
    orderingKey: message.orderingKey ?? undefined,
    properties: textProperties(message.properties),
    eventTime: nonNegative(message.eventTimestamp),
    sequenceId: message.sequenceId ?? nextSequenceId(),
    // A time in the past means now.
    deliverAt: deliverAt == null ? undefined : Math.max(0, deliverAt),
    deliverAfterMs: deliverAfter == null ? undefined : Math.max(0, deliverAfter),
    replicateTo: message.disableReplication ? [] : message.replicationClusters,
  };
}

function copyOf(data: unknown): Buffer {
  if (data === undefined || data === null) return Buffer.alloc(0);
  // pulsar-client sends an empty message in this case.
  if (!ArrayBuffer.isView(data))
    throw compatError("INVALID_MESSAGE", "ProducerMessage.data must be a Buffer. For text, use Buffer.from(text)");
  return Buffer.from(data instanceof Uint8Array ? data : new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
}
