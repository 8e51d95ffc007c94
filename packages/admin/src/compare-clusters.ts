import { randomUUID } from "node:crypto";
import { describeError, isPulsekitError, parseTopicName, type WaitOptions } from "@pulsekit/contracts";
import { noop, sleep, systemClock, warnOfUnknownOptions } from "@pulsekit/support";
import type { TopicsAdmin } from "./topics.ts";

/** The client methods that `compareClusters` uses. A `Client` from `@pulsekit/client` has them. */
export interface ComparedClient {
  listTopics(namespace: string, options?: WaitOptions): Promise<string[]>;
  getPartitions(topic: string, options: WaitOptions & { readonly createTopic: boolean }): Promise<string[]>;
  createReader(
    options: WaitOptions & {
      readonly topic: string;
      readonly name: string;
      readonly createTopic: boolean;
      readonly receiverQueueSize: number;
    },
  ): Promise<{ close(): Promise<void> }>;
}

/** Where `compareClusters` opens its reader. The client's role must be allowed to consume there. */
export interface CompareOptions extends WaitOptions {
  /** A topic to try first. It need not exist. */
  readonly topic?: string | undefined;
  /** Default: the namespace of `topic`, or else "public/default". */
  readonly namespace?: string | undefined;
}

/** Whether two URLs lead to one cluster. With "unknown", `reason` says what prevented the test. */
export type ClusterComparison =
  { readonly verdict: "same" | "different" } | { readonly verdict: "unknown"; readonly reason: string };

type Topics = Pick<TopicsAdmin, "stats" | "delete">;

/** A topic that is moving to another broker briefly has no consumers, so the stats are read several times. */
const PAUSES_MS = [0, 100, 400];

/**
 * Finds out whether an admin client and a client reach the same cluster. Names and addresses cannot tell: every
 * standalone is called "standalone", and proxies and containers hide or repeat addresses. So the client opens a reader
 * with a random name, and the admin client looks for that name in the topic's stats. Nothing is published or acked.
 */
export async function compareClusters(
  { topics }: { readonly topics: Topics },
  client: ComparedClient,
  options: CompareOptions = {},
): Promise<ClusterComparison> {
  warnOfUnknownOptions("compareClusters", options, { topic: true, namespace: true, signal: true });
  const { topic, signal } = options;
  const namespace = options.namespace ?? (topic === undefined ? "public/default" : parseTopicName(topic).namespace);
  const onExisting = async (name: string): Promise<boolean> => {
    const { scalable, parent } = parseTopicName(name);
    const [partition = name] = await client.getPartitions(scalable ? parent : name, { createTopic: false, signal });
    return seesReader(topics, client, partition, false, signal);
  };
  const onAnother = async (where: string): Promise<boolean | undefined> => {
    const names = await client.listTopics(where, { signal });
    const name = names.find((each) => !parseTopicName(each).localName.startsWith("__"));
    return name === undefined ? undefined : onExisting(name);
  };
  const attempts = [
    async () => (topic === undefined ? undefined : onExisting(topic)),
    // The namespace may be one that is about to be created.
    ...[...new Set([namespace, "public/default"])].flatMap((where) => [
      () => onAnother(where),
      () => onTemporary(topics, client, where, signal),
    ]),
  ];
  const failures: unknown[] = [];
  for (const attempt of attempts) {
    try {
      const isSeen = await attempt();
      if (isSeen !== undefined) return { verdict: isSeen ? "same" : "different" };
    } catch (error) {
      signal?.throwIfAborted();
      failures.push(error);
      // Trying another topic would only fail after the same wait.
      if (isPulsekitError(error, "TIMEOUT") || isPulsekitError(error, "CONNECTION_FAILED")) break;
    }
  }
  const telling = failures.find((error) => !isPulsekitError(error, "TOPIC_NOT_FOUND")) ?? failures[0];
  return { verdict: "unknown", reason: describeError(telling) };
}

/** For a namespace without topics. A non-persistent topic stores nothing, and Pulsar drops it once it is idle. */
async function onTemporary(
  topics: Topics,
  client: ComparedClient,
  namespace: string,
  signal: AbortSignal | undefined,
): Promise<boolean> {
  const topic = `non-persistent://${namespace}/pulsekit-check-${randomUUID()}`;
  const isSeen = await seesReader(topics, client, topic, true, signal);
  if (isSeen) await topics.delete(topic, { force: true, signal }).catch(noop);
  return isSeen;
}

async function seesReader(
  topics: Topics,
  client: ComparedClient,
  topic: string,
  createTopic: boolean,
  signal: AbortSignal | undefined,
): Promise<boolean> {
  const name = `pulsekit-check-${randomUUID()}`;
  const reader = await client.createReader({ topic, name, createTopic, receiverQueueSize: 1, signal });
  try {
    for (const pauseMs of PAUSES_MS) {
      if (pauseMs > 0) await sleep(systemClock, pauseMs, signal);
      const stats = await topics.stats(topic, { signal }).catch((error: unknown) => {
        // If the reader is on a scalable topic, a cluster that does not support those must be a different cluster.
        if (isPulsekitError(error, "NOT_FOUND") || isPulsekitError(error, "UNSUPPORTED")) return undefined;
        throw error;
      });
      const consumers = Object.values(stats?.subscriptions ?? {}).flatMap((subscription) => subscription.consumers);
      if (consumers.some(({ consumerName }) => consumerName === name)) return true;
    }
    return false;
  } finally {
    await reader.close();
  }
}
