import type { OutgoingHttpHeaders } from "node:http";
import type { TopicName } from "@pulsekit/contracts";
import type { BrokerState } from "../state.ts";
import { topicName } from "../topics/catalog.ts";

export interface AdminRequest {
  readonly state: BrokerState;
  /** The decoded path segment that the route calls `:name`. */
  readonly param: (name: string) => string;
  readonly query: URLSearchParams;
  /** The parsed JSON, or `undefined` if there is none. */
  readonly body: unknown;
  readonly contentType: string;
}

/**
 * Handles a request. The result is the reply: `undefined` is a 204, a string is sent as bare text, a `Reply` or a
 * `RawReply` is sent as it is, and anything else is sent as JSON.
 */
export type Action = (request: AdminRequest) => unknown;

/** Actions by path, and then by method. Of two paths that match, the earlier wins. */
export type Routes = Readonly<Record<string, Readonly<Record<string, Action>>>>;

/** A successful reply with a status other than the usual one. */
export class Reply {
  readonly status: number;
  readonly body: unknown;

  constructor(status: number, body: unknown) {
    this.status = status;
    this.body = body;
  }
}

/** A reply with headers of its own, and a body that is whole or comes in pieces. */
export class RawReply {
  readonly headers: OutgoingHttpHeaders;
  readonly body: Buffer | Iterable<string>;

  constructor(headers: OutgoingHttpHeaders, body: Buffer | Iterable<string>) {
    this.headers = headers;
    this.body = body;
  }
}

export class HttpError extends Error {
  readonly status: number;

  constructor(status: number, reason: string) {
    super(reason);
    this.status = status;
  }
}

export const NAMESPACE = "/admin/v2/namespaces/:tenant/:namespace";
export const TOPIC = "/admin/v2/:domain/:tenant/:namespace/:topic";

export function namespaceOf({ param }: AdminRequest): string {
  return `${nameOf(param("tenant"))}/${nameOf(param("namespace"))}`;
}

/** Checks the name of a tenant or a namespace. */
export function nameOf(segment: string): string {
  if (/^[-=:.\w]+$/.test(segment)) return segment;
  throw new HttpError(412, "A tenant or namespace may hold only letters, digits and - = : . _");
}

export function topicOf(request: AdminRequest, domain: string = request.param("domain")): TopicName {
  const name = topicName(`${domain}://${namespaceOf(request)}/${request.param("topic")}`);
  if (name.namespace !== namespaceOf(request)) throw new HttpError(412, "A topic's own name may not hold a slash");
  return name;
}

export function flag({ query }: AdminRequest, name: string, byDefault = false): boolean {
  const text = query.get(name);
  return text === null ? byDefault : text.toLowerCase() === "true";
}

/** Like Pulsar, this also accepts a string of digits, which is how a client sends a 64-bit number exactly. */
export function integerOf(value: unknown, what: string): number {
  if (typeof value === "string" && /^-?\d{1,19}$/.test(value)) return Number(value);
  if (typeof value === "number" && Number.isInteger(value)) return value;
  throw new HttpError(400, `${what} must be a whole number`);
}

export function fieldsOf(value: unknown, what: string): Readonly<Record<string, unknown>> {
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return value as Record<string, unknown>;
  throw new HttpError(400, `${what} must be a JSON object`);
}
