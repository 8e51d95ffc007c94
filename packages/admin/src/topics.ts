import { parseTopicName, type WaitOptions } from "@pulsekit/contracts";
import type { MessageIdAdv } from "@pulsekit/messageid";
import { looseBoolean, warnOfUnknownOptions } from "@pulsekit/support";
import { type Compaction, compaction } from "./compaction.ts";
import { AdminError } from "./error.ts";
import { type DeleteOptions, readDeleteOptions, requireInteger, signalOf } from "./options.ts";
import { classicPartitionCount, partitionCount, partitionsOf } from "./partitions.ts";
import { topicPath } from "./paths.ts";
import { PolicyStore } from "./policies/store.ts";
import { type Policies, policies, type Retention } from "./policies.ts";
import { type Call, parseAnswer, type Rest } from "./rest.ts";
import { findTwin, listBothKinds, listClassic, onClassicName } from "./scalable/classic-names.ts";
import { readLayout } from "./scalable/layout.ts";
import { createScalable, deleteScalable, MAX_SEGMENTS } from "./scalable/lifecycle.ts";
import { isScalable, refuseScalable } from "./scalable/routes.ts";
import { summedStats } from "./scalable/stats.ts";
import type { InternalStats, TopicStats } from "./stats.ts";

/**
 * Manages topics. Unless it says otherwise, a call takes a non-partitioned topic, a partitioned topic or one partition.
 * The policy calls do not take a partition. A call with a `topic://` name fails with `UNSUPPORTED` if Pulsar lacks that
 * operation for scalable topics.
 */
export interface TopicsAdmin extends Policies, Compaction {
  /**
   * `partitions` is 0 by default, for a non-partitioned topic. A scalable topic starts with `partitions` segments, and
   * with at least one.
   */
  create(topic: string, options?: WaitOptions & { readonly partitions?: number | undefined }): Promise<void>;
  delete(topic: string, options?: DeleteOptions): Promise<void>;
  /**
   * The full names of a namespace's persistent topics, sorted. A partitioned topic appears once. The default namespace
   * is "public/default". With `scalable`, scalable topics are included, and a migrated topic appears only by its
   * `topic://` name.
   */
  list(namespace?: string, options?: WaitOptions & { readonly scalable?: boolean | undefined }): Promise<string[]>;
  /** 0 for a plain topic, and for a scalable one. */
  getPartitionCount(topic: string, options?: WaitOptions): Promise<number>;
  /** Grows a partitioned topic. Pulsar cannot shrink one. */
  setPartitionCount(topic: string, partitions: number, options?: WaitOptions): Promise<void>;
  /** For a scalable topic, `msgInCounter` and `msgOutCounter` are `NaN`, because Pulsar does not report them. */
  stats(topic: string, options?: WaitOptions): Promise<TopicStats>;
  /** Takes a plain topic or one partition. */
  internalStats(topic: string, options?: WaitOptions): Promise<InternalStats>;
  /** Makes the topic's clients reconnect. */
  unload(topic: string, options?: WaitOptions): Promise<void>;
  /** Refuses all further messages, for good. Gives the last id of each partition. */
  terminate(topic: string, options?: WaitOptions): Promise<MessageIdAdv[]>;
  /** The retention in force: the topic's, or else its namespace's, or else the broker's default. */
  getAppliedRetention(topic: string, options?: WaitOptions): Promise<Retention | undefined>;
}

