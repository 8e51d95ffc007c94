import type { Client, ProducerOptions } from "@pulsekit/client";
import { describeError, isPulsekitError, PulsekitError, parseTopicName } from "@pulsekit/contracts";
import type { RowSource } from "@pulsekit/ingest";
import { onAbort } from "@pulsekit/support";
import type { ConnectionFlags } from "../connection/flags.ts";
import { noteTroubles } from "../connection/note-troubles.ts";
import { withClient } from "../connection/open-client.ts";
import { UsageError } from "../failure.ts";
import { counted, writeNote, writeOut } from "../terminal/output.ts";
import { printableJson } from "../terminal/printable.ts";
import { ProgressBar } from "../terminal/progress-bar.ts";
import { type InputFlags, openInput, withFlag } from "./input.ts";
import { Publisher } from "./publisher.ts";
import { KEEP_SUBSCRIPTION, retentionWarning } from "./retention.ts";

export interface ProduceFlags extends ConnectionFlags, InputFlags {
  readonly keep?: boolean;
  readonly property?: Record<string, string>;
  readonly compression?: ProducerOptions["compression"];
  readonly dryRun?: boolean;
}

const FORMAT_NAMES = { csv: "CSV", json: "JSON", ndjson: "JSON Lines", lines: "plain lines" };

export async function produce(topic: string, flags: ProduceFlags, signal: AbortSignal): Promise<void> {
  if (!parseTopicName(topic).persistent && flags.keep)
    throw new UsageError("A non-persistent topic cannot --keep messages");
  if (flags.dryRun) return printRows(flags, signal).catch((error: unknown) => Promise.reject(withFlag(error)));
  await withClient(flags, (client) => publish(client, topic, flags, signal), { signal });
}

async function printRows(flags: ProduceFlags, signal: AbortSignal): Promise<void> {
  const input = await openInput(flags, signal);
  try {
    for await (const rows of input.batches()) {
      const lines = rows.map(({ key, value }) => {
        const json = input.format === "lines" ? JSON.stringify(value) : value;
        return `{"key":${JSON.stringify(key ?? null)},"value":${json}}\n`;
      });
      await writeOut(printableJson(lines.join("")));
    }
  } finally {
    await input.close();
  }
}

async function publish(client: Client, topic: string, flags: ProduceFlags, interrupt: AbortSignal): Promise<void> {
  noteTroubles(client);
  const stop = new AbortController();
  const { signal } = stop;
  const forget = onAbort(interrupt, (reason) => stop.abort(reason));
  const keeper = flags.keep ? client.subscriptionName(KEEP_SUBSCRIPTION) : undefined;
  let input: RowSource | undefined;
  let publisher: Publisher | undefined;
  let warning: Promise<string | undefined> | undefined;
  try {
    // The input is checked first, so that a bad one does not even create the topic.
    input = await openInput(flags, signal);
    await refuseBinarySchema(client, topic, signal);
    const producer = await client
      .createProducer({
        topic,
        chunking: parseTopicName(topic).persistent,
        compression: flags.compression,
        initialSubscription: keeper,
        signal,
      })
      .catch((error: unknown) => {
        const isRefused = isPulsekitError(error, "NOT_ALLOWED") || isPulsekitError(error, "NOT_AUTHORIZED");
        if (keeper === undefined || !isRefused) throw error;
        throw new PulsekitError(error.code, `${error.message}\n--keep asks for the initial subscription ${keeper}.`, {
          cause: error,
        });
      });
    warning = flags.keep ? undefined : retentionWarning(topic, flags);
    // A stream may never end, so its warning cannot wait for that.
    void warning?.then((text) => text && writeNote(`warning: ${text}`));
    publisher = new Publisher(producer, flags.property, (error) => stop.abort(error));
    await publishAll(input, publisher, signal);
    if (publisher.firstFailure) throw publisher.firstFailure.error;
  } catch (error) {
    throw stoppedBy(withFlag(publisher?.firstFailure?.error ?? error), publisher, input?.rowCount);
  } finally {
    forget();
    await Promise.all([input?.close(), warning]);
  }
  writeNote(`Published ${counted(publisher.confirmed, "row")} (${FORMAT_NAMES[input.format]}) to ${topic}`);
  if (flags.keep) writeNote(`The subscription ${keeper} keeps them, until \`pulsekit topics unsubscribe\` removes it.`);
}

async function publishAll(input: RowSource, publisher: Publisher, signal: AbortSignal): Promise<void> {
  const progress = new ProgressBar();
  try {
    for await (const rows of input.batches()) {
      signal.throwIfAborted();
      await publisher.publish(rows);
      // A bar would write over what someone is typing.
      if (input.rowCount === undefined && process.stdin.isTTY) continue;
      const fraction = input.rowCount === undefined ? undefined : publisher.confirmed / input.rowCount;
      progress.update(`${counted(publisher.confirmed, "row")} published`, fraction);
    }
  } finally {
    await publisher.settled();
    progress.clear();
  }
}

/** The broker would take text on such a topic, and its consumers could then not read it. */
async function refuseBinarySchema(client: Client, topic: string, signal: AbortSignal): Promise<void> {
  const type = (await client.getSchema(topic, { signal }))?.type ?? "None";
  if (type === "None" || type === "Json" || type === "String") return;
  const message = `${topic} has a schema of type ${type}, and this command writes JSON or text. Use another topic, or a producer with that schema`;
  throw new PulsekitError("INCOMPATIBLE_SCHEMA", message);
}

/** Whatever ends the command early, it says how many rows went. */
function stoppedBy(error: unknown, publisher: Publisher | undefined, rowCount: number | undefined): PulsekitError {
  const { confirmed = 0, failed = 0, firstFailure } = publisher ?? {};
  const total = rowCount === undefined ? "" : ` of ${rowCount.toLocaleString("en-US")}`;
  let outcome = confirmed + failed === 0 ? "Nothing was published." : `Published ${counted(confirmed, "row")}${total}.`;
  if (firstFailure) {
    outcome += ` The broker did not confirm ${counted(failed, "more row")}, the first on line ${firstFailure.line}; those may or may not be stored.`;
  }
  const code = isPulsekitError(error) ? error.code : "PRODUCE_FAILED";
  return new PulsekitError(code, `${describeError(error)}\n${outcome}`, { cause: error });
}
