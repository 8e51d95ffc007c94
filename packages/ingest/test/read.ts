import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { onTestFinished } from "vitest";
import { openRows } from "../src/index.ts";

export async function saved(content, name = "input.csv") {
  const directory = await mkdtemp(join(tmpdir(), "pulsekit-ingest-"));
  onTestFinished(() => rm(directory, { recursive: true }));
  await writeFile(join(directory, name), content);
  return join(directory, name);
}

/** A stream of `content` in chunks of `size` bytes. */
export function streamed(content, size = 65_536) {
  const bytes = Buffer.from(content);
  const length = Math.ceil(bytes.length / size);
  return Readable.from(Array.from({ length }, (_, index) => bytes.subarray(index * size, (index + 1) * size)));
}

export async function read(source, options = {}) {
  const notes = [];
  const input = await openRows(source, { ...options, onNote: (note) => notes.push(note) });
  const rows = [];
  try {
    for await (const batch of input.batches()) rows.push(...batch);
  } finally {
    await input.close();
  }
  return { ...input, notes, rows, values: rows.map((row) => row.value), keys: rows.map((row) => row.key) };
}

export async function readCsv(content, options) {
  return read(await saved(content), options);
}
