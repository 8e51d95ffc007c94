import { Writable } from "node:stream";
import { expect, test } from "vitest";
import { Writer } from "../src/connection/writer.ts";

test.for([
  { size: 100, writes: 1 },
  { size: 65_536, writes: 4 },
])("32 frames of $size bytes from one tick take $writes writes, in order", async ({ size, writes }) => {
  const written: Buffer[] = [];
  const socket = new Writable({
    writev(chunks, done) {
      written.push(Buffer.concat(chunks.map(({ chunk }) => chunk)));
      done();
    },
  });
  const writer = new Writer(socket);
  const frames = Array.from({ length: 32 }, (_, index) => Buffer.alloc(size, index));
  for (const frame of frames) writer.write(frame);
  await new Promise((resolve) => process.nextTick(resolve));
  expect(written).toHaveLength(writes);
  expect(Buffer.concat(written).equals(Buffer.concat(frames))).toBe(true);
});
