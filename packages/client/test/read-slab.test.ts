import { randomBytes } from "node:crypto";
import { decodeEntry, encodeSend, FrameDecoder } from "@pulsekit/proto";
import { expect, test } from "vitest";
import { ReadSlab } from "../src/connection/read-slab.ts";

const metadata = { producerName: "p", sequenceId: 0, publishTime: 0 };

/** Reads frames with these payloads as a socket would, at most `most` bytes at a time. */
function read(payloads: Buffer[], most: number, isBun = false) {
  const stream = Buffer.concat(
    payloads.flatMap((payload) => encodeSend({ type: "send", producerId: 1, sequenceId: 0 }, metadata, payload)),
  );
  const entries: Buffer[] = [];
  const decoder = new FrameDecoder((_command, entry) => entries.push(entry));
  const reads = new ReadSlab();
  reads.take = ({ bytes }, start, end) => decoder.pushWhole(bytes, start, end);
  const buffers = new Set<ArrayBufferLike>();
  const bunsOwn = Buffer.alloc(isBun ? most : 0);
  for (let offset = 0; offset < stream.length; ) {
    const target = isBun ? bunsOwn : reads.buffer();
    const count = stream.copy(target, 0, offset, offset + most);
    if (count === 0) throw new Error("The socket was given no room");
    offset += count;
    buffers.add(target.buffer);
    reads.callback(count, target);
  }
  const allocated = [...buffers].reduce((sum, { byteLength }) => sum + byteLength, 0);
  const areWhole = payloads.map((payload, index) => decodeEntry(entries[index]).payload.equals(payload));
  return { entries, buffers, areWhole, overhead: allocated / stream.length };
}

test.for([
  [1000, false],
  [65_536, false],
  [10_000_000, false],
  [500_000, true],
] as const)("frames stay whole over reads of up to %i bytes (under Bun: %s)", ([most, isBun]) => {
  const sizes = [10, 1_000_000, 70_000, 400_000, 400_000, 10, 200_000, 250_000, 10, 250_000, 250_000, 250_000, 262_100];
  const { entries, areWhole } = read(
    sizes.map((size) => randomBytes(size)),
    most,
    isBun,
  );
  expect(areWhole).not.toContain(false);
  expect(entries[1].buffer.byteLength, "a large frame has a buffer of its own").toBeLessThan(1_000_100);
});

test("a slab may end anywhere in a frame, even inside its size", () => {
  const room = new ReadSlab().buffer().length;
  const head = read([Buffer.alloc(200_000)], room).entries[0];
  const frameOverhead = head.byteOffset + head.length - 200_000;
  for (let left = 0; left < 12; left++) {
    const sizes = [200_000, room - 200_000 - 2 * frameOverhead - left, 30_000, 10];
    const payloads = sizes.map((size) => randomBytes(size));
    expect(read(payloads, room).areWhole, `${left} bytes left`).not.toContain(false);
  }
});

test.for([1024, 65_536, 110_000, 1_000_000])("frames of %i bytes take little more memory than they have", (size) => {
  const payloads = Array.from({ length: Math.floor(12_000_000 / size) }, () => Buffer.alloc(size));
  const { entries, buffers, overhead } = read(payloads, 65_483);
  expect(overhead).toBeLessThan(1.1);
  expect(entries.every((entry) => buffers.has(entry.buffer))).toBe(true);
});
