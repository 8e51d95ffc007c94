import { isPulsekitError, type Message, PulsekitError, parseTopicName } from "@pulsekit/contracts";
import { readLastMessages } from "@pulsekit/dump";
import { compareEntries, type MessageId } from "@pulsekit/messageid";
import {
  describePartition,
  listPartitions,
  openTransactionWarning,
  type Scan,
  Scanner,
  TimeSlice,
} from "@pulsekit/scan";
import { badInput } from "../call.ts";
import type { Settings } from "../options.ts";
import type { MessageList, MessageSearch, MessageView } from "../protocol.ts";
import { Warnings } from "../warnings.ts";
import { MessageViews } from "./message-views.ts";
import { parsePlace } from "./place.ts";

/** How many of the newest messages a text search covers. They are all held in memory at once. */
const NEWEST_SEARCHED = 20_000;
/** How many messages a search from a time or an id reads, over all partitions. */
const MOST_SCANNED = 500_000;
const PARTITIONS_AT_ONCE = 4;
const PREFETCH = 500;

interface Search extends MessageSearch {
  readonly views: MessageViews;
  readonly warnings: Warnings;
  readonly signal: AbortSignal;
}

/** Finds the newest messages, newest first, or the messages from a given position on, oldest first. */
export async function findMessages(
  settings: Settings,
  given: MessageSearch,
  signal: AbortSignal,
): Promise<MessageList> {
  const warnings = new Warnings();
  const search = { ...given, views: new MessageViews(settings.client, given.filter, warnings.add), warnings, signal };
  const from = parsePlace(given.from);
  const messages = from === "latest" ? await findNewest(settings, search) : await findFrom(settings, search, from);
  if (!parseTopicName(given.topic).persistent)
    warnings.add("A non-persistent topic stores no messages. The live tail shows them as they are published.");
  return { messages, warnings: warnings.list() };
}

async function findNewest({ client, decryption }: Settings, search: Search): Promise<MessageView[]> {
  const { topic, count, filter, views, warnings, signal } = search;
  const options = { topic, filter: views.metadataFilter, decryption, signal, onWarning: warnings.add };
  let depth = filter.text === "" ? count : NEWEST_SEARCHED;
  let last: Message[] | undefined;
  while (!last) {
    last = await readLastMessages(client, { ...options, count: depth }).catch((error: unknown) => {
      if (!isPulsekitError(error, "MESSAGE_TOO_LARGE") || depth === 1) throw error;
      depth = Math.ceil(depth / 8);
      return undefined;
    });
  }
  const found: MessageView[] = [];
  const slice = new TimeSlice();
  for (const message of last.reverse()) {
    if ((await views.matches(message)) && found.push(await views.of(message)) === count) return found;
    await slice.tick();
    signal.throwIfAborted();
  }
  if (last.length === depth)
    warnings.add(`Only the newest ${depth} messages were read. For earlier ones, start from a time, or use SQL.`);
  return found;
}

/** Each partition gives its own first matches, and these are merged by publish time. */
async function findFrom(
  settings: Settings,
  search: Search,
  from: "earliest" | Date | MessageId,
): Promise<MessageView[]> {
  const { topic, count, warnings, signal } = search;
  const id = from === "earliest" || from instanceof Date ? undefined : from;
  const partitions = await listPartitions(settings.client, topic, { signal });
  const names = id ? [partitionOf(partitions, id)] : partitions.map(({ name }) => name);
  if (id && partitions.length > 1)
    warnings.add(`An id is a place in one partition, so only ${describePartition(names[0] ?? "")} was read.`);

  let found: Timed[] = [];
  let completeUntil = Number.POSITIVE_INFINITY;
  const scanner = new Scanner(settings.client, {
    signal,
    decryption: settings.decryption,
    deletedIsEmpty: names.length > 1,
  });
  try {
    const scans = names.map((name) => ({ topic: name, from: id?.firstChunkMessageId ?? from, prefetch: PREFETCH }));
    await scanner.forEach(scans, PARTITIONS_AT_ONCE, async (scan) => {
      const { matches, stoppedAt } = await firstMatches(scan, search, id, Math.ceil(MOST_SCANNED / names.length));
      found = [...found, ...matches].sort((a, b) => a.time - b.time).slice(0, count);
      completeUntil = Math.min(completeUntil, stoppedAt ?? completeUntil);
      return true;
    });
  } finally {
    await scanner.close();
  }
  const complete = found.filter(({ time }) => time <= completeUntil).map(({ view }) => view);
  if (complete.length < count && Number.isFinite(completeUntil)) {
    const time = new Date(completeUntil).toISOString();
    warnings.add(`The search stopped at ${time}, after many messages. Start from that time to go on, or use SQL.`);
  }
  return complete;
}

/**
 * A match and its sort key. `time` is the latest publish time seen so far in the match's partition, so merging by it
 * keeps each partition's order.
 */
interface Timed {
  readonly view: MessageView;
  readonly time: number;
}

async function firstMatches(
  scan: Scan,
  { count, views, warnings }: Search,
  start: MessageId | undefined,
  most: number,
): Promise<{ matches: Timed[]; stoppedAt?: number }> {
  const matches: Timed[] = [];
  const end = await scan.findEnd();
  let [time, scanned] = [0, 0];
  for await (const messages of scan.through(end.entry)) {
    for (const message of messages) {
      if (start && isEarlierInBatch(message.id, start)) continue;
      time = Math.max(time, message.publishTime);
      if ((await views.matches(message)) && matches.push({ view: await views.of(message), time }) === count)
        return { matches };
      if (++scanned === most) return { matches, stoppedAt: time };
    }
  }
  if (await scan.wasHeldBack(end)) warnings.add(openTransactionWarning([scan.topic]));
  if (scan.trimmed) warnings.add(`Retention removed messages of ${describePartition(scan.topic)} during the read.`);
  return { matches };
}

/** The message with exactly this id. */
export async function readMessage(
  settings: Settings,
  topic: string,
  id: MessageId,
  signal: AbortSignal,
): Promise<Message> {
  const partition = partitionOf(await listPartitions(settings.client, topic, { signal }), id);
  const scanner = new Scanner(settings.client, { signal, decryption: settings.decryption });
  try {
    const scan = await scanner.open({ topic: partition, from: id.firstChunkMessageId ?? id, prefetch: 1 });
    for (let message = await scan.next(); message && compareEntries(message.id, id) <= 0; message = await scan.next())
      if (compareEntries(message.id, id) === 0 && !isEarlierInBatch(message.id, id)) return message;
  } finally {
    await scanner.close();
  }
  throw new PulsekitError("NOT_FOUND", `${topic} has no message ${id.toString()}. Retention may have removed it.`);
}

function isEarlierInBatch(id: MessageId, start: MessageId): boolean {
  return compareEntries(id, start) === 0 && id.batchIndex >= 0 && id.batchIndex < start.batchIndex;
}

function partitionOf(partitions: readonly { name: string; index: number }[], id: MessageId): string {
  const isOnly = partitions.length === 1 && (id.partition < 0 || partitions[0]?.index === -1);
  const found = isOnly ? partitions[0] : partitions.find(({ index }) => index === id.partition);
  if (found) return found.name;
  throw badInput(`The id ${id.toString()} names no partition of this topic. Its third number is the partition.`);
}
