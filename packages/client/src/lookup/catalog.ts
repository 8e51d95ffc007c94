import { parseTopicName, partitionName, type SchemaInfo, type TopicName } from "@pulsekit/contracts";
import { noop, type RetryPolicy, retrying, withSignals } from "@pulsekit/support";
import { jsonField } from "@pulsekit/support/net";
import { clientError, hasCode } from "../errors.ts";
import { scalableBroker } from "../scalable/brokers.ts";
import type { Layout } from "../scalable/layout.ts";
import { ScalableCatalog } from "../scalable/scalable-catalog.ts";
import type { Lookup } from "./lookup.ts";

/** Far above any real topic. It keeps a broken answer from making us open producers without end. */
const MAX_PARTITIONS = 100_000;
const SYSTEM_TOPIC = /^__(change_events|transaction_|pending_ack)|__transaction_pending_ack$/;
const PARTITION_SUFFIX = /-partition-\d+$/;

/** The topics of a namespace. */
export interface TopicListing {
  /** Each partition is listed separately. */
  readonly topics: readonly TopicName[];
  /** Topics whose names this client refuses although Pulsar allows them, such as a name with a control character. */
  readonly unusable: readonly (Pick<TopicName, "namespace" | "parent"> & { readonly reason: unknown })[];
}

/** What a cluster knows about its topics. Each question is retried until the operation timeout. */
export class Catalog {
  readonly #lookup: () => Lookup;
  readonly #policy: RetryPolicy;
  readonly #closing: AbortSignal;
  readonly #scalable: ScalableCatalog;

  constructor(lookup: () => Lookup, policy: RetryPolicy, closing: AbortSignal, nextId: () => number) {
    this.#scalable = new ScalableCatalog(policy, nextId);
    this.#lookup = lookup;
    this.#policy = policy;
    this.#closing = closing;
  }

  /** The partitions of a topic, or the topic itself if it has none. A scalable topic has none. */
  async partitionsOf(topic: TopicName, create: boolean, signal: AbortSignal | undefined): Promise<TopicName[]> {
    if (topic.partition >= 0) return [topic];
    if (topic.scalable) return this.layoutOf(topic, create, signal).then(() => [topic]);
    const count = await this.#ask(signal, (lookup, stop) => lookup.partitionCount(topic, create, stop)).catch(
      async (error: unknown) => {
        if (hasCode(error, "TOPIC_NOT_FOUND")) await this.refuseClassicName(topic, signal, true);
        throw error;
      },
    );
    await this.refuseClassicName(topic, signal);
    if (count > MAX_PARTITIONS)
      throw clientError("UNSUPPORTED", `${topic.fullName} has ${count} partitions; the limit is ${MAX_PARTITIONS}`);
    return count === 0
      ? [topic]
      : Array.from({ length: count }, (_, index) => parseTopicName(partitionName(topic.fullName, index)));
  }

  /** Takes the name of a scalable topic, or of one of its segments. */
  layoutOf(topic: TopicName, create: boolean, signal: AbortSignal | undefined): Promise<Layout> {
    return this.#ask(signal, (lookup, stop) => this.#scalable.layoutOf(lookup, topic, create, stop));
  }

  /** Throws if a classic topic name refers to a scalable topic. The error gives the `topic://` name to use. */
  refuseClassicName(topic: TopicName, signal: AbortSignal | undefined, isMissing = false): Promise<void> {
    return this.#ask(signal, (lookup, stop) => this.#scalable.refuseClassicName(lookup, topic, isMissing, stop));
  }

  scalableTopicsOf(namespace: string, signal: AbortSignal | undefined): Promise<readonly string[]> {
    return this.#ask(signal, (lookup, stop) => this.#scalable.topicsOf(lookup, namespace, stop));
  }

  /** Lists the topics of a namespace, without Pulsar's system topics. */
  async topicsOf(namespace: string, persistent: boolean, signal: AbortSignal | undefined): Promise<TopicListing> {
    const names = await this.#ask(signal, (lookup, stop) => lookup.topicsOf(namespace, persistent, stop));
    const topics: TopicName[] = [];
    const unusable: TopicListing["unusable"][number][] = [];
    for (const name of names) {
      try {
        const topic = parseTopicName(name);
        if (!SYSTEM_TOPIC.test(parseTopicName(topic.parent).localName)) topics.push(topic);
      } catch (reason) {
        unusable.push({ namespace, parent: name.replace(PARTITION_SUFFIX, ""), reason });
      }
    }
    return { topics, unusable };
  }

  async schemaOf(
    topic: TopicName,
    version: Uint8Array | undefined,
    signal: AbortSignal | undefined,
  ): Promise<SchemaInfo | undefined> {
    const request = {
      type: "getSchema",
      topic: topic.parent,
      schemaVersion: version?.length ? version : undefined,
    } as const;
    try {
      const { schema } = await this.#ask(signal, async (lookup, stop) =>
        (topic.scalable ? await scalableBroker(lookup, topic, stop) : await lookup.anyBroker(topic, stop)).request(
          request,
          `give the schema of ${topic.parent}`,
          stop,
        ),
      );
      if (schema && !schema.type)
        throw clientError("UNSUPPORTED", `${topic.parent} has a kind of schema that this version does not know`);
      return (
        schema?.type && {
          name: schema.name,
          type: schema.type,
          definition: Buffer.from(schema.definition),
          properties: schema.properties ?? {},
        }
      );
    } catch (error) {
      // Pulsar also uses this code to say that a topic has no schema.
      if (hasCode(error, "TOPIC_NOT_FOUND")) return undefined;
      throw error;
    }
  }

  /**
   * Whether the admin API shows that a subscription or retention keeps the topic's messages. False if the API gives no
   * answer.
   */
  async isKept(topic: TopicName, signal: AbortSignal): Promise<boolean> {
    if (topic.scalable) return false;
    const ask = async (about: TopicName, route: string): Promise<unknown> =>
      this.#lookup().askAdmin?.(about, route, signal).catch(noop);
    const stats = await Promise.all((await this.partitionsOf(topic, false, signal)).map((each) => ask(each, "stats")));
    if (stats.every(hasDurableSubscription)) return true;
    const retention = await ask(parseTopicName(topic.parent), "retention?applied=true");
    return Boolean(jsonField(retention, "retentionTimeInMinutes") && jsonField(retention, "retentionSizeInMB"));
  }

  #ask<T>(signal: AbortSignal | undefined, question: (lookup: Lookup, signal: AbortSignal) => Promise<T>): Promise<T> {
    return withSignals([signal, this.#closing], (stop) =>
      retrying(this.#policy, stop, () => question(this.#lookup(), stop)),
    );
  }
}

/** Compaction's subscription does not count, because it keeps only the latest message of each key. */
function hasDurableSubscription(stats: unknown): boolean {
  return Object.entries(jsonField(stats, "subscriptions") ?? {}).some(
    ([name, each]) => name !== "__compaction" && (jsonField(each, "durable") ?? jsonField(each, "isDurable")) === true,
  );
}
