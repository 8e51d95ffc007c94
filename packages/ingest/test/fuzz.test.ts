import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { IngestError, openRows } from "../src/index.ts";

const factor = Number(process.env.FUZZ_FACTOR ?? 1);
const runs = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: 60 * factor };
const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('",;\r\n{}[]\\:\0')));
const damage = fc.array(fc.tuple(fc.nat(), byte), { minLength: 1, maxLength: 3 });

test.for([
  ["csv", 'id;name;price\r\n00501;"a ""b""";1,5\r\n7;ü;2,25\r\n'],
  ["json", '[{"id":1,"name":"a\\"]"},\n{"id":9007199254740993,"tags":[{}]}]'],
  ["jsonl", '{"id":1,"name":"a"}\n{"id":2,"tags":[]}\n'],
])("damaged %s gives JSON rows or a typed error", { timeout: 60_000 * factor }, async ([format, text]) => {
  const property = fc.asyncProperty(damage, async (changes) => {
    const bytes = Buffer.from(text);
    for (const [offset, value] of changes) bytes[offset % bytes.length] = value;
    let source;
    try {
      source = await openRows(Readable.from([bytes]), { format, key: "id" });
      for await (const rows of source.batches()) for (const { value } of rows) JSON.parse(value);
    } catch (error) {
      expect(error).toBeInstanceOf(IngestError);
    } finally {
      await source?.close();
    }
  });
  await fc.assert(property, runs);
});
