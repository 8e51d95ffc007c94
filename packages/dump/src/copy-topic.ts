import {
  type CopySource,
  type CopyTarget,
  isPulsekitError,
  type Message,
  PulsekitError,
  parseTopicName,
  type TableSource,
  type TopicName,
} from "@pulsekit/contracts";
import { compareEntries } from "@pulsekit/messageid";
import { entryOf, listPartitions, Scanner } from "@pulsekit/scan";
import { readOptions } from "@pulsekit/support";
import { type Checkpoint, loadCheckpoint, saveCheckpoint } from "./file/checkpoint.ts";
import {
  type ReadOptions,
  readReadOptions,
  readTransferOptions,
  readWriteOptions,
  type TransferOptions,
  type TransferResult,
  type WriteOptions,
} from "./options.ts";
import { TopicRead } from "./read/topic-read.ts";
import { Report } from "./report.ts";
import { TopicWrite } from "./write/topic-write.ts";

const ENDS = { source: "from", target: "to", sourceUrl: "from", targetUrl: "to" };

/** The options of `copyTopic`. */
export interface CopyTopicOptions extends TransferOptions, ReadOptions, WriteOptions {
  /** The topic to publish on. */
  readonly to: string;
  /**
   * The path of a file that records the copy's progress. If the file exists, the copy continues from there. So running
   * a finished copy again copies only the new messages. Default: none.
   */
  readonly checkpoint?: string | undefined;
  /**
   * Called before anything is published, if the copy continues from a checkpoint. `messages` is the number that earlier
   * runs have copied. Default: none.
   */
  readonly onResume?: ((messages: number) => void) | undefined;
}

/** What a copy has done. `gaps` includes the gaps of earlier runs. */
export interface CopyResult extends TransferResult {
  /** The number of messages that earlier runs had copied, according to the checkpoint. */
  readonly earlier: number;
}

/**
 * Copies every message that a topic stores to another topic, with its schemas and its encryption. `source` and `target`
 * may be the same client. With a checkpoint, a copy continues after an abort without repeating a message, and after a
 * crash it repeats at most 1,000 messages.
 */
export async function copyTopic(
  source: CopySource,
  target: CopyTarget,
  options: CopyTopicOptions,
): Promise<CopyResult> {
  const { to, path, onResume, ...settings } = readOptions("copyTopic", options, (reader) => ({
    ...readTransferOptions(reader),
    ...readReadOptions(reader),
    ...readWriteOptions(reader),
    to: parseTopicName(reader.requiredText("to")),
    path: reader.text("checkpoint"),
    onResume: reader.callback("onResume"),
  }));
  const { signal } = settings;
  const from = parseTopicName(settings.topic);
  const [sourceUrl, targetUrl] = [source.stats?.().url, target.stats?.().url];
  const isOneUrl = Object.is(source, target) || (sourceUrl !== undefined && sourceUrl === targetUrl);
  if (from.parent === to.parent && isOneUrl) throw ontoItself(from);
  const names = { source: from.fullName, target: to.fullName, sourceUrl, targetUrl };
  const report = new Report(settings);
  const saved = path === undefined ? undefined : await loadCheckpoint(path);
  const earlier = saved?.messages ?? 0;
  if (saved && path !== undefined) refuseForeign(path, saved, names);
  if (saved && earlier > 0) {
    onResume?.(earlier);
    await checkTarget(target, saved, report, signal);
  }
  for (const gap of saved?.gaps ?? []) report.gap(gap);

  const read = await TopicRead.open(source, settings, report, saved);
  const write = new TopicWrite(target, { ...settings, topic: to.fullName }, read.outline, report);
  const save = async (copied: number): Promise<void> => {
    if (path === undefined) return;
    // An open transaction is not saved as a gap, because a later run reads the messages that it held back.
    const gaps = report.result.gaps.filter(({ code }) => code !== "OPEN_TRANSACTION");
    const lastCopy = write.lastId ?? saved?.lastCopy;
    await saveCheckpoint(path, { ...names, messages: earlier + copied, ...read.progress, lastCopy, gaps });
  };
  try {
    const partition = from.parent === to.parent ? read.nextPartition : undefined;
    if (partition !== undefined && (await isOneLog([source, target], partition, signal))) throw ontoItself(from);
    // Save now, so that an unwritable checkpoint fails the copy before the first message is published.
    await save(0);
    await write.prepare();
    for await (const messages of read.groups()) {
      signal?.throwIfAborted();
      await write.write(messages);
      await save(report.result.messages + messages.length);
      report.moved(messages);
    }
    return { ...report.result, earlier };
  } finally {
    await Promise.all([read.close(), write.close()]);
  }
}

