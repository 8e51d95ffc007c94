import { PulsekitError, parseTopicName, partitionName } from "@pulsekit/contracts";
import { createMessageId, type MessageId, type MessageIdAdv } from "@pulsekit/messageid";
import { describePartition } from "@pulsekit/scan";
import { abortable, sleep, systemClock } from "@pulsekit/support";
import type { Follower } from "./follower.ts";
import type { CatchUp } from "./partitions.ts";

/** How long to wait for a message to arrive, before asking the broker why it has not. */
const PATIENCE_MS = 250;

/** What `waitFor` needs from the view. */
export interface WaitParts<Row> {
  readonly topic: string;
  readonly followerOf: (partition: string) => Follower<Row> | undefined;
  /** The name of a scalable topic's segment, if the view knows of it. */
  readonly segmentName: (id: number) => string | undefined;
  /** Whether an id lies in a segment that needs no follower any more. */
  readonly hasPassed: (id: MessageId) => boolean;
  readonly catchUp: () => Promise<CatchUp>;
}

/** Resolves once the view has applied the message or, if it will never be delivered, has passed its position. */
export async function waitFor<Row>(given: MessageIdAdv, view: WaitParts<Row>, signal: AbortSignal): Promise<void> {
  const id = createMessageId(given);
  const partitionNow = partitionOf(id, view);
  // The send receipt of a deduplicated message has no entry id. The original is somewhere before the topic's end.
  const hasEntry = id.entryId >= 0n;
  for (let isFirst = true; ; isFirst = false) {
    if (view.hasPassed(id)) return;
    const follower = view.followerOf(partitionNow());
    // A disconnected reader does not know yet whether the log was replaced, so its position cannot be trusted.
    if (hasEntry && follower?.isConnected) {
      if (await follower.reach(id, PATIENCE_MS, signal)) return;
    } else if (!isFirst) await sleep(systemClock, PATIENCE_MS, signal);
    const { heldBack } = await abortable(view.catchUp(), signal);
    const partition = partitionNow();
    const caughtUp = view.followerOf(partition);
    if (view.hasPassed(id) || (hasEntry && caughtUp?.hasApplied(id))) return;
    if (heldBack.includes(partition) || (!caughtUp && heldBack.length > 0)) continue;
    if (!hasEntry || (caughtUp && (await abortable(caughtUp.isInLog(id), signal)))) return;
    throw invalid(id, `${describePartition(partition)} has no such message`);
  }
}

/**
 * Returns a function that names the id's partition. A new segment has a name only once the view has found it. Until
 * then the function returns the topic's name, which has no follower.
 */
function partitionOf(
  id: MessageId,
  { topic, segmentName }: Pick<WaitParts<never>, "topic" | "segmentName">,
): () => string {
  if (!parseTopicName(topic).scalable) {
    const name = classicPartitionOf(id, topic);
    return () => name;
  }
  const named = id.topic === undefined ? topic : parseTopicName(id.topic).fullName;
  if (named !== topic) throw invalid(id, `it is of ${named}, and the table view is of ${topic}`);
  return () => segmentName(id.partition) ?? topic;
}

function classicPartitionOf(id: MessageId, topic: string): string {
  if (id.topic === undefined)
    return id.partition < 0 || parseTopicName(topic).partition >= 0 ? topic : partitionName(topic, id.partition);
  const { fullName, parent } = parseTopicName(id.topic);
  if (fullName === topic || parent === topic) return fullName;
  throw invalid(id, `it is of ${fullName}, and the table view is of ${topic}`);
}

function invalid(id: MessageId, problem: string): PulsekitError {
  return new PulsekitError("INVALID_MESSAGE_ID", `Cannot wait for message ${id.toString()}: ${problem}`);
}
