import { randomBytes } from "node:crypto";
import { describeError, PulsekitError } from "@pulsekit/contracts";
import type { Ack, Envelope, EnvelopeTopics, ServiceDetails } from "./envelope.ts";
import { findExcess, hasTooManyValues, MAX_NESTING, maxValuesFor } from "./limits.ts";

export interface EnvelopeParts {
  readonly correlationId: string;
  readonly tags: readonly string[];
  /** `to`, `response` and `forward` must be checked topic names, which need no escaping. */
  readonly topics: EnvelopeTopics;
  /** Epoch milliseconds. */
  readonly createdAt: number;
  readonly ttl: number | null;
  readonly ack: Ack | null;
  readonly payload: object | null;
  readonly traceContext?: Readonly<Record<string, string>> | undefined;
}

const ISO_ENDINGS = Array.from({ length: 1000 }, (_, ms) => `${String(ms).padStart(3, "0")}Z`);

/** Writes envelopes in the one form that every MSB version, Node or Java, accepts. */
export class EnvelopeWriter {
  readonly #sender: string;
  readonly #maxBytes: number;
  readonly #idPrefix = randomBytes(8).toString("hex");
  #idCount = 0;
  #second = Number.NaN;
  /** `#second` in ISO 8601, up to and including the decimal point. */
  #isoSecond = "";

  constructor(sender: ServiceDetails, maxBytes: number) {
    this.#sender = JSON.stringify(sender);
    this.#maxBytes = maxBytes;
  }

  nextId(): string {
    return this.#idPrefix + (this.#idCount++).toString(16).padStart(8, "0");
  }

  /** Throws `INVALID_PAYLOAD` or `ENVELOPE_TOO_LARGE`. */
  write({ correlationId, tags, topics, createdAt, ttl, ack, payload, traceContext }: EnvelopeParts): string {
    const trace = traceContext === undefined ? "" : `,"traceContext":${JSON.stringify(traceContext)}`;
    const now = Date.now();
    const text =
      `{"id":"${this.nextId()}","correlationId":${JSON.stringify(correlationId)},` +
      `"tags":${tags.length === 0 ? "[]" : JSON.stringify(tags)},"topics":${writeTopics(topics)},` +
      `"meta":{"ttl":${ttl},"createdAt":"${this.#isoTime(createdAt)}","publishedAt":"${this.#isoTime(now)}",` +
      `"durationMs":${now - createdAt},"serviceDetails":${this.#sender}${trace}},` +
      `"ack":${writeAck(ack)},"payload":${payload === null ? "null" : writePayload(payload, topics.to)}}`;
    return this.#withinLimit(text, topics.to);
  }

  /** The same message, with its sender, expiry and reply topic, addressed to `to`. */
  readdress(envelope: Envelope, to: string): string {
    return this.#withinLimit(
      JSON.stringify({ ...envelope, topics: { ...envelope.topics, to, forward: undefined } }),
      to,
    );
  }

  #isoTime(time: number): string {
    const second = Math.floor(time / 1000);
    if (second !== this.#second) {
      this.#second = second;
      this.#isoSecond = new Date(time).toISOString().slice(0, -4);
    }
    return this.#isoSecond + ISO_ENDINGS[time - second * 1000];
  }

  #withinLimit(text: string, topic: string): string {
    const maxBytes = this.#maxBytes;
    // One UTF-16 unit takes at most three bytes, so most texts need no count.
    const size = text.length * 3 <= maxBytes ? 0 : Buffer.byteLength(text);
    if (size > maxBytes) throw tooLarge(`A message of ${size} bytes for ${topic} is over the limit of ${maxBytes}`);
    if (hasTooManyValues(text, maxBytes))
      throw tooLarge(`A message for ${topic} has more than ${maxValuesFor(maxBytes)} JSON values`);
    return text;
  }
}

/** Node's MSB takes any falsy payload for an ack, so only objects are sent. */
export function checkPayload(payload: unknown, topic: string): void {
  if (typeof payload !== "object" || payload === null)
    throw invalidPayload(topic, "it must be an object, such as { body }");
}

function writeAck(ack: Ack | null): string {
  if (ack === null) return "null";
  const { responderId, responsesRemaining, timeoutMs } = ack;
  const timeout = timeoutMs === undefined ? "" : `,"timeoutMs":${timeoutMs}`;
  return `{"responderId":${JSON.stringify(responderId)},"responsesRemaining":${responsesRemaining}${timeout}}`;
}

function writeTopics({ to, response, forward, routingKey }: EnvelopeTopics): string {
  let text = `{"to":"${to}"`;
  if (response !== undefined) text += `,"response":"${response}"`;
  if (forward !== undefined) text += `,"forward":"${forward}"`;
  if (routingKey !== undefined) text += `,"routingKey":${JSON.stringify(routingKey)}`;
  return `${text}}`;
}

function writePayload(payload: object, topic: string): string {
  let text: string | undefined;
  try {
    text = JSON.stringify(payload);
  } catch (error) {
    throw invalidPayload(topic, describeError(error));
  }
  if (text === undefined) throw invalidPayload(topic, "it has no JSON form");
  if (text.length >= 2 * MAX_NESTING && findExcess(text, MAX_NESTING - 1, Number.POSITIVE_INFINITY) !== undefined)
    throw invalidPayload(topic, `it nests deeper than ${MAX_NESTING - 1} levels`);
  return text;
}

function invalidPayload(topic: string, reason: string): PulsekitError {
  return new PulsekitError("INVALID_PAYLOAD", `Cannot send this payload to ${topic}: ${reason}`);
}

function tooLarge(fault: string): PulsekitError {
  return new PulsekitError("ENVELOPE_TOO_LARGE", `${fault}. Send less, or raise maxEnvelopeBytes on both sides`);
}
