import { isUtf8 } from "node:buffer";
import { PulsekitError } from "@pulsekit/contracts";
import type { Envelope } from "./envelope.ts";
import { findExcess, MAX_NESTING, maxValuesFor } from "./limits.ts";
import { isRoutingKey } from "./routing-key.ts";
import { isNamespace, isTopic } from "./topic.ts";

type Fields = Record<string, unknown>;

/** Reads what any MSB version writes. Throws `MALFORMED_ENVELOPE` or `ENVELOPE_TOO_LARGE`. */
export function parseEnvelope(data: Buffer, topic: string, maxBytes: number): Envelope {
  if (data.length > maxBytes) {
    throw new PulsekitError(
      "ENVELOPE_TOO_LARGE",
      `A message of ${data.length} bytes on ${topic} is over the limit of ${maxBytes}. Raise maxEnvelopeBytes to accept it`,
    );
  }
  const text = data.toString();
  // Invalid UTF-8 decodes to the replacement character, so only a text that contains one needs the full check.
  if (text.includes("\uFFFD") && !isUtf8(data)) throw malformed(topic, "it is not UTF-8");
  const maxValues = maxValuesFor(maxBytes);
  const excess = findExcess(text, MAX_NESTING, maxValues);
  if (excess === "nesting") throw malformed(topic, `it nests deeper than ${MAX_NESTING} levels`);
  if (excess === "values") {
    throw new PulsekitError(
      "ENVELOPE_TOO_LARGE",
      `A message on ${topic} has more than ${maxValues} JSON values. Raise maxEnvelopeBytes to accept it`,
    );
  }
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw malformed(topic, "it is not JSON");
  }
  if (!isFields(value)) throw malformed(topic, "it is not a JSON object");
  value.tags ??= [];
  value.topics ??= { to: topic };
  value.ack ??= null;
  value.payload ??= null;
  assertEnvelope(value, topic);
  return value;
}

function assertEnvelope(value: Fields, topic: string): asserts value is Fields & Envelope {
  const fault =
    findFault(value) ?? findTopicsFault(value.topics) ?? findMetaFault(value.meta) ?? findAckFault(value.ack);
  if (fault !== undefined) throw malformed(topic, fault);
}

function findFault({ id, correlationId, tags }: Fields): string | undefined {
  if (typeof id !== "string") return "id must be a string";
  if (typeof correlationId !== "string") return "correlationId must be a string";
  if (!Array.isArray(tags) || !tags.every((tag) => typeof tag === "string")) return "tags must be a list of strings";
  return undefined;
}

function findTopicsFault(topics: unknown): string | undefined {
  if (!isFields(topics)) return "topics must be an object";
  if (topics.response === null) delete topics.response;
  if (topics.forward === null) delete topics.forward;
  if (topics.routingKey === null) delete topics.routingKey;
  if (!isTopic(topics.to)) return "topics.to must be a namespace";
  // A sender must not be able to aim replies at any other kind of broker address.
  if (topics.response !== undefined && !isNamespace(topics.response)) return "topics.response must be a namespace";
  if (topics.forward !== undefined && !isNamespace(topics.forward)) return "topics.forward must be a namespace";
  if (topics.routingKey !== undefined && !isRoutingKey(topics.routingKey))
    return "topics.routingKey must be a string of at most 255 bytes";
  return undefined;
}

function findMetaFault(meta: unknown): string | undefined {
  if (!isFields(meta)) return "meta must be an object";
  if (typeof meta.createdAt !== "string") return "meta.createdAt must be a string";
  if (!isOptional(meta.ttl, "number")) return "meta.ttl must be a number";
  if (!isOptional(meta.publishedAt, "string")) return "meta.publishedAt must be a string";
  if (!isOptional(meta.durationMs, "number")) return "meta.durationMs must be a number";
  if (meta.serviceDetails === null) delete meta.serviceDetails;
  const sender = meta.serviceDetails;
  if (sender === undefined) return undefined;
  if (!isFields(sender) || typeof sender.name !== "string" || typeof sender.version !== "string")
    return "meta.serviceDetails must have a name and a version";
  const fits =
    isOptional(sender.instanceId, "string") &&
    isOptional(sender.hostname, "string") &&
    isOptional(sender.ip, "string") &&
    isOptional(sender.pid, "number");
  return fits ? undefined : "meta.serviceDetails has a field of the wrong type";
}

function findAckFault(ack: unknown): string | undefined {
  if (ack === null) return undefined;
  if (!isFields(ack) || typeof ack.responderId !== "string") return "ack must have a responderId";
  if (!Number.isFinite(ack.responsesRemaining)) return "ack.responsesRemaining must be a number";
  return isOptional(ack.timeoutMs, "number") ? undefined : "ack.timeoutMs must be a number";
}

function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isOptional(value: unknown, type: "string" | "number"): boolean {
  return value === undefined || value === null || typeof value === type;
}

function malformed(topic: string, reason: string): PulsekitError {
  return new PulsekitError("MALFORMED_ENVELOPE", `A message on ${topic} is not an MSB envelope: ${reason}`);
}
