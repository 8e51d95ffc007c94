/** One MSB message, with the keys that other senders may leave out filled in. Unknown keys are kept. */
export interface Envelope<Payload = unknown> {
  readonly id: string;
  /** New for each request, and copied into its acks and responses. */
  readonly correlationId: string;
  readonly tags: readonly string[];
  readonly topics: EnvelopeTopics;
  readonly meta: EnvelopeMeta;
  /** `null` on requests. */
  readonly ack: Ack | null;
  /** `null` on a pure ack. */
  readonly payload: Payload | null;
}

/** Where a message is going, and where its replies go. */
export interface EnvelopeTopics {
  readonly to: string;
  /** Without it, replies are discarded. */
  readonly response?: string | undefined;
  /** The final topic, when `to` is an intermediary. */
  readonly forward?: string | undefined;
  readonly routingKey?: string | undefined;
}

/** Who sent a message and when. Dates are ISO 8601. */
export interface EnvelopeMeta {
  readonly createdAt: string;
  /** Milliseconds after `createdAt` at which receivers drop the message. 0 and `null` are never. */
  readonly ttl?: number | null | undefined;
  readonly publishedAt?: string | null | undefined;
  readonly durationMs?: number | null | undefined;
  readonly serviceDetails?: ServiceDetails | undefined;
  /** What the sender gave as `traceContext`. It is not checked on arrival. */
  readonly traceContext?: unknown;
}

/** The identity of one running instance of a service. */
export interface ServiceDetails {
  readonly name: string;
  readonly version: string;
  readonly instanceId?: string | undefined;
  readonly hostname?: string | undefined;
  readonly ip?: string | undefined;
  readonly pid?: number | undefined;
}

/** A responder's word to a requester. It has nothing to do with confirming a delivery to the broker. */
export interface Ack {
  /** The same on all replies of one responder to one request. */
  readonly responderId: string;
  /** A change to the number of responses that this responder still owes. 0 resets it. */
  readonly responsesRemaining: number;
  /** The deadline that the responder asks for, counted from the start of the request. */
  readonly timeoutMs?: number | null | undefined;
}

/** MSB's conventional request, which mirrors HTTP. A service may take any other JSON object. */
export interface RequestPayload<Body = unknown> {
  readonly method?: string | undefined;
  readonly url?: string | undefined;
  readonly headers?: Readonly<Record<string, string | readonly string[] | undefined>> | undefined;
  /** What the route's path captured. */
  readonly params?: Readonly<Record<string, string>> | undefined;
  readonly query?: Readonly<Record<string, unknown>> | undefined;
  readonly body?: Body | undefined;
  /** Binary data, as base64. */
  readonly bodyBuffer?: string | null | undefined;
}

/** MSB's conventional response. */
export interface ResponsePayload<Body = unknown> {
  /** 200 when absent. From 400 it is an error. */
  readonly statusCode?: number | undefined;
  readonly statusMessage?: string | undefined;
  readonly headers?: Readonly<Record<string, string | number | readonly string[] | undefined>> | undefined;
  readonly body?: Body | undefined;
  /** Binary data, as base64. */
  readonly bodyBuffer?: string | null | undefined;
}

export function isExpired({ meta }: Envelope, now: number): boolean {
  return typeof meta.ttl === "number" && meta.ttl !== 0 && Date.parse(meta.createdAt) + meta.ttl < now;
}

export function isErrorResponse({ statusCode }: ResponsePayload): boolean {
  return typeof statusCode === "number" && statusCode >= 400;
}
