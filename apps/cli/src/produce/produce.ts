import type { Client, ProducerOptions } from "@pulsekit/client";
import { describeError, isPulsekitError, PulsekitError, parseTopicName } from "@pulsekit/contracts";
import type { MessageSource } from "@pulsekit/ingest";
import { counted, onAbort, printableJson } from "@pulsekit/support";
import { approveChange } from "../connection/change.ts";
import type { ConnectionFlags } from "../connection/flags.ts";
import { noteTroubles } from "../connection/note-troubles.ts";
import { withClient } from "../connection/open-client.ts";
import { UsageError } from "../failure.ts";
import { writeNote, writeOut } from "../terminal/output.ts";
import { ProgressBar } from "../terminal/progress-bar.ts";
import { type InputFlags, openInput, withFlag } from "./input.ts";
import { Publisher } from "./publisher.ts";
import { KEEP_SUBSCRIPTION, keepingWarning, retentionWarning } from "./retention.ts";
import { topicSchema } from "./topic-schema.ts";

export interface ProduceFlags extends ConnectionFlags, InputFlags {
  readonly keep?: boolean;
  /** False for `--no-schema`. */
  readonly schema?: boolean;
  readonly check?: boolean;
  readonly compression?: ProducerOptions["compression"];
  readonly dryRun?: boolean;
}

const FORMAT_NAMES = { csv: "CSV", json: "JSON", ndjson: "JSON Lines", lines: "plain lines", parquet: "Parquet" };

export async function produce(topic: string, flags: ProduceFlags, signal: AbortSignal): Promise<void> {
  if (!parseTopicName(topic).persistent && flags.keep)
    throw new UsageError("A non-persistent topic cannot --keep messages");
  const explained = (error: unknown): Promise<never> => Promise.reject(withFlag(error));
  if (flags.dryRun) return printRows(flags, signal).catch(explained);
  if (flags.check)
    return withClient(flags, (client) => check(client, topic, flags, signal).catch(explained), { signal });
  const approved = await approveChange(flags, { action: `publish to ${topic}`, topic, signal });
  await withClient(approved, (client) => publish(client, topic, approved, signal), { signal });
}

async function check(client: Client, topic: string, flags: ProduceFlags, signal: AbortSignal): Promise<void> {
  const { rows, declared, ifRequired } = await topicSchema(client, topic, flags.schema !== false, signal);
  const input = await openInput(flags, signal, rows);
  let count = input.rowCount ?? 0;
  try {
    if (input.rowCount === undefined) for await (const batch of input.batches()) count += batch.length;
  } finally {
    await input.close();
  }
  const info = (declared ?? ifRequired)?.info;
  const schema = info ? `against the ${info.type} schema of ${topic}` : "without a schema";
  writeNote(`Checked ${counted(count, "row")} (${FORMAT_NAMES[input.format]}) ${schema}. Nothing was published.`);
}

async function printRows(flags: ProduceFlags, signal: AbortSignal): Promise<void> {
  const input = await openInput(flags, signal);
  try {
    for await (const rows of input.batches()) {
      const lines = rows.map(({ key, value, properties, eventTime }) => {
        const json = input.format === "lines" || typeof value !== "string" ? JSON.stringify(value) : value;
        // Print properties only with `--property-from`. Scripts may rely on fixed properties being left out.
        const more = JSON.stringify({ properties: flags.propertyFrom && properties, eventTime }).slice(1, -1);
        return `{"key":${JSON.stringify(key ?? null)},"value":${json}${more && `,${more}`}}\n`;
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
  let input: MessageSource | undefined;
  let publisher: Publisher | undefined;
  let warning: Promise<string | undefined> | undefined;
  try {
    const { rows, declared, ifRequired } = await topicSchema(client, topic, flags.schema !== false, signal);
    // Check the input before creating the producer, so that bad input does not even create the topic.
    input = await openInput(flags, signal, rows);
    const chunking = parseTopicName(topic).persistent;
    const options = { topic, chunking, compression: flags.compression, initialSubscription: keeper, signal };
    const producer = await client
      .createProducer({ ...options, schema: declared })
      .catch((error: unknown) => {
        if (!ifRequired || !isPulsekitError(error, "INCOMPATIBLE_SCHEMA")) throw error;
        return client.createProducer({ ...options, schema: ifRequired });
      })
      .catch((error: unknown) => {
        const isRefused = isPulsekitError(error, "NOT_ALLOWED") || isPulsekitError(error, "NOT_AUTHORIZED");
        if (keeper === undefined || !isRefused) throw error;
        throw new PulsekitError(error.code, `${error.message}\n--keep asks for the initial subscription ${keeper}.`, {
          cause: error,
        });
      });
    warning = keeper === undefined ? retentionWarning(topic, flags) : keepingWarning(topic, keeper, flags);
    // Print the warning as soon as it is known, because a stream on stdin may never end.
    void warning.then((text) => text && writeNote(`warning: ${text}`));
    publisher = new Publisher(producer, (error) => stop.abort(error));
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

async function publishAll(input: MessageSource, publisher: Publisher, signal: AbortSignal): Promise<void> {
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

/** Adds the number of published rows to an error that ends the command early. */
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
