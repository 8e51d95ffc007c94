import type { Envelope } from "@pulsekit/bus";
import { printableJson } from "@pulsekit/support";

const SECRET_HEADER = /^(authorization|proxy-authorization|cookie|set-cookie|x-api-key)$/i;

/** One message as one line of JSON, without its line end. */
export function logLine(topic: string, envelope: Envelope, withPayload: boolean): string {
  const { correlationId, tags, ack, payload, meta } = envelope;
  const line = {
    time: new Date().toISOString(),
    topic,
    kind: kindOf(envelope),
    service: meta.serviceDetails?.name,
    instanceId: meta.serviceDetails?.instanceId,
    correlationId,
    tags,
    ack: ack ?? undefined,
    payload: withPayload ? withoutSecrets(payload) : undefined,
  };
  return printableJson(JSON.stringify(line));
}

function kindOf({ ack, payload, topics }: Envelope): string {
  if (ack !== null) return payload === null ? "ack" : "response";
  return topics.response === undefined ? "message" : "request";
}

function withoutSecrets(payload: unknown): unknown {
  if (typeof payload !== "object" || payload === null || !("headers" in payload)) return payload;
  if (typeof payload.headers !== "object" || payload.headers === null) return payload;
  const headers = Object.entries(payload.headers).map(([name, value]: [string, unknown]) => [
    name,
    SECRET_HEADER.test(name) ? "[hidden]" : value,
  ]);
  return { ...payload, headers: Object.fromEntries(headers) };
}
