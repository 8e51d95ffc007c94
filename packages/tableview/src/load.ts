import { isPulsekitError, type Message, type TableSource } from "@pulsekit/contracts";
import { TimeSlice, type TopicPartition } from "@pulsekit/scan";
import { all } from "./all.ts";
import type { Position } from "./position.ts";
import type { Outcome } from "./segment-walk.ts";
import type { Table } from "./table.ts";
import type { End, TableReader } from "./table-reader.ts";

/** The messages that one partition held when the load began. */
interface Backlog {
  readonly reader: TableReader;
  readonly end: Position;
}

interface Head extends Backlog {
  message: Message;
}

/**
 * Checks without creating the topic. Returns false if the topic is missing or the check is not authorised, because the
 * later lookup that may create the topic can still succeed.
 */
export async function isPartitioned(source: TableSource, topic: string, signal: AbortSignal): Promise<boolean> {
  try {
    return !(await source.getPartitions(topic, { createTopic: false, signal })).includes(topic);
  } catch (error) {
    if (isPulsekitError(error, "TOPIC_NOT_FOUND") || isPulsekitError(error, "NOT_AUTHORIZED")) return false;
    throw error;
  }
}

/**
 * Applies the existing messages of each partition in `wave` that has a reader. `knownEnds` has the ends that have
 * already been found.
 */
export async function loadWave<T>(
  wave: readonly TopicPartition[],
  readers: ReadonlyMap<string, TableReader>,
  table: Table<T>,
  knownEnds: ReadonlyMap<string, End> | undefined,
): Promise<Map<string, Outcome>> {
  const outcomes = new Map<string, Outcome>(wave.map(({ name }) => [name, "missing"]));
  const found = await all(
    wave.map(async ({ name }) => {
      const reader = readers.get(name);
      return reader ? [{ name, reader, ...(knownEnds?.get(name) ?? (await reader.findEnd())) }] : [];
    }),
  );
  const backlogs = found.flat();
  await load(backlogs, table);
  await all(backlogs.map(({ reader }) => reader.closePlainLogs()));
  await all(
    backlogs.map(async ({ name, reader, end, openTransaction }) => {
      outcomes.set(name, openTransaction && (await reader.wasHeldBack(end)) ? "held-back" : { end: reader.end });
    }),
  );
  return outcomes;
}

/**
 * Applies the existing messages, merged by publish time and then by partition. Adding partitions moves keys between
 * them. In any other order, a key's old value on one partition could overwrite its new value from another.
 */
async function load<T>(backlogs: readonly Backlog[], table: Table<T>): Promise<void> {
  const firsts = await Promise.all(backlogs.map(async ({ reader, end }) => reader.tryTake(end) ?? reader.take(end)));
  const heads = backlogs.flatMap((backlog, i): Head[] => (firsts[i] ? [{ ...backlog, message: firsts[i] }] : []));
  const slice = new TimeSlice();

  for (let head = earliest(heads); head; head = earliest(heads)) {
    const { reader, end } = head;
    const time = head.message.publishTime;
    let message: Message | undefined = head.message;
    do {
      const pending = table.apply(message, reader) ?? slice.tick();
      if (pending) await pending;
      message = reader.tryTake(end) ?? (await reader.take(end));
    } while (message && message.publishTime <= time);
    if (message) head.message = message;
    else heads.splice(heads.indexOf(head), 1);
  }
}

function earliest(heads: readonly Head[]): Head | undefined {
  let [first] = heads;
  for (const head of heads) if (first && head.message.publishTime < first.message.publishTime) first = head;
  return first;
}
