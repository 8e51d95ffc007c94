import { PulsekitError, parseTopicName, type TopicName, type WaitOptions } from "@pulsekit/contracts";
import { checkInteger, hooksOf, sleep, systemClock, warnOfUnknownOptions } from "@pulsekit/support";
import type { ScalableTopic } from "./scalable/scalable-topic.ts";
import type { BrokerState } from "./state.ts";
import type { Subscription } from "./subscriptions/subscription.ts";

/** The options of `broker.drained`. */
export interface DrainedOptions extends WaitOptions {
  /**
   * How long to wait, in milliseconds of real time even if the broker has a test clock. Default 4,000, which is less
   * than the default test timeout of Jest and Vitest.
   */
  readonly timeoutMs?: number | undefined;
}

const DEFAULT_TIMEOUT_MS = 4000;
const POLL_MS = 2;
const ADVANCE_FIRST =
  "If a nack, a retry or a delay is pending, advance the test clock first. A consumer whose run has stopped keeps its messages until you close it";

/**
 * Resolves once the subscription has no backlog. Each poll calls `current`, because a restart can replace the state.
 */
export async function drained(
  current: () => BrokerState | undefined,
  topic: string,
  subscription: string,
  options: DrainedOptions = {},
): Promise<void> {
  warnOfUnknownOptions("drained", options, { signal: true, timeoutMs: true });
  const name = parseTopicName(topic);
  const timeoutMs = checkInteger("timeoutMs", options.timeoutMs ?? DEFAULT_TIMEOUT_MS, 0);
  const deadline = systemClock.now() + timeoutMs;
  options.signal?.throwIfAborted();
  for (;;) {
    const state = current();
    const parts = state && partsOf(state, name, subscription);
    const unread = state ? unreadCount(state.scalable.find(name), subscription) : 0;
    if (unread === 0 && parts?.every(({ backlog }) => backlog.isEmpty)) return;
    if (systemClock.now() >= deadline) {
      const reason = parts ? describeBacklog(parts, unread) : "the broker is down";
      const advice = state && hooksOf(state.clock) ? `. ${ADVANCE_FIRST}` : "";
      throw new PulsekitError(
        "TIMEOUT",
        `${subscription} on ${name.fullName} did not drain in ${timeoutMs} ms: ${reason}${advice}`,
      );
    }
    await sleep(systemClock, POLL_MS, options.signal);
  }
}

function partsOf(state: BrokerState, name: TopicName, subscription: string): Subscription[] {
  const all = state.topicsNamed(name).flatMap((topic) => topic.subscriptions.live);
  const parts = all.filter((each) => each.name === subscription);
  if (parts.length > 0 || state.scalable.find(name)?.subscriptions.has(subscription)) return parts;
  const names = [...new Set(all.map((each) => each.name))];
  const advice = names.length > 0 ? `It has: ${names.join(", ")}` : "Subscribe first";
  throw new PulsekitError(
    "SUBSCRIPTION_NOT_FOUND",
    `${name.fullName} has no subscription "${subscription}". ${advice}`,
  );
}

/**
 * Counts the entries in segments that the subscription has yet to reach. Segments that were sealed before the
 * subscription began do not count.
 */
function unreadCount(scalable: ScalableTopic | undefined, subscription: string): number {
  if (!scalable) return 0;
  let count = 0;
  let hasBegun = false;
  for (const segment of scalable.layout.segments) {
    const topic = scalable.topicOf(segment);
    if (topic?.subscriptions.find(subscription)) hasBegun = true;
    else if (hasBegun || !segment.sealed || scalable.groups.has(subscription)) count += topic?.log.count ?? 0;
  }
  return count;
}

function describeBacklog(parts: readonly Subscription[], unread: number): string {
  const entries = parts.reduce((sum, { backlog }) => sum + [...backlog.cursor.unacked()].length, unread);
  const delayed = parts.reduce((sum, part) => sum + part.delayed, 0);
  const backlog = entries === 1 ? "1 entry is not acked" : `${entries} entries are not acked`;
  if (parts.every(({ consumers }) => consumers.size === 0)) return `${backlog}, and no consumer is connected`;
  return delayed > 0 ? `${backlog}, and the delivery time of ${delayed} has not come` : backlog;
}