export function topicsAdmin(rest: Rest): TopicsAdmin {
  /** For the routes that differ for a partitioned topic. */
  const onPartitions = <T>(topic: string, call: Call, work: (count: number) => Promise<T>): Promise<T> =>
    onClassicName(rest, topic, call, async () => work(await classicPartitionCount(rest, topic, call.signal)));
  return {
    ...policies(rest, "topics"),
    ...compaction(rest),
    async create(topic, options = {}) {
      warnOfUnknownOptions("topics.create", options, { partitions: true, signal: true });
      const { partitions = 0, signal } = options;
      const call = { action: `create topic ${topic}`, signal };
      requireInteger("partitions", partitions, 0, isScalable(topic) ? MAX_SEGMENTS : undefined);
      if (isScalable(topic)) return createScalable(rest, topic, Math.max(1, partitions), call);
      const path = topicPath(topic);
      // Pulsar would create a classic topic beside a scalable one of the same name. Clients that use the short name
      // would then write to the wrong topic without an error.
      const twin = await findTwin(rest, topic, call);
      if (twin)
        throw new AdminError("CONFLICT", `Could not ${call.action}: it exists as the scalable topic ${twin.topic}`);
      if (partitions === 0) await rest.send("PUT", path, call);
      else await rest.send("PUT", `${path}/partitions`, { ...call, body: partitions });
    },
    async delete(topic, options) {
      const { query, signal } = readDeleteOptions("topics.delete", options);
      const call = { action: `delete topic ${topic}`, signal };
      if (isScalable(topic)) return deleteScalable(rest, topic, query, call);
      await onPartitions(topic, call, (count) =>
        rest.send("DELETE", topicPath(topic) + (count > 0 ? "/partitions" : "") + query, call),
      );
    },
    async list(namespace = "public/default", options = {}) {
      warnOfUnknownOptions("topics.list", options, { scalable: true, signal: true });
      const call = { action: `list the topics of ${namespace}`, signal: options?.signal };
      const list = looseBoolean("topics.list.scalable", options?.scalable, false) ? listBothKinds : listClassic;
      return list(rest, namespace, call);
    },
    async getPartitionCount(topic, options) {
      const signal = signalOf("topics.getPartitionCount", options);
      if (!isScalable(topic)) return partitionCount(rest, topic, signal);
      await readLayout(rest, topic, { action: `look up topic ${topic}`, signal });
      return 0;
    },
    async setPartitionCount(topic, partitions, options) {
      const signal = signalOf("topics.setPartitionCount", options);
      const call = { action: `grow topic ${topic}`, body: requireInteger("partitions", partitions, 1), signal };
      refuseScalable(topic, call.action, "a scalable topic has segments and no partitions. Split one of them");
      await onClassicName(rest, topic, call, () => rest.send("POST", `${topicPath(topic)}/partitions`, call));
    },
    async stats(topic, options) {
      const call = { action: `read the stats of ${topic}`, signal: signalOf("topics.stats", options) };
      if (isScalable(topic)) return summedStats(rest, topic, call);
      return onPartitions(topic, call, (count) =>
        rest.get(`${topicPath(topic)}/${count > 0 ? "partitioned-stats" : "stats"}`, call),
      );
    },
    async internalStats(topic, options) {
      const call = { action: `read the internal stats of ${topic}`, signal: signalOf("topics.internalStats", options) };
      refuseScalable(topic, call.action, "Pulsar does not show the ledgers and cursors of a scalable topic");
      return onClassicName(rest, topic, call, () => rest.get(`${topicPath(topic)}/internalStats`, call));
    },
    async unload(topic, options) {
      const call = { action: `unload ${topic}`, signal: signalOf("topics.unload", options) };
      refuseScalable(topic, call.action, "Pulsar unloads a scalable topic only with its whole namespace");
      await onClassicName(rest, topic, call, () => rest.send("PUT", `${topicPath(topic)}/unload`, call));
    },
    terminate: (topic, options) => terminate(rest, topic, signalOf("topics.terminate", options)),
    async getAppliedRetention(topic, options) {
      const signal = signalOf("topics.getAppliedRetention", options);
      const call = { action: `read the retention of ${topic}`, signal };
      return (await new PolicyStore(rest, "topics", topic, call).applied("retention")) as Retention | undefined;
    },
  };
}

async function terminate(rest: Rest, topic: string, signal: AbortSignal | undefined): Promise<MessageIdAdv[]> {
  refuseScalable(topic, `terminate ${topic}`, "Pulsar cannot terminate a scalable topic. Revoke the right to produce");
  const ids: MessageIdAdv[] = [];
  for (const name of await partitionsOf(rest, topic, signal)) {
    const call = { action: `terminate ${name}`, signal };
    const text = await rest.send("POST", `${topicPath(name)}/terminate`, call);
    // The ids are 64-bit, and `JSON.parse` would round them.
    const id = parseAnswer<{ ledgerId: string; entryId: string }>(text.replace(/(Id"\s*:\s*)(-?\d+)/g, '$1"$2"'), call);
    ids.push({ ledgerId: BigInt(id.ledgerId), entryId: BigInt(id.entryId), partition: parseTopicName(name).partition });
  }
  return ids;
}
