import type { Client } from "@pulsekit/client";
import { readCompacted } from "@pulsekit/compacted-reader";
import type { Resource, TableSource, TopicCatalog, TopicProducer } from "@pulsekit/contracts";
import { primitiveSchema } from "@pulsekit/schema";
import { openSql } from "@pulsekit/sql";
import { createTableView, type TableViewOptions } from "@pulsekit/tableview";
import { expect } from "vitest";

export const text = primitiveSchema("String");

/** Sends "key=value", or "key=" as a tombstone. The rows of one call share a batch. */
export async function send(producer: TopicProducer, ...rows: string[]): Promise<void> {
  const pairs = rows.map((row) => row.split("="));
  await Promise.all(pairs.map(([key, value]) => producer.send({ key, value: value || null })));
}

/** Sends each row as an entry of its own. */
export async function sendEach(client: Client, topic: string, ...rows: string[]): Promise<void> {
  const producer = await client.createProducer({ topic, batching: false });
  await send(producer, ...rows);
  await producer.close();
}

/** The compacted read as an object, with the error's code in place of a value that cannot be read. */
export async function readRows(source: TableSource, topic: string): Promise<Record<string, string | null>> {
  const rows = new Map<string | undefined, string | null>();
  for await (const message of readCompacted(source, { topic, schema: text })) {
    expect(rows.has(message.key)).toBe(false);
    rows.set(message.key, message.error?.code ?? message.value);
  }
  return Object.fromEntries(rows);
}

/** A view of text, with what its `messageListeners` heard and what it reported. */
export async function watch(
  source: TableSource,
  own: (resource: Resource) => unknown,
  options: TableViewOptions<string>,
) {
  const log = { heard: [] as string[], reported: [] as string[] };
  const view = await createTableView(source, {
    schema: text,
    messageListeners: [(key, value) => log.heard.push(`${key}=${value ?? ""}`)],
    onError: ({ code }, { key }) => log.reported.push(key === undefined ? code : `${key}: ${code}`),
    ...options,
  });
  own(view);
  return { ...log, view, rows: () => Object.fromEntries(view) };
}

/** The client, with another way to open its readers. */
export function catalogOf(client: Client, createReader: TableSource["createReader"]): TopicCatalog {
  return {
    getSchema: (topic, options) => client.getSchema(topic, options),
    getPartitions: (topic, options) => client.getPartitions(topic, options),
    listTopics: (namespace, options) => client.listTopics(namespace, options),
    createReader,
  };
}

/** The number of rows that each way of reading finds in a topic whose keys are all different. */
export const COUNTS: Record<string, (source: TopicCatalog, topic: string) => Promise<number>> = {
  async "a table view"(source, topic) {
    await using view = await createTableView(source, { topic, onError: () => {} });
    return view.size;
  },
  "a compacted read": async (source, topic) => Object.keys(await readRows(source, topic)).length,
  async "a query"(source, topic) {
    await using sql = await openSql(source);
    const result = await sql.query(`select count(*) as n from "${topic}"`);
    expect(result.warnings).toEqual([]);
    return Number((await result.toArray())[0]?.n);
  },
};

/** A client whose readers give one message for each wait, and run `pause` in the nth wait of all. */
export function pausing(client: Client, nth: number, pause: () => Promise<void>): TopicCatalog {
  let waits = 0;
  return catalogOf(client, async (options) => {
    const reader = await client.createReader({ ...options, receiverQueueSize: 1 });
    const hasMessageAvailable = reader.hasMessageAvailable.bind(reader);
    const tryReceive = reader.tryReceive.bind(reader);
    let ready = false;
    reader.hasMessageAvailable = async (waitOptions) => {
      if (++waits === nth) await pause();
      ready = await hasMessageAvailable(waitOptions);
      return ready;
    };
    reader.tryReceive = () => {
      const message = ready ? tryReceive() : undefined;
      ready = false;
      return message;
    };
    return reader;
  });
}
