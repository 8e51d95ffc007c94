import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { addAbortSignal, type Readable } from "node:stream";
import { type CopyTarget, type EncryptionKeys, PulsekitError, parseTopicName } from "@pulsekit/contracts";
import { readOptions } from "@pulsekit/support";
import type { CarriedMessage } from "./carried-message.ts";
import { DumpReader } from "./file/dump-reader.ts";
import {
  readTransferOptions,
  readWriteOptions,
  type TransferOptions,
  type TransferResult,
  type WriteOptions,
} from "./options.ts";
import { Report } from "./report.ts";
import { TopicWrite } from "./write/topic-write.ts";

/** The options of `restoreTopic`. */
export interface RestoreOptions extends TransferOptions, WriteOptions {
  /**
   * The dump, as a file path or a stream. It may be gzipped. A file is checked completely before anything is published.
   * A stream is checked as it is read.
   */
  readonly input: string | Readable;
  /**
   * Accepts a dump that was cut short, was changed, or has gaps. Default false, and such a dump fails with
   * `DUMP_NOT_WHOLE`.
   */
  readonly allowPartial?: boolean | undefined;
  /**
   * The keys with which to encrypt the messages that were originally encrypted. Default: none, and such a message fails
   * the call with `ENCRYPTION_NEEDED`.
   */
  readonly encryption?: EncryptionKeys | undefined;
  /** Without `encryption`, publishes the messages that were originally encrypted as plaintext. Default false. */
  readonly allowPlaintext?: boolean | undefined;
}

/**
 * Publishes the messages of a dump in order, after any messages that the topic already has. Each message is published
 * under the schema that it was written with. After an abort, the call waits for the sends that are under way, so the
 * last `onProgress` call is exact.
 */
export async function restoreTopic(client: CopyTarget, options: RestoreOptions): Promise<TransferResult> {
  const { input, allowPartial, allowPlaintext, ...settings } = readOptions("restoreTopic", options, (reader) => {
    const given = reader.raw("input");
    if (typeof given === "string" ? given === "" : typeof given?.pipe !== "function")
      throw reader.invalid("input", "must be a path or a readable stream");
    return {
      ...readTransferOptions(reader),
      ...readWriteOptions(reader),
      input: given,
      allowPartial: reader.boolean("allowPartial", false),
      allowPlaintext: reader.boolean("allowPlaintext", false),
      encryption: reader.methods("encryption", ["publicKey"]),
    };
  });
  const { signal } = settings;
  parseTopicName(settings.topic);
  const report = new Report(settings);

  async function pass(use: (messages: CarriedMessage[], dump: DumpReader) => unknown): Promise<PulsekitError[]> {
    const stream = typeof input === "string" ? createReadStream(input) : input;
    const dump = new DumpReader();
    for await (const messages of dump.groups(signal ? addAbortSignal(signal, stream) : stream)) {
      signal?.throwIfAborted();
      if (!settings.encryption && !allowPlaintext && messages.some(({ encrypted }) => encrypted)) throw needsKeys();
      // The gaps are known before the last group is yielded. So if a stream fits in one group and has a gap, nothing is
      // published.
      if (dump.gaps.length > 0 && !allowPartial) throw notWhole(dump.gaps);
      await use(messages, dump);
    }
    return dump.gaps;
  }

  let write: TopicWrite | undefined;
  try {
    if (typeof input === "string" && (await stat(input).catch(() => undefined))?.isFile())
      await pass((messages) => (report.total = (report.total ?? 0) + messages.length));
    const gaps = await pass(async (messages, { outline }) => {
      if (!write) {
        write = new TopicWrite(client, settings, outline, report);
        await write.prepare();
      }
      await write.write(messages);
      report.moved(messages);
    });
    for (const gap of gaps) report.gap(gap);
    return report.result;
  } catch (error) {
    throw error instanceof Error && error.name === "AbortError" && signal?.aborted ? signal.reason : error;
  } finally {
    await write?.close();
  }
}

function notWhole(gaps: readonly PulsekitError[]): PulsekitError {
  const more = gaps.length > 1 ? ` It names ${gaps.length - 1} more.` : "";
  const cause = gaps[0]?.message.replace(/\.$/, "");
  return new PulsekitError(
    "DUMP_NOT_WHOLE",
    `The dump is not whole. ${cause}.${more} To restore what it has, use \`allowPartial\``,
    { cause: gaps[0] },
  );
}

function needsKeys(): PulsekitError {
  return new PulsekitError(
    "ENCRYPTION_NEEDED",
    "The dump has messages that were encrypted. Give a public key with `encryption`, or publish them in the clear with `allowPlaintext`",
  );
}
