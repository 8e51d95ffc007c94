// Where a subscription begins on each segment. Pulsar gives a new segment a cursor only for the subscriptions that its
// controller knows: see workarounds/unknown-subscription.ts. So a consumer that comes back after a split can find no
// cursor on the children, and "latest" would skip all that they hold.
import type { TopicName } from "@pulsekit/contracts";
import { latestMessageId } from "@pulsekit/messageid";
import { abortable, isRetriable, noop, retrying } from "@pulsekit/support";
import type { Request } from "../../connection/requests.ts";
import type { ClientContext } from "../../context.ts";
import { hasCode } from "../../errors.ts";
import { positionOf } from "../../ids.ts";
import type { Layout, SegmentInfo } from "../../scalable/layout.ts";
import { ANY_SCHEMA } from "../../workarounds/silent-subscription.ts";
import type { ConsumerSettings } from "../options.ts";
import { subscribeRequest } from "../subscribe-request.ts";
import { segmentSettings } from "./segment-settings.ts";

/** The text of the broker's refusal while another member is checking whether the cursor exists. See `hasCursor`. */
const BEING_LOOKED_FOR = /NonDurable subscription/i;

interface SubscriptionStart {
  readonly context: ClientContext;
  readonly settings: ConsumerSettings;
  readonly layout: Layout;
  readonly signal: AbortSignal;
}

/**
 * The segments that start at "latest" if they lack a cursor: those whose ancestors have no cursor of the subscription.
 */
async function findUnsubscribed(start: SubscriptionStart): Promise<Set<SegmentInfo>> {
  const { layout, settings } = start;
  const unsubscribed = new Set<SegmentInfo>();
  if (settings.from === "earliest") return unsubscribed;
  for (const segment of layout.segments) {
    const isFirst = layout.parentsOf(segment).every((parent) => unsubscribed.has(parent));
    if (isFirst && !(segment.sealed && (await hasCursor(start, segment.topic)))) unsubscribed.add(segment);
  }
  return unsubscribed;
}

/**
 * Creates the cursors that cannot wait until their segment is assigned to a stream consumer: those of active segments,
 * which must retain new messages, and those that start at "latest". Children come first, so that a member which starts
 * meanwhile never finds a parent that has a cursor while its child has none.
 */
export async function createCursors(start: SubscriptionStart): Promise<void> {
  const { layout, settings } = start;
  const atLatest = await findUnsubscribed(start);
  // One more key-shared consumer would take buckets from the members, which then stand still until it has left.
  const kind = settings.type === "shared" ? "Shared" : "Exclusive";
  const create = (segment: SegmentInfo): Promise<void> =>
    subscribeAndLeave(start, segment.topic, segmentSettings(settings, segment), {
      initialPosition: atLatest.has(segment) ? "Latest" : "Earliest",
      kind,
      keyShared: undefined,
    }).catch((error: unknown) =>
      hasCode(error, "CONSUMER_BUSY", "TOPIC_NOT_FOUND") ? undefined : Promise.reject(error),
    );
  await Promise.all(layout.active.map(create));
  for (const segment of layout.segments.toReversed())
    if (segment.sealed && atLatest.has(segment)) await create(segment);
}

/**
 * Tests for a durable cursor by making a non-durable subscription with the same name, which the broker refuses if the
 * cursor exists. Any `NOT_ALLOWED` or `CONSUMER_BUSY` counts as true.
 */
async function hasCursor(start: SubscriptionStart, topic: TopicName): Promise<boolean> {
  const look = { kind: "Shared", keyShared: undefined, durable: false, start: positionOf(latestMessageId) } as const;
  try {
    await subscribeAndLeave(start, topic, start.settings, look);
    return false;
  } catch (error) {
    if (!hasCode(error, "TOPIC_NOT_FOUND", "NOT_ALLOWED", "CONSUMER_BUSY")) throw error;
    return error.code !== "TOPIC_NOT_FOUND";
  }
}

export function isBeingLookedFor(error: unknown): boolean {
  return hasCode(error, "NOT_ALLOWED") && BEING_LOOKED_FOR.test(error.message);
}

function subscribeAndLeave(
  { context, signal }: SubscriptionStart,
  topic: TopicName,
  settings: ConsumerSettings,
  fields: Partial<Request<"subscribe">>,
): Promise<void> {
  const action = `subscribe to ${topic.parent} as ${settings.subscription}`;
  const attempt = async (): Promise<void> => {
    const connection = await context.clusters.current.lookup.owner(topic, signal);
    const consumerId = context.nextId();
    const request = { ...subscribeRequest(settings, topic, consumerId, connection.faults), ...fields };
    try {
      await connection.request({ ...request, schema: ANY_SCHEMA, createTopic: false }, action, signal);
    } finally {
      // Close even after an abort, or this consumer would keep the others out for as long as the connection lives.
      await abortable(connection.request({ type: "closeConsumer", consumerId }, action).catch(noop), signal);
    }
  };
  return retrying(context.settings, signal, attempt, (error) => isRetriable(error) || isBeingLookedFor(error));
}
