import { spawnSync } from "node:child_process";
import { createCipheriv } from "node:crypto";
import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkedCodec } from "../src/compression/checked-codec.ts";
import { loadLz4 } from "../src/compression/lz4/lz4.ts";
import { portableLz4 } from "../src/compression/lz4/portable.ts";
import { portableSnappy } from "../src/compression/snappy/portable.ts";
import { loadSnappy } from "../src/compression/snappy/snappy.ts";
import { type Codec, loadCodec } from "../src/index.ts";
import { damage, damaged } from "./support/damage.ts";
import { runs } from "./support/runs.ts";
import { fromHex, vectors } from "./support/vectors.ts";

const codecs = {
  lz4: await loadCodec("lz4"),
  "lz4 in JavaScript": checkedCodec("lz4", portableLz4),
  zlib: await loadCodec("zlib"),
  zstd: await loadCodec("zstd"),
  snappy: await loadCodec("snappy"),
  "snappy in JavaScript": checkedCodec("snappy", portableSnappy),
};

const noise = (length: number) =>
  createCipheriv("aes-128-ctr", Buffer.alloc(16), Buffer.alloc(16)).update(Buffer.alloc(length));

/** Runs of noise and of repeated patterns, with lengths on both sides of each format's boundaries. */
const payloads = fc
  .array(
    fc.oneof(
      fc.uint8Array({ maxLength: 80, size: "max" }),
      fc.tuple(fc.uint8Array({ minLength: 1 }), fc.nat(700)).map(([pattern, length]) => Buffer.alloc(length, pattern)),
      fc.constantFrom(14, 15, 16, 60, 61, 256, 257, 269, 270, 2048, 65_536, 65_537).map(noise),
    ),
    { maxLength: 6 },
  )
  .map((parts) => Buffer.concat([Buffer.of(0), ...parts]).subarray(1));

/** The output, or the code of the error. */
async function outcome(codec: Codec, input: Uint8Array, size: number) {
  try {
    return (await codec.decompress(input, size)).toString("latin1");
  } catch (error) {
    return { code: (error as { code: string }).code };
  }
}
const FAILED = { code: "DECOMPRESSION_FAILED" };

describe.each(Object.entries(codecs))("%s", (name, codec) => {
  const java = vectors.compression.find((vector) => name.startsWith(vector.codec.toLowerCase()));

  test("reads what Java wrote, without waiting", () => {
    expect(codec.decompress(fromHex(java.hex), java.uncompressedSize)).toEqual(Buffer.from(java.text));
  });

  test("compresses a batch without waiting", () => {
    const compressed = codec.compress(new Uint8Array(128 * 1024)) as Buffer;
    expect(compressed.length).toBeLessThan(8192);
  });

  test("round-trips any bytes", async () => {
    const property = fc.asyncProperty(payloads, async (payload) => {
      expect(await outcome(codec, await codec.compress(payload), payload.length)).toBe(payload.toString("latin1"));
    });
    await fc.assert(property, { ...runs(150), examples: [[Buffer.alloc(0)]] });
  });

  test.each([0, 46, 48, 1000, 2 ** 31, 2 ** 32 - 1, -1, 1.5, Number.NaN])(
    "refuses a false size of %d",
    async (size) => {
      expect(await outcome(codec, fromHex(java.hex), size)).toEqual(FAILED);
    },
  );

  test("does not expand a bomb beyond its declared size", async () => {
    const bomb = await codec.compress(Buffer.alloc(4_000_000));
    expect(await outcome(codec, bomb, 100)).toEqual(FAILED);
    expect(await outcome(codec, bomb, 3_000_000)).toEqual(FAILED);
    expect(await outcome(codec, bomb, 4_000_001)).toEqual(FAILED);
  });

  test("gives the declared size or a typed error for damaged input", async () => {
    const property = fc.asyncProperty(payloads, damage, fc.nat(3), async (payload, changes, cut) => {
      const input = damaged(await codec.compress(payload), changes);
      const result = await outcome(codec, input.subarray(0, input.length - cut), payload.length);
      if (typeof result === "string") expect(result).toHaveLength(payload.length);
      else expect(result).toEqual(FAILED);
    });
    await fc.assert(property, runs(200));
  });

  test("leaves the event loop free during large inputs, and keeps concurrent ones apart", async () => {
    const inputs = [Buffer.concat([Buffer.alloc(1_500_000, "large "), noise(5_000_000)]), Buffer.alloc(2_000_000, "b")];
    const compressing = inputs.map((input) => codec.compress(input) as Promise<Buffer>);
    const compressed = await Promise.all(compressing);
    const expanding = compressed.map(
      (bytes, index) => codec.decompress(bytes, inputs[index].length) as Promise<Buffer>,
    );
    const outputs = await Promise.all(expanding);
    for (const pending of [...compressing, ...expanding]) expect(pending).toBeInstanceOf(Promise);
    expect(outputs.map((output, index) => output.equals(inputs[index]))).toEqual([true, true]);
  });
});

