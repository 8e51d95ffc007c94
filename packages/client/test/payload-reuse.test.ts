import { expect, test } from "vitest";
import { Slab } from "../src/connection/slab.ts";
import { PayloadReuse } from "../src/consumer/payload-reuse.ts";

/** A full slab with one entry of two messages. */
function decodedEntry({ isBuffered = false, isChunk = false, isEncrypted = false } = {}) {
  const reused = [];
  const slab = new Slab(Buffer.alloc(1), (bytes) => reused.push(bytes));
  slab.hold();
  slab.filled();
  const reuse = new PayloadReuse();
  const raw = { slab, isChunk, passes: 1, acked: false };
  const messages = [0, 1].map((index) => ({ id: index, topic: "t", encryption: isEncrypted ? {} : undefined }));
  reuse.decoded(raw, messages, isBuffered);
  const ackAll = () => {
    for (const message of messages) reuse.acked(message);
  };
  return { reuse, raw, messages, reused, ackAll };
}

test("a slab is reused once, when the last message is acked, however often the others are", () => {
  const { reuse, messages, reused, ackAll } = decodedEntry();
  reuse.acked(messages[0]);
  reuse.acked(messages[0]);
  reuse.acked({ ...messages[1] });
  expect(reused).toHaveLength(0);
  ackAll();
  ackAll();
  expect(reused).toHaveLength(1);
});

test.for([
  { why: "it has been decoded again", before: ({ raw }) => raw.passes++ },
  { why: "the client needs one of its messages", before: ({ reuse, messages }) => reuse.keep(messages[0]) },
  { why: "it is still kept for redelivery", options: { isBuffered: true } },
  { why: "it is a chunk", options: { isChunk: true } },
  { why: "it is encrypted", options: { isEncrypted: true } },
])("an entry's slab is not reused if $why", ({ options, before }) => {
  const entry = decodedEntry(options);
  before?.(entry);
  entry.ackAll();
  expect(entry.reused).toHaveLength(0);
});

test("a slab is not reused while it is filled, while any frame is held, or if nobody has released one", () => {
  const timesReused = (...steps: ("hold" | "release" | "filled")[]) => {
    let times = 0;
    const slab = new Slab(Buffer.alloc(1), () => times++);
    for (const step of steps) slab[step]();
    return times;
  };
  expect(timesReused("hold", "release")).toBe(0);
  expect(timesReused("hold", "release", "hold", "filled")).toBe(0);
  expect(timesReused("filled")).toBe(0);
  expect(timesReused("hold", "release", "filled")).toBe(1);
});
