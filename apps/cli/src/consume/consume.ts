import type { Client, Reader } from "@pulsekit/client";
import type { Message, SubscriptionType, TopicReader } from "@pulsekit/contracts";
import { type MessageIdAdv, parseMessageId } from "@pulsekit/messageid";
import { onAbort } from "@pulsekit/support";
import { decryptionOf } from "../connection/decryption.ts";
import type { ConnectionFlags, DecryptionFlags } from "../connection/flags.ts";
import { noteTroubles } from "../connection/note-troubles.ts";
import { withClient } from "../connection/open-client.ts";
import { UsageError } from "../failure.ts";
import { writeNote, writeOut } from "../terminal/output.ts";
import { MessagePrinter } from "./message-printer.ts";
import { takeArrived } from "./take-arrived.ts";

export interface ConsumeFlags extends ConnectionFlags, DecryptionFlags {
  readonly from?: string;
  readonly count?: number;
  readonly format: "ndjson" | "value";
  readonly toEnd?: boolean;
  readonly subscription?: string;
  readonly type?: SubscriptionType;
}

type Start = "earliest" | "latest" | MessageIdAdv | Date;

/** A reader or a consumer, as far as they differ here. */
interface MessageSource {
  readonly source: Pick<TopicReader, "receive" | "tryReceive">;
  hasMore(): Promise<boolean> | boolean;
  written(messages: readonly Message[]): void;
}

/** How long after Ctrl-C a write may still finish, so that its messages are acked and its last line is whole. */
const WRITE_GRACE_MS = 1000;

export async function consume(topic: string, flags: ConsumeFlags, signal: AbortSignal): Promise<void> {
  const { subscription, type, toEnd } = flags;
  const from = parseStart(flags.from ?? (toEnd ? "earliest" : "latest"));
  if (subscription === undefined && type !== undefined) throw new UsageError("--type needs --subscription");
  if (subscription !== undefined && typeof from !== "string") {
    throw new UsageError("With --subscription, --from is earliest or latest, and says where a new one starts");
  }
  const decryption = await decryptionOf(flags);
  const open = async (client: Client): Promise<MessageSource> => {
    if (subscription !== undefined && typeof from === "string") {
      const source = await client.subscribe({ topic, subscription, type, from, decryption, signal });
      const written = (messages: readonly Message[]): void => {
        for (const message of messages) source.ack(message);
      };
      return { source, hasMore: () => true, written };
    }
    const inclusive = typeof from !== "string";
    const source = await client.createReader({ topic, from, inclusive, createTopic: !toEnd, decryption, signal });
    return { source, hasMore: () => !toEnd || hasMoreStored(source, signal), written: () => {} };
  };
  await withClient(
    flags,
    async (client) => {
      noteTroubles(client);
      const messageSource = await open(client);
      if (!toEnd) writeNote(`Reading ${topic}. Ctrl-C stops.`);
      await print(messageSource, new MessagePrinter(client), flags, signal);
    },
    { signal },
  );
}

/** The broker's last id stops at an open transaction, which would make a topic look shorter than it is. */
async function hasMoreStored(reader: Reader, signal: AbortSignal): Promise<boolean> {
  if (await reader.hasMessageAvailable({ signal })) return true;
  const ends = await reader.findEnds({ signal });
  if (await reader.hasMessageAvailable({ signal })) return true;
  for (const { stored } of ends.filter(({ openTransaction }) => openTransaction))
    writeNote(`warning: a transaction is open on ${stored.topic}, and holds back the messages from its first one on`);
  return false;
}

async function print(
  messageSource: MessageSource,
  printer: MessagePrinter,
  { count, format }: ConsumeFlags,
  signal: AbortSignal,
): Promise<void> {
  const giveUp = new AbortController();
  onAbort(signal, (reason) => setTimeout(() => giveUp.abort(reason), WRITE_GRACE_MS).unref());
  for (let left = count ?? Number.POSITIVE_INFINITY; left > 0 && !signal.aborted && (await messageSource.hasMore()); ) {
    const messages = await takeArrived(messageSource.source, left, signal);
    const text = await (format === "ndjson"
      ? printer.ndjson(messages)
      : printer.values(messages, process.stdout.isTTY));
    await writeOut(text, { signal: giveUp.signal });
    messageSource.written(messages);
    left -= messages.length;
  }
}

function parseStart(text: string): Start {
  if (text === "earliest" || text === "latest") return text;
  if (/^\d{4}-\d\d-\d\d(T|$)/.test(text) && !Number.isNaN(Date.parse(text))) return new Date(text);
  try {
    return parseMessageId(text);
  } catch {
    throw new UsageError("--from must be earliest, latest, a message id, or a time such as 2026-01-31T09:00:00Z");
  }
}
