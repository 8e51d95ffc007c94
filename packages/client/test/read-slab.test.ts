import { randomBytes } from "node:crypto";
import { decodeEntry, encodeSend, FrameDecoder } from "@pulsekit/proto";
import { expect, test } from "vitest";
import { ReadSlab } from "../src/connection/read-slab.ts";

test.for([1000, 65_536, 10_000_000])(
  "frames stay whole over reads of up to %i bytes, and large ones skip the slab",
  (most) => {
    const payloads = [10, 1_000_000, 70_000, 400_000, 400_000, 10].map((size) => randomBytes(size));
    const metadata = { producerName: "p", sequenceId: 0, publishTime: 0 };
    const stream = Buffer.concat(
      payloads.flatMap((payload) => encodeSend({ type: "send", producerId: 1, sequenceId: 0 }, metadata, payload)),
    );
    const entries = [];
    const decoder = new FrameDecoder((_command, entry) => entries.push(entry));
    const reads = new ReadSlab();
    reads.listener = { receive: (chunk) => decoder.push(chunk), unfilled: () => decoder.unfilled };
    const targets = new Set();
    for (let offset = 0; offset < stream.length; ) {
      const target = reads.buffer();
      const count = stream.copy(target, 0, offset, offset + most);
      offset += count;
      targets.add(target.buffer);
      reads.callback(count, target);
    }
    expect(entries.map((entry, index) => decodeEntry(entry).payload.equals(payloads[index]))).toEqual(
      payloads.map(() => true),
    );
    expect([entries[1].buffer.byteLength > 1_000_000, targets.has(entries[1].buffer)]).toEqual([true, true]);
  },
);
