import { createHash } from "node:crypto";
import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type { CopySource } from "@pulsekit/contracts";
import { readOptions } from "@pulsekit/support";
import { endLine, headerLine, messageLine, schemaLine } from "./file/format.ts";
import { replaceFile } from "./file/replace-file.ts";
import {
  type ReadOptions,
  readReadOptions,
  readTransferOptions,
  type TransferOptions,
  type TransferResult,
} from "./options.ts";
import { TopicRead } from "./read/topic-read.ts";
import { Report } from "./report.ts";

/** The options of `dumpTopic`. */
export interface DumpOptions extends TransferOptions, ReadOptions {
  /**
   * A file path, or a stream. A stream is left open. A file is gzipped if its name ends in `.gz`, and replaces an
   * existing file only once it is complete.
   */
  readonly output: string | Writable;
}

/**
 * Writes every message that a topic stores, with its schemas, as a dump that `restoreTopic` can read. It needs no
 * subscription and does not change the topic. Check `whole` in the result to see whether anything is missing.
 */
export async function dumpTopic(client: CopySource, options: DumpOptions): Promise<TransferResult> {
  const { output, ...settings } = readOptions("dumpTopic", options, (reader) => {
    const given = reader.raw("output");
    if (typeof given === "string" ? given === "" : typeof given?.write !== "function")
      throw reader.invalid("output", "must be a path or a writable stream");
    return { ...readTransferOptions(reader), ...readReadOptions(reader), output: given };
  });
  const { signal } = settings;
  const report = new Report(settings);
  const read = await TopicRead.open(client, settings, report);
  try {
    const text = dumpText(read, report);
    if (typeof output !== "string") await pipeline(text, output, { end: false, signal });
    else {
      await replaceFile(output, (file) => {
        const write = async (chunks: AsyncIterable<string | Buffer>): Promise<void> => {
          for await (const chunk of chunks) await file.appendFile(chunk);
        };
        return output.endsWith(".gz") ? pipeline(text, createGzip(), write) : write(text);
      });
    }
    return report.result;
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    await read.close();
  }
}

async function* dumpText(read: TopicRead, report: Report): AsyncGenerator<string> {
  const hash = createHash("sha256");
  const { outline } = read;
  const written = new Set(outline.schemas);
  let text = headerLine(outline) + outline.schemas.map(schemaLine).join("");
  for await (const messages of read.groups()) {
    for (const message of messages) {
      const { schema, encrypted } = message;
      if (schema && !written.has(schema)) {
        written.add(schema);
        text += schemaLine(schema);
      }
      if (encrypted) report.warn("DUMP_DECRYPTED", `${outline.topic} is encrypted, and the dump holds its plaintext`);
      text += messageLine(message);
    }
    hash.update(text);
    yield text;
    text = "";
    report.moved(messages);
  }
  const { messages, gaps } = report.result;
  yield endLine(messages, gaps, hash.digest("hex"));
}
