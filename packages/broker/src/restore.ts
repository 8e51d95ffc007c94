import type { BrokerState } from "./state.ts";
import type { Saved } from "./storage/store-journal.ts";
import type { Subscription } from "./subscriptions/subscription.ts";
import type { Topic } from "./topics/topic.ts";

/** Fills a new state with what a store holds. */
export function restore({ counters, catalog, scalable, coordinator }: BrokerState, { records, entries }: Saved): void {
  counters.restore(records);
  catalog.restore(records);
  scalable.restore(records);
  const topics = new Map(Array.from(catalog.topics, (topic) => [topic.log.ledgerId, topic]));

  const entriesByLedger = groupBy(entries, ([, { ledgerId }]) => ledgerId);
  for (const record of records("topic"))
    topics.get(record.ledgerId)?.log.restore(record, entriesByLedger.get(record.ledgerId) ?? []);
  for (const record of records("sequenceId")) topics.get(record.ledgerId)?.deduplication.restore(record);

  const pages = groupBy(records("openEntries"), ({ subscription }) => subscription);
  const subscriptions = new Map<number, Subscription>();
  for (const record of records("subscription")) {
    const subscription = topics.get(record.ledgerId)?.subscriptions.restore(record, pages.get(record.number) ?? []);
    if (subscription) subscriptions.set(record.number, subscription);
  }

  coordinator.restore(records, { topics, subscriptions });
  // With a threshold of 0, `grew` only counts. A compaction or a subscription started during a restore would not be
  // saved.
  for (const topic of topics.values()) topic.compactor.grew(uncompactedBytes(topic), 0);
}

function uncompactedBytes({ log }: Topic): number {
  let bytes = 0;
  for (const [id, { size }] of log.entries()) if (id > log.horizon) bytes += size;
  return bytes;
}

function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => number): Map<number, Item[]> {
  const groups = new Map<number, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}
