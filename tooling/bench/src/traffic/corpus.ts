import { createHash } from "node:crypto";

const MAX_SLICES = 1024;
const MAX_BYTES = 4 * 1024 * 1024;

/** The same JSON lines in every run, cut to a whole number of messages. They compress about as event data does. */
export function createCorpus(size: number): Buffer {
  const length = size * Math.max(1, Math.min(MAX_SLICES, Math.floor(MAX_BYTES / size)));
  let text = "";
  for (let line = 0; text.length < Math.min(length, MAX_BYTES); line++) {
    const hash = createHash("sha256").update(String(line)).digest();
    const event = {
      order: 1_000_000 + line,
      session: hash.toString("hex", 0, 6),
      status: ["placed", "paid", "shipped"][line % 3],
      total: hash.readUInt16BE(6) / 100,
    };
    text += `${JSON.stringify(event)}\n`;
  }
  return Buffer.alloc(length, text);
}
