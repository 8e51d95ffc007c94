// The parts of Pulsar's stats of a topic that mean something here, under Pulsar's names.
import type { AccessMode } from "@pulsekit/proto";
import type { Producer } from "../topics/producer.ts";
import type { Topic } from "../topics/topic.ts";
import { backlogAgeSeconds, backlogBytes, consumersOf, oldestPublishTime, slowestOf, timeText } from "./figures.ts";
import type { Rate } from "./meter.ts";
import { ratesOf, type Stats, type StatsOptions, subscriptionStats } from "./subscription-stats.ts";

export const ACCESS_MODE_NAMES: Readonly<Record<AccessMode, string>> = {
  SharedAccess: "Shared",
  ExclusiveAccess: "Exclusive",
  WaitForExclusive: "WaitForExclusive",
  ExclusiveWithFencing: "ExclusiveWithFencing",
};

/** The stats of a topic that is not partitioned, or of one partition. */
export function topicStats(topic: Topic, ownerBroker: string, options: StatsOptions): Stats {
  const { received, producers, subscriptions, transactions, log } = topic;
  const now = topic.clock.now();
  const { msgRateOut, msgThroughputOut } = ratesOf(consumersOf(topic), now);
  const { sent } = subscriptions;
  const slowest = slowestOf(topic);
  const earliest = options.getEarliestTimeInBacklog && slowest ? oldestPublishTime(slowest) : undefined;
  return {
    ...ratesIn(received.rate(now)),
    msgRateOut,
    msgThroughputOut,
    msgInCounter: received.messages,
    bytesInCounter: received.bytes,
    msgOutCounter: sent.messages,
    bytesOutCounter: sent.bytes,
    storageSize: log.sizeBytes,
    backlogSize: backlogBytes(topic, slowest),
    backlogQuotaLimitSize: topic.policy("sizeQuota").limitSize,
    backlogQuotaLimitTime: topic.policy("ageQuota").limitTime,
    earliestMsgPublishTimeInBacklogs: earliest ?? 0,
    oldestBacklogMessageAgeSeconds: backlogAgeSeconds(topic),
    oldestBacklogMessageSubscriptionName: slowest?.name,
    ongoingTxnCount: transactions.open,
    committedTxnCount: transactions.committed,
    abortedTxnCount: transactions.aborted,
    publishers: options.excludePublishers ? [] : producers.admitted.map((each) => publisherStats(each, now)),
    waitingPublishers: producers.waitingCount,
    topicEpoch: producers.epoch,
    deduplicationStatus: topic.policy("deduplication") ? "Enabled" : "Disabled",
    subscriptions: Object.fromEntries(
      subscriptions.live.map((each) => [each.name, subscriptionStats(topic, each, options)]),
    ),
    replication: {},
    ownerBroker,
    topicCreationTimeStamp: topic.createdAt,
    // The meter is reset by a restart but the log is not, so the log is the fallback.
    lastPublishTimeStamp: received.lastAt || (log.get(log.lastReadable(false))?.storedAt ?? 0),
  };
}

function ratesIn({ messages, bytes }: Rate): Stats {
  return { msgRateIn: messages, msgThroughputIn: bytes, averageMsgSize: messages > 0 ? bytes / messages : 0 };
}

function publisherStats(producer: Producer, now: number): Stats {
  return {
    ...ratesIn(producer.received.rate(now)),
    producerName: producer.name,
    producerId: Number(producer.request.producerId),
    accessMode: ACCESS_MODE_NAMES[producer.accessMode],
    address: producer.client.address,
    clientVersion: producer.client.version,
    connectedSince: timeText(producer.connectedAt),
    metadata: producer.request.properties ?? {},
  };
}
