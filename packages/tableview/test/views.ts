import type { Schema } from "@pulsekit/contracts";
import { FakeTopic, type Write } from "@pulsekit/fake-topic";
import { expect, onTestFinished } from "vitest";
import { createTableView, type TableViewOptions } from "../src/index.ts";

export const text: Schema<string> = { info: undefined, encode: String, decode: ({ data }) => data.toString() };

export function filled(...writes: Write[]) {
  const topic = new FakeTopic();
  for (const write of writes) topic.partition().write(write);
  return topic;
}

const viewed = new WeakSet();

/** A view of text, with what its `messageListeners` heard and what it reported. */
export async function open(topic: FakeTopic, options: Partial<TableViewOptions<string>> = {}) {
  const heard: string[] = [];
  const reported: string[] = [];
  const errors: Error[] = [];
  const view = await createTableView(topic, {
    topic: topic.name,
    schema: text,
    messageListeners: [(key, value) => heard.push(`${key}=${value}`)],
    onError: (error, { key, reason }) => {
      errors.push(error);
      reported.push(`${reason ?? key} ${error.code}`);
    },
    ...options,
  });
  // These hooks run last first, so the first view of a topic is the last to close.
  const isFirst = !viewed.has(topic);
  viewed.add(topic);
  onTestFinished(async () => {
    await view.close();
    if (isFirst) expect(topic.readers.size).toBe(0);
  });
  return { view, heard, reported, errors, rows: () => Object.fromEntries(view) };
}

export function beforeFetchNumber(topic: FakeTopic, nth: number, action: () => void) {
  let count = 0;
  topic.beforeFetch = () => (++count === nth ? action() : undefined);
}
