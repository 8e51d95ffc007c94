import type { Client, Consumer } from "@pulsekit/client";
import { isPulsekitError } from "@pulsekit/contracts";
import { withResult } from "../errors.ts";
import { isTopicName } from "../topic-name.ts";
import type { ConsumerSettings } from "./config.ts";

export async function subscribe(client: Client, settings: ConsumerSettings): Promise<Consumer> {
  try {
    return await client.subscribe({ ...settings.options, receiverQueueSize: await queueShare(client, settings) });
  } catch (error) {
    if (!isPulsekitError(error)) throw error;
    const result = resultOf(error.code, settings);
    throw result ? withResult(error, result) : error;
  }
}

/** pulsar-client's result name for mistakes that it detects locally and we learn of from the broker, or the reverse. */
function resultOf(code: string, { pattern, options }: ConsumerSettings): string | undefined {
  const nonPersistent = typeof options.topic === "string" && options.topic.startsWith("non-persistent://");
  if (code === "NOT_ALLOWED" && options.readCompacted && nonPersistent) return "InvalidConfiguration";
  if (code !== "INVALID_OPTION") return undefined;
  if (pattern !== undefined && !isTopicName(pattern)) return "InvalidTopicName";
  const ranges = options.keyShared?.ranges?.map(({ start, end }) => `${start}-${end}`);
  const noneOrRepeated = ranges && (ranges.length === 0 || new Set(ranges).size < ranges.length);
  return noneOrRepeated ? "ResultConsumerAssignError" : undefined;
}

/** The queue size of one partition. The partitions of a pattern are not known yet, so each may use the total. */
async function queueShare(client: Client, settings: ConsumerSettings): Promise<number> {
  const { queueSize: size, totalQueueSize: total, options } = settings;
  if (total === undefined) return size;
  const names = options.topic instanceof RegExp ? [] : [options.topic].flat();
  const partitions = (await Promise.all(names.map((name) => client.getPartitions(name)))).flat().length;
  return partitions === 1 ? size : Math.min(size, Math.max(1, Math.floor(total / Math.max(1, partitions))));
}
