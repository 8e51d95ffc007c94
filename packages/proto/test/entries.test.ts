import { createHash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { BatchWriter, crc32c, decodeBatch, decodeEntry, encodeEntry, encodeSend } from "../src/index.ts";
import { decodeFrames, sized } from "./support/messages.ts";
import { runs } from "./support/runs.ts";
import { fromHex } from "./support/vectors.ts";

const metadata = { producerName: "p", sequenceId: 1, publishTime: 2 };
const payload = Buffer.from("hello");
const entry = encodeEntry(metadata, payload);
const withCode = (code: string) => expect.objectContaining({ code });

describe("entries", () => {
  test("broker metadata stands before the checksum, and outside it", () => {
    const stamped = Buffer.concat([fromHex("0e02"), sized(fromHex("0880d095ffbc31102a")), entry]);
    expect(decodeEntry(stamped)).toEqual({ metadata, payload, brokerMetadata: { timestamp: 1.7e12, index: 42 } });
  });

  test("an entry without a checksum is accepted", () => {
    expect(decodeEntry(entry.subarray(6))).toEqual({ metadata, payload });
  });

  test("any changed bit after the magic fails the checksum", () => {
    for (let bit = 16; bit < entry.length * 8; bit++) {
      const changed = Buffer.from(entry);
      changed[bit >> 3] ^= 1 << (bit & 7);
      expect(() => decodeEntry(changed)).toThrow(withCode("CHECKSUM_MISMATCH"));
    }
  });

  test("metadata without a required field is malformed", () => {
    expect(() => decodeEntry(sized(fromHex("0a01701001")))).toThrow("publish time is missing");
  });

  test("a large payload is sent without a copy, and under the checksum", () => {
    const large = Buffer.alloc(100_000, "large");
    const parts = encodeSend({ type: "send", producerId: 1, sequenceId: 1 }, metadata, large);
    expect(parts.at(-1)).toBe(large);
    expect(decodeEntry(decodeFrames(Buffer.concat(parts))[0].entry).payload.equals(large)).toBe(true);
  });
});

describe("batches", () => {
  test("a member that is taken back leaves no trace", () => {
    const writer = new BatchWriter(0);
    writer.add({ payloadSize: 1 }, "a");
    const mark = writer.byteLength;
    writer.add({ payloadSize: 3, key: "k" }, "bbb");
    writer.truncate(mark);
    writer.add({ payloadSize: 2 }, "é");
    expect(writer.finish()).toEqual(fromHex("00000002180161" + "000000021802c3a9"));
  });

  test.each([
    ["more members than could fit", "00000002180161", 2 ** 31 - 1],
    ["a negative count", "00000002180161", -1],
    ["a member too few", "000000021806616161616161", 2],
    ["a payload past the end", "00000002180261", 1],
    ["a negative payload size", "0000000b18ffffffffffffffffff01", 1],
    ["no payload size", "00000002400161", 1],
    ["metadata past the end", "ffffffff180161", 1],
  ])("%s is malformed", (_, hex, size) => {
    expect(() => decodeBatch(fromHex(hex), size)).toThrow(withCode("MALFORMED_FRAME"));
  });
});

describe("CRC32C", () => {
  function bitByBit(bytes: Uint8Array) {
    let crc = -1;
    for (const byte of bytes) {
      crc ^= byte;
      for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0x82f63b78 : 0);
    }
    return ~crc >>> 0;
  }

  test("gives the standard check value", () => {
    expect([crc32c, bitByBit].map((checksum) => checksum(Buffer.from("123456789")))).toEqual([0xe3069283, 0xe3069283]);
  });

  test.each([
    ["with WebAssembly", WebAssembly],
    ["without it", undefined],
  ])("is right for long inputs %s, at every length around a limit", async (_, webAssembly) => {
    vi.resetModules();
    vi.stubGlobal("WebAssembly", webAssembly);
    onTestFinished(() => void vi.unstubAllGlobals());
    const { Folder } = await import("../src/checksum/fold.ts");
    const fresh = await import("../src/checksum/crc32c.ts");
    expect(Folder.create() !== undefined).toBe(webAssembly !== undefined);
    const source = createHash("shake256", { outputLength: 200_000 }).digest();
    // Where folding begins, and where a second and a third window do.
    for (const limit of [16_384, 36_112, 68_880, 199_000])
      for (let length = limit - 17; length <= limit + 17; length++) {
        const start = length % 7;
        const bytes = source.subarray(3, 3 + start + length);
        expect(fresh.crc32c(bytes, fresh.crc32c(bytes.subarray(0, start)), start), `${length}`).toBe(bitByBit(bytes));
      }
  });

  test.each([
    ["with the accelerator", "@node-rs/crc32"],
    ["without it", "a-package-that-is-not-installed"],
  ])("is right %s, from any start and in parts", async (_, installed) => {
    const { loadAccelerator } = await vi.importActual<any>("../src/accelerator.ts");
    const native = await loadAccelerator(installed);
    const accelerated = vi.fn<typeof crc32c>(native?.crc32c);
    vi.resetModules();
    vi.doMock("../src/accelerator.ts", () => ({ loadAccelerator: async () => native && { crc32c: accelerated } }));
    const fresh = await import("../src/checksum/crc32c.ts");
    const inputs = fc.uint8Array({ maxLength: 2000, size: "max" });
    const property = fc.asyncProperty(inputs, fc.nat(2000), async (bytes, wanted) => {
      const cut = Math.min(wanted, bytes.length);
      expect(fresh.crc32c(bytes, fresh.crc32c(bytes.subarray(0, cut)), cut)).toBe(bitByBit(bytes));
    });
    await fc.assert(property, runs(200));
    expect(accelerated.mock.calls.length > 0).toBe(installed === "@node-rs/crc32");
  });
});
