import type { Client } from "@pulsekit/client";
import type { Message, SubscriptionType } from "@pulsekit/contracts";
import { matchesFilter, readLastMessages } from "@pulsekit/dump";
import { onAbort } from "@pulsekit/support";
import { approveChange } from "../connection/change.ts";
import { decryptionOf } from "../connection/decryption.ts";
import type { ConnectionFlags, DecryptionFlags } from "../connection/flags.ts";
import { noteTroubles } from "../connection/note-troubles.ts";
import { withClient } from "../connection/open-client.ts";
import { UsageError } from "../failure.ts";
import { parsePlace } from "../parse-place.ts";
import { type LogicalTypesFlags, showsLogicalTypes } from "../table/logical-types.ts";
import { writeNote, writeOut } from "../terminal/output.ts";
import { MessagePrinter } from "./message-printer.ts";
import { type MessageSource, openSource } from "./message-source.ts";
import { isMissing, namingNearTopics, withNearTopics } from "./near-topics.ts";

export interface ConsumeFlags extends ConnectionFlags, DecryptionFlags, LogicalTypesFlags {
  readonly from?: string;
  readonly count?: number;
  readonly last?: number;
  readonly key?: readonly string[];
  readonly property?: Readonly<Record<string, string>>;
  readonly format: "ndjson" | "value";
  readonly toEnd?: boolean;
  readonly subscription?: string;
  readonly type?: SubscriptionType;
}

type Write = (messages: readonly Message[]) => Promise<void>;

/** How long after Ctrl-C a write may still finish, so that its messages are acked and its last line is whole. */
const WRITE_GRACE_MS = 1000;
const LINES_PER_WRITE = 100;

export async function consume(topic: string, flags: ConsumeFlags, signal: AbortSignal): Promise<void> {
  const { subscription, type, toEnd = false, last } = flags;
  const from = parsePlace("--from", flags.from ?? (toEnd ? "earliest" : "latest"));
  if (subscription === undefined && type !== undefined) throw new UsageError("--type needs --subscription");
  if (subscription !== undefined && typeof from !== "string") {
    throw new UsageError("With --subscription, --from is earliest or latest, and says where a new one starts");
  }
  const decryption = await decryptionOf(flags);
  if (subscription !== undefined)
    await approveChange(flags, { action: `ack messages of ${topic} on ${subscription}`, topic, signal });

  const printLast = async (client: Client, count: number, write: Write): Promise<void> => {
    const filter = { keys: flags.key, properties: flags.property };
    const onWarning = ({ message }: Error): void => writeNote(`warning: ${message}`);
    const messages = await readLastMessages(client, { topic, count, filter, decryption, onWarning, signal });
    for (let at = 0; at < messages.length && !signal.aborted; at += LINES_PER_WRITE)
      await write(messages.slice(at, at + LINES_PER_WRITE));
  };
  const follow = async (client: Client, write: Write): Promise<void> => {
    const isNew = !toEnd && (await isMissing(client, topic, signal));
    const source = await openSource(client, { topic, from, toEnd, subscription, type, decryption, signal });
    if (isNew)
      writeNote(`warning: ${await withNearTopics(client, topic, `${topic} did not exist, and is created now`)}`);
    if (!toEnd) writeNote(`Reading ${topic}. Ctrl-C stops.`);
    await print(source, write, flags, signal);
  };
  await withClient(
    flags,
    (client) => {
      noteTroubles(client);
      const write = writer(client, flags, signal);
      return namingNearTopics(
        client,
        topic,
        last === undefined ? follow(client, write) : printLast(client, last, write),
      );
    },
    { signal },
  );
}

function writer(client: Client, flags: ConsumeFlags, signal: AbortSignal): Write {
  const printer = new MessagePrinter(client, showsLogicalTypes(flags));
  const giveUp = new AbortController();
  onAbort(signal, (reason) => setTimeout(() => giveUp.abort(reason), WRITE_GRACE_MS).unref());
  return async (messages) => {
    const text = await (flags.format === "ndjson"
      ? printer.ndjson(messages)
      : printer.values(messages, process.stdout.isTTY));
    await writeOut(text, { signal: giveUp.signal });
  };
}

async function print(source: MessageSource, write: Write, flags: ConsumeFlags, signal: AbortSignal): Promise<void> {
  const filter = { keys: flags.key, properties: flags.property };
  for (let left = flags.count ?? Number.POSITIVE_INFINITY; left > 0 && !signal.aborted; ) {
    const arrived = await source.take(left);
    if (!arrived) return;
    const messages = arrived.filter((message) => matchesFilter(message, filter));
    if (messages.length > 0) await write(messages);
    source.written?.(messages);
    left -= messages.length;
  }
}
