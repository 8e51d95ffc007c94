import { highest, sum } from "./figures.ts";
import type { Stats } from "./subscription-stats.ts";

/** The stats of a partitioned topic, from those of its partitions. */
export function addUp(parts: readonly Stats[]): Stats {
  const total = Object.fromEntries(Array.from(valuesByKey(parts), ([name, values]) => [name, combine(name, values)]));
  const { msgRateIn, msgThroughputIn } = total;
  if (typeof msgRateIn === "number" && msgRateIn > 0) total.averageMsgSize = Number(msgThroughputIn) / msgRateIn;
  return total;
}

function combine(name: string, values: readonly unknown[]): unknown {
  const [first] = values;
  if (name === "subscriptions") {
    const groups = valuesByKey(values as Readonly<Record<string, Stats>>[]);
    return Object.fromEntries(Array.from(groups, ([subscription, parts]) => [subscription, addUp(parts)]));
  }
  // A client attaches to each partition. Pulsar lists it once, and matches the partitions' lists by position.
  if (name === "consumers" || name === "publishers") return [...valuesByKey(values as Stats[][]).values()].map(addUp);
  if (typeof first === "number") return combineNumbers(name, values as number[]);
  if (typeof first === "boolean") return values.includes(true);
  if (name === "type") return values.find((type) => type !== "None") ?? first;
  // If one of these fields differs between partitions, no value describes the whole topic, so it is left out.
  if (
    ["activeConsumerName", "oldestBacklogMessageSubscriptionName", "lastAckedTime", "lastConsumedTime"].includes(name)
  )
    return values.every((value) => value === first) ? first : undefined;
  return first;
}

function combineNumbers(name: string, values: readonly number[]): number | undefined {
  const [first] = values;
  if (["producerId", "topicEpoch", "avgMessagesPerEntry"].includes(name) || name.startsWith("backlogQuota"))
    return first;
  // A partition says -1 where it has no figure.
  if (values.every((value) => value === -1)) return -1;
  if (name.startsWith("earliest") || name === "topicCreationTimeStamp") {
    const times = values.filter((time) => time > 0);
    return times.reduce((least, time) => Math.min(least, time), times[0] ?? 0);
  }
  return name.startsWith("last") || name.startsWith("oldest") ? highest(values, Number) : sum(values, Number);
}

function valuesByKey<T>(parts: readonly (Readonly<Record<string, T>> | readonly T[])[]): Map<string, T[]> {
  const byKey = new Map<string, T[]>();
  for (const part of parts) {
    for (const [key, value] of Object.entries(part)) {
      const values = byKey.get(key);
      if (values) values.push(value);
      else byKey.set(key, [value]);
    }
  }
  return byKey;
}
