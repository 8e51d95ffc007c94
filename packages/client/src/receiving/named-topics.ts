import type { TopicName } from "@pulsekit/contracts";
import { hasCode } from "../errors.ts";
import type { Catalog } from "../lookup/catalog.ts";

/** The partitions of the named topics. Unless this is the `initial` lookup, a deleted topic is skipped. */
export async function partitionsOfAll(
  catalog: Catalog,
  topics: readonly TopicName[],
  create: boolean,
  initial: boolean,
  signal: AbortSignal,
): Promise<TopicName[]> {
  const partitionsOf = (topic: TopicName): Promise<TopicName[]> =>
    catalog
      .partitionsOf(topic, create && initial, signal)
      .catch((error: unknown) => (!initial && hasCode(error, "TOPIC_NOT_FOUND") ? [] : Promise.reject(error)));
  return (await Promise.all(topics.map(partitionsOf))).flat();
}

/** Whether `topic` was found as a partition of one of `named`, and not named itself. */
export function isFoundPartition(topic: TopicName, named: readonly TopicName[]): boolean {
  return !named.some(({ fullName }) => fullName === topic.fullName);
}
