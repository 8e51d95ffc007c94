import type { Stuck, SubscriptionLag } from "@pulsekit/admin";
import type { ReactNode } from "react";
import { Notice } from "../../components/states.tsx";
import { visible } from "../../format.ts";

const REASONS: Readonly<Record<Stuck["reason"], readonly [label: string, advice: string]>> = {
  "no-consumer": ["no consumer", "Its process is down, or the broker refuses it. Read that process's log."],
  "blocked-on-unacked": [
    "blocked",
    "The consumer receives and does not ack. A restart has the messages delivered again.",
  ],
  "no-permits": [
    "no permits",
    "A handler hangs, or the consumer is paused or slow. If the lag does not fall, peek at the oldest message.",
  ],
  "not-acking": ["not acking", "A handler hangs, or keeps failing on one message. Peek at the oldest message."],
  delayed: ["delayed", "They were sent with a delay, so there is nothing to do."],
  "open-transaction": ["open transaction", "Find its producer, or wait for its timeout."],
};

/** Whether the subscription only retains dead letters until they are replayed. If so, it never has a consumer. */
function keepsDeadLetters({ topic, subscription }: SubscriptionLag): boolean {
  return topic.endsWith("-DLQ") && subscription.endsWith("dead-letters");
}

export function StuckBadge({ lag }: { lag: SubscriptionLag }): ReactNode {
  if (!lag.stuck) return null;
  if (keepsDeadLetters(lag)) return <span className="badge bad">letters waiting</span>;
  return (
    <span className={lag.stuck.reason === "delayed" ? "badge" : "badge warning"} title={lag.stuck.message}>
      {REASONS[lag.stuck.reason][0]}
    </span>
  );
}

export function StuckNotice({ lag }: { lag: SubscriptionLag }): ReactNode {
  if (!lag.stuck) return null;
  if (keepsDeadLetters(lag)) return <Notice>It keeps the dead letters until they are replayed or discarded.</Notice>;
  const { reason, message } = lag.stuck;
  return (
    <Notice tone={reason === "delayed" ? "info" : "warning"}>
      <strong>{visible(message.charAt(0).toUpperCase() + message.slice(1))}.</strong> {REASONS[reason][1]}
    </Notice>
  );
}
