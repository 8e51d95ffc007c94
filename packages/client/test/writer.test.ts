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

test("the buffer that joins small frames is used again only once the socket has written it", async () => {
  const writes: { chunk: Buffer; done: () => void }[] = [];
  const writer = new Writer(new Writable({ write: (chunk, _encoding, done) => writes.push({ chunk, done }) }));
  const writeAll = (byte: number) => {
    for (let frame = 0; frame < 10; frame++) writer.write(Buffer.alloc(1000, byte));
    writer.flush();
  };
  writeAll(1);
  writeAll(2);
  expect(writes[0].chunk.equals(Buffer.alloc(10_000, 1))).toBe(true);
  writes[0].done();
  writeAll(3);
  expect(writes[1].chunk.equals(Buffer.alloc(10_000, 2))).toBe(true);
  writes[1].done();
  expect(writes[2].chunk.equals(Buffer.alloc(10_000, 3))).toBe(true);
  expect(writes[2].chunk.buffer === writes[0].chunk.buffer).toBe(true);
});
