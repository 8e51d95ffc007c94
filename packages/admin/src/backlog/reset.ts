import { describeError } from "@pulsekit/contracts";
import { earliestMessageId, latestMessageId, type MessageIdAdv } from "@pulsekit/messageid";
import { AdminError } from "../error.ts";
import { invalidOption } from "../options.ts";
import { partitionsOf } from "../partitions.ts";
import { subscriptionPath } from "../paths.ts";
import type { Call, Rest } from "../rest.ts";
import { isScalable, refuseScalable } from "../scalable/routes.ts";
import { ScalableSubscription } from "../scalable/subscriptions.ts";
import { positionBody, TopicLog } from "./topic-log.ts";

/**
 * The position to reset a subscription to. A time is compared with publish times, which come from the producers'
 * clocks.
 */
export type ResetTarget = "earliest" | "latest" | MessageIdAdv | Date;

const ENDS = { earliest: earliestMessageId, latest: latestMessageId } as const;

export async function reset(
  rest: Rest,
  topic: string,
  subscription: string,
  to: ResetTarget,
  call: Call,
): Promise<void> {
  const path = (partition: string): string => `${subscriptionPath(partition, subscription)}/resetcursor`;
  if (typeof to === "string" ? !Object.hasOwn(ENDS, to) : to instanceof Date && !(to.getTime() >= 0))
    throw invalidOption(`Could not ${call.action}: give "earliest", "latest", a message id, or a Date from 1970 on`);
  const target = typeof to === "string" ? ENDS[to] : to;
  if (!(target instanceof Date || isEnd(target))) {
    refuseScalable(
      topic,
      call.action,
      "Pulsar moves a scalable topic's subscription only to a time, the start or the end",
    );
    const log = await TopicLog.holding(rest, topic, target, call);
    log.cursor(subscription, call);
    const body = { ...positionBody(target.firstChunkMessageId ?? target), batchIndex: target.batchIndex ?? -1 };
    await rest.send("POST", path(log.topic), { ...call, body });
    return;
  }
  if (isScalable(topic)) {
    const end = !(target instanceof Date) && target.ledgerId === latestMessageId.ledgerId ? "latest" : 0;
    return new ScalableSubscription(rest, topic, subscription, call).reset(
      target instanceof Date ? target.getTime() : end,
    );
  }
  const partitions = await partitionsOf(rest, topic, call.signal);
  // Check that every partition has the subscription before any cursor is moved.
  for (const partition of partitions) (await TopicLog.read(rest, partition, call)).cursor(subscription, call);
  for (const [done, partition] of partitions.entries()) {
    try {
      if (target instanceof Date) await rest.send("POST", `${path(partition)}/${target.getTime()}`, call);
      else await rest.send("POST", path(partition), { ...call, body: positionBody(target) });
    } catch (error) {
      if (done === 0 || !(error instanceof AdminError)) throw error;
      const message = `${describeError(error)}. ${done} of ${partitions.length} partitions have been reset`;
      throw new AdminError(error.code, message, { cause: error, status: error.status, retriable: error.retriable });
    }
  }
}

function isEnd(id: MessageIdAdv): boolean {
  return Object.values(ENDS).some(({ ledgerId, entryId }) => id?.ledgerId === ledgerId && id.entryId === entryId);
}
