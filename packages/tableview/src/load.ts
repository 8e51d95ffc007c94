import type { Message } from "@pulsekit/contracts";
import { TimeSlice } from "@pulsekit/scan";
import type { Position } from "./position.ts";
import type { Table } from "./table.ts";
import type { TableReader } from "./table-reader.ts";

/** What one partition held at the start. */
export interface Backlog {
  readonly reader: TableReader;
  readonly end: Position;
}

interface Head extends Backlog {
  message: Message;
}

/**
 * Applies the existing messages, merged by publish time and then by partition. Adding partitions moves keys, and in
 * any other order a key's old value on one partition could overwrite its new value from another.
 */
export async function load<T>(backlogs: readonly Backlog[], table: Table<T>): Promise<void> {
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
