// The metrics of topics and subscriptions in Prometheus's text format, under Pulsar's names and labels.
import { type BrokerState, PULSAR_VERSION } from "../state.ts";
import type { Subscription } from "../subscriptions/subscription.ts";
import { CLUSTER } from "../topics/policies.ts";
import type { Topic } from "../topics/topic.ts";
import {
  backlogAgeSeconds,
  backlogBytes,
  backlogCount,
  consumersOf,
  highest,
  isSubscriptionBlocked,
  slowestOf,
  sum,
  unackedCount,
} from "./figures.ts";
import { ratesOf } from "./subscription-stats.ts";

const PIECE_LENGTH = 1 << 16;

const OF_TOPICS: Readonly<Record<string, (topic: Topic, now: number) => number>> = {
  subscriptions_count: ({ subscriptions }) => subscriptions.live.length,
  producers_count: ({ producers }) => producers.admitted.length,
  consumers_count: (topic) => consumersOf(topic).length,
  rate_in: ({ received }, now) => received.rate(now).messages,
  throughput_in: ({ received }, now) => received.rate(now).bytes,
  rate_out: (topic, now) => ratesOf(consumersOf(topic), now).msgRateOut,
  throughput_out: (topic, now) => ratesOf(consumersOf(topic), now).msgThroughputOut,
  in_messages_total: ({ received }) => received.messages,
  in_bytes_total: ({ received }) => received.bytes,
  msg_backlog: ({ subscriptions }) => sum(subscriptions.live, backlogCount),
  storage_size: ({ log }) => log.sizeBytes,
  storage_logical_size: ({ log }) => log.sizeBytes,
  storage_backlog_size: (topic) => backlogBytes(topic, slowestOf(topic)),
  storage_backlog_age_seconds: backlogAgeSeconds,
  txn_tb_active_total: ({ transactions }) => transactions.open,
  txn_tb_committed_total: ({ transactions }) => transactions.committed,
  txn_tb_aborted_total: ({ transactions }) => transactions.aborted,
};

const OF_SUBSCRIPTIONS: Readonly<Record<string, (subscription: Subscription, now: number, topic: Topic) => number>> = {
  out_messages_total: ({ sent }) => sent.messages,
  out_bytes_total: ({ sent }) => sent.bytes,
  subscription_back_log: backlogCount,
  subscription_back_log_no_delayed: (subscription) => backlogCount(subscription) - subscription.delayed,
  subscription_delayed: ({ delayed }) => delayed,
  subscription_unacked_messages: unackedCount,
  subscription_blocked_on_unacked_messages: (subscription, _, topic) =>
    Number(isSubscriptionBlocked(topic, subscription)),
  subscription_consumers_count: ({ consumers }) => consumers.size,
  subscription_msg_rate_out: ({ consumers }, now) => ratesOf(consumers, now).msgRateOut,
  subscription_msg_throughput_out: ({ consumers }, now) => ratesOf(consumers, now).msgThroughputOut,
  subscription_msg_rate_redeliver: ({ consumers }, now) => ratesOf(consumers, now).msgRateRedeliver,
  subscription_msg_ack_rate: ({ consumers }, now) => ratesOf(consumers, now).messageAckRate,
  subscription_msg_rate_expired: ({ expired }, now) => expired?.rate(now).messages ?? 0,
  subscription_total_msg_expired: ({ expired }) => expired?.messages ?? 0,
  subscription_last_expire_timestamp: ({ expired }) => expired?.lastAt ?? 0,
  subscription_last_acked_timestamp: ({ consumers }) => highest(consumers, ({ acked }) => acked.lastAt),
  subscription_last_consumed_timestamp: ({ consumers }) => highest(consumers, ({ sent }) => sent.lastAt),
  subscription_last_consumed_flow_timestamp: ({ lastFlowAt }) => lastFlowAt,
  subscription_last_mark_delete_advanced_timestamp: ({ advancedAt }) => advancedAt,
};

/** Yields the metrics in pieces, because with many topics the whole text would not fit in memory. */
export function* metrics(state: BrokerState): Generator<string> {
  let piece = "";
  for (const line of lines(state)) {
    piece += `${line}\n`;
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = "";
  }
  yield piece;
}

function* lines({ catalog, clock }: BrokerState): Generator<string> {
  const topics = [...catalog.topics];
  yield "# TYPE pulsar_version_info gauge";
  yield `pulsar_version_info{cluster="${CLUSTER}",version="${PULSAR_VERSION}"} 1`;
  yield "# TYPE pulsar_broker_topics_count gauge";
  yield `pulsar_broker_topics_count{cluster="${CLUSTER}"} ${topics.length}`;
  // Pulsar declares its totals as gauges too.
  for (const [name, read] of Object.entries(OF_TOPICS)) {
    yield `# TYPE pulsar_${name} gauge`;
    for (const topic of topics) yield `pulsar_${name}{${labelsOf(topic)}} ${read(topic, clock.now())}`;
  }
  for (const [name, read] of Object.entries(OF_SUBSCRIPTIONS)) {
    yield `# TYPE pulsar_${name} gauge`;
    for (const topic of topics) {
      for (const each of topic.subscriptions.live)
        yield `pulsar_${name}{${labelsOf(topic)},subscription=${quote(each.name)}} ${read(each, clock.now(), topic)}`;
    }
  }
}

function labelsOf({ name }: Topic): string {
  return `cluster="${CLUSTER}",namespace=${quote(name.namespace)},topic=${quote(name.fullName)}`;
}

function quote(label: string): string {
  return `"${label.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}
