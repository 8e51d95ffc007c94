import type { Envelope, ServiceDetails, TopicStats } from "@pulsekit/bus";
import * as v from "valibot";

const count = v.pipe(v.number(), v.finite(), v.minValue(0));
// Java's agent may write a date as epoch milliseconds.
const time = v.pipe(
  v.nullish(v.union([v.string(), v.number()])),
  v.transform((value) => (value ? new Date(value).getTime() || undefined : undefined)),
);
const payloadSchema = v.object({
  body: v.record(
    v.string(),
    v.object({
      producers: v.nullish(v.boolean()),
      consumers: v.nullish(v.boolean()),
      lastProducedAt: v.optional(time),
      lastConsumedAt: v.optional(time),
    }),
  ),
  // MSB's own agents send no counts.
  stats: v.optional(
    v.record(
      v.string(),
      v.object({ requests: count, errors: count, rejected: count, latencyMs: v.array(v.tuple([count, count])) }),
    ),
  ),
});

export interface ChannelUse {
  readonly producers?: boolean | null | undefined;
  readonly consumers?: boolean | null | undefined;
  readonly lastProducedAt?: number | undefined;
  readonly lastConsumedAt?: number | undefined;
}

/** What one instance last said of itself. */
export interface Report {
  readonly sender: ServiceDetails & { readonly instanceId: string };
  readonly topics: Readonly<Record<string, ChannelUse>>;
  readonly stats: Readonly<Record<string, TopicStats>>;
}

/** Reads an announcement or a heartbeat response. Anything else gives `undefined`. */
export function readReport({ meta: { serviceDetails }, payload }: Envelope): Report | undefined {
  const parsed = v.safeParse(payloadSchema, payload, { abortEarly: true });
  if (!parsed.success || typeof serviceDetails?.instanceId !== "string") return undefined;
  const { body, stats = {} } = parsed.output;
  return { sender: { ...serviceDetails, instanceId: serviceDetails.instanceId }, topics: body, stats };
}