function ontoItself({ parent }: TopicName): PulsekitError {
  return new PulsekitError("INVALID_OPTION", `The source and the target are both ${parent}, on one cluster`);
}

/**
 * Whether both clients reach the same log. A cluster can have several URLs, so this compares the first message that
 * each client reads.
 */
async function isOneLog(
  clients: readonly TableSource[],
  topic: string,
  signal: AbortSignal | undefined,
): Promise<boolean> {
  const [ours, theirs] = await Promise.all(clients.map((client) => firstMessage(client, topic, signal)));
  if (!ours || !theirs || compareEntries(ours.id, theirs.id) !== 0) return false;
  return (["publishTime", "producerName", "replicatedFrom"] as const).every((name) => ours[name] === theirs[name]);
}

async function firstMessage(
  client: TableSource,
  topic: string,
  signal: AbortSignal | undefined,
): Promise<Message | undefined> {
  const scanner = new Scanner(client, { signal });
  try {
    return await (await scanner.open({ topic, compacted: true, prefetch: 1 })).next();
  } catch (error) {
    signal?.throwIfAborted();
    // The target need not exist yet, and the client may have permission to publish but not to read.
    if (isPulsekitError(error)) return undefined;
    throw error;
  } finally {
    await scanner.close();
  }
}

/** Refuses a checkpoint of another topic or cluster, which would make the copy skip messages that it never copied. */
function refuseForeign(path: string, saved: Checkpoint, copy: Pick<Checkpoint, keyof typeof ENDS>): void {
  for (const name of Object.keys(ENDS) as (keyof typeof ENDS)[]) {
    if (saved[name] === undefined || copy[name] === undefined || saved[name] === copy[name]) continue;
    const remedy = name.endsWith("Url") ? `. If that is the same cluster, correct "${name}" in the file` : "";
    const problem = `${path} belongs to a copy ${ENDS[name]} ${saved[name]}, and not ${copy[name]}`;
    throw new PulsekitError("BAD_CHECKPOINT", problem + remedy);
  }
}

/**
 * Checks that the target still has the last copied message. If the target was deleted since, continuing from the
 * checkpoint would skip messages that the target no longer has.
 */
async function checkTarget(
  client: CopyTarget,
  { target, lastCopy }: Checkpoint,
  report: Report,
  signal: AbortSignal | undefined,
): Promise<void> {
  if (!lastCopy?.topic || !parseTopicName(target).persistent) return;
  const remedy = "To copy everything again, delete the checkpoint";
  const scanner = new Scanner(client, { signal });
  try {
    const from = entryOf(lastCopy.firstChunkMessageId ?? lastCopy);
    const topic = parseTopicName(target).scalable
      ? (await listPartitions(client, target, { signal })).find(({ index }) => index === lastCopy.partition)?.name
      : lastCopy.topic;
    const scan = topic === undefined ? undefined : await scanner.open({ topic, from, prefetch: 1 });
    for (let found = await scan?.next(lastCopy); found; found = await scan?.next(lastCopy))
      if (compareEntries(found.id, lastCopy) === 0) return;
    const causes = "it was consumed and not retained, or the topic was made anew";
    report.warn("TARGET_UNVERIFIED", `${target} no longer has the last message that was copied: ${causes}. ${remedy}`);
  } catch (cause) {
    signal?.throwIfAborted();
    if (isPulsekitError(cause, "TOPIC_NOT_FOUND"))
      throw new PulsekitError("BAD_CHECKPOINT", `${target} was deleted after the copy began. ${remedy}`, { cause });
    // The client may have permission to publish but not to read, so the copy must continue if this check fails.
    if (!isPulsekitError(cause)) throw cause;
    report.warn("TARGET_UNVERIFIED", `Cannot tell whether ${target} still has what was copied. ${cause.message}`);
  } finally {
    await scanner.close();
  }
}