describe.each([
  ["lz4", loadLz4, portableLz4],
  ["snappy", loadSnappy, portableSnappy],
] as const)("the %s accelerator", (name, load, portable) => {
  const native = codecs[name];
  const javaScript = codecs[`${name} in JavaScript`];

  test("is in use", async () => {
    expect(await load()).not.toBe(portable);
  });

  test("and JavaScript read each other", async () => {
    const property = fc.asyncProperty(payloads, async (payload) => {
      const text = payload.toString("latin1");
      expect(await outcome(native, await javaScript.compress(payload), payload.length)).toBe(text);
      expect(await outcome(javaScript, await native.compress(payload), payload.length)).toBe(text);
    });
    await fc.assert(property, runs(150));
  });

  test("and JavaScript agree on damaged input", async () => {
    const property = fc.asyncProperty(payloads, damage, async (payload, changes) => {
      const input = damaged(await native.compress(payload), changes);
      expect(await outcome(javaScript, input, payload.length)).toEqual(await outcome(native, input, payload.length));
    });
    await fc.assert(property, runs(400));
  });
});

test("an LZ4 copy from distance zero is refused, since it would reveal stale memory", async () => {
  const block = fromHex("1f41000010504242424242");
  expect(await outcome(codecs.lz4, block, 41)).toEqual(FAILED);
  expect(await outcome(codecs["lz4 in JavaScript"], block, 41)).toEqual(FAILED);
});

test("zlib reads the finished streams of C++ and Go too", () => {
  expect(codecs.zlib.decompress(deflateSync("hello"), 5)).toEqual(Buffer.from("hello"));
});

test("an unknown codec is refused with the choices", async () => {
  await expect(loadCodec("gzip" as never)).rejects.toMatchObject({
    code: "INVALID_OPTION",
    message: expect.stringMatching(/"gzip".*"zlib"/),
  });
});

test("zstd still finishes a large input where threads are forbidden", async () => {
  const script = `const zstd = await (await import("./dist/index.js")).loadCodec("zstd");
    const input = Buffer.alloc(2_000_000, "abc");
    console.log(input.equals(await zstd.decompress(await zstd.compress(input), input.length)));`;
  const restricted = process.allowedNodeEnvironmentFlags.has("--permission")
    ? "--permission"
    : "--experimental-permission";
  const flags = [restricted, "--allow-fs-read=*", "--input-type=module", "-e", script];
  expect(spawnSync(process.execPath, flags, { encoding: "utf8" })).toMatchObject({ status: 0, stdout: "true\n" });
});

test("zstd does large inputs in a worker, which does not keep the process alive", () => {
  const script = `process.on("worker", (worker) => worker.once("message", () => console.log("answered")));
    const zstd = await (await import("./dist/index.js")).loadCodec("zstd");
    await zstd.compress(Buffer.alloc(2_000_000));
    console.log(process.getActiveResourcesInfo().filter((name) => /Port|Worker|Timeout/.test(name)));`;
  const child = spawnSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" });
  expect(child).toMatchObject({ status: 0, stdout: "answered\n[]\n" });
});
