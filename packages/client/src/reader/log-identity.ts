import type { PulsekitError } from "@pulsekit/contracts";
import type { MessageIdAdv } from "@pulsekit/messageid";
import { decodeEntry, type MessageMetadata, type Position } from "@pulsekit/proto";
import { clientError } from "../errors.ts";
import { comparePositions } from "../ids.ts";
import { type Probe, ProbeSubscription, withView } from "../receiving/probe-subscription.ts";
import { findLatest } from "../receiving/resolve-start.ts";

const PURPOSE = "find the last read entry of";
const POLL_MS = 200;
const MAX_POLLS = 15;

/** What tells an entry from another that has the same id in another log. */
type Stamp = Pick<MessageMetadata, "producerName" | "publishTime" | "sequenceId" | "chunkUuid">;

/** "gone" means that retention or compaction may have removed the entry, or that the log is another with higher ids. */
type Finding = "same" | "replaced" | "gone";

/**
 * Tells whether a partition's log is still the one that a reader was reading. Pulsar gives a log no identity, and a new
 * one can have any ids. So the reader remembers the last entry that it got, and looks for that after a reconnect.
 */
export class LogIdentity {
  #position: MessageIdAdv | undefined;
  /** A copy, as the metadata itself would keep its network buffer alive. It is written in place, once for each entry. */
  readonly #stamp: Stamp = { producerName: "", publishTime: 0, sequenceId: 0, chunkUuid: undefined };
  #isStamped = false;
  #generation = 0;

  /** Rises each time that the log is replaced. */
  get generation(): number {
    return this.#generation;
  }

  /** The last entry that was read, unless it is known to be gone. */
  get lastRead(): MessageIdAdv | undefined {
    return this.#isStamped ? this.#position : undefined;
  }

  read(id: MessageIdAdv, { producerName, publishTime, sequenceId, chunkUuid }: Stamp): void {
    const stamp = this.#stamp;
    stamp.producerName = producerName;
    stamp.publishTime = publishTime;
    stamp.sequenceId = sequenceId;
    stamp.chunkUuid = chunkUuid;
    this.#position = id;
    this.#isStamped = true;
  }

  /** Reading begins anew. All that is known of the log is that it has reached `position`, if one is given. */
  restart(position: MessageIdAdv | undefined): void {
    this.#position = position;
    this.#isStamped = false;
  }

  replaced(): void {
    this.#generation++;
    this.restart(undefined);
  }

  /** The log became empty while the reader was attached, so the entry's absence will prove nothing later. */
  emptied(): void {
    this.#isStamped = false;
  }

  /** Fails with a retriable error if the broker does not deliver the entry in time. */
  async check(probe: Probe): Promise<Finding> {
    const [position, stamp] = [this.#position, this.#stamp];
    if (!position) return "same";
    if (!this.#isStamped) return (await endsBefore(position, probe)) ? "replaced" : "same";
    const finding = await lookFor(position, stamp, withView(probe, false));
    return finding === "gone" && probe.settings.readCompacted ? lookFor(position, stamp, probe) : finding;
  }
}

/** The `cause` of a `logReplaced` event. */
export function logReplacedError(topic: string, why: Exclude<Finding, "same"> | "cluster"): PulsekitError {
  const explanation = {
    cluster: "is now read from another cluster, whose log has other ids",
    replaced: "is not the log that was being read: the topic was made anew, or its broker has lost its data",
    gone: "no longer has the message that was read last: the topic was made anew, or retention has removed all that was read",
  }[why];
  return clientError("LOG_REPLACED", `${topic} ${explanation}`, { retriable: true });
}

async function endsBefore(position: Position, probe: Probe): Promise<boolean> {
  const { ackedUpTo: lastStored } = await findLatest(probe, PURPOSE);
  return lastStored !== undefined && comparePositions(lastStored, position) < 0;
}

async function lookFor(position: MessageIdAdv, stamp: Stamp, probe: Probe): Promise<Finding> {
  const { readCompacted } = probe.settings;
  const found = await ProbeSubscription.make(probe, PURPOSE, async (subscription): Promise<Finding | undefined> => {
    const consumerId = await subscription.join(position);
    const { position: lastId, ackedUpTo } = await subscription.positions(consumerId);
    // A plain cursor that begins after the entry shows that the log begins later.
    if (!readCompacted && ackedUpTo && comparePositions(ackedUpTo, position) >= 0) return "gone";
    if (lastId.entryId < 0 || comparePositions(lastId, position) < 0) {
      if (readCompacted) return "gone";
      // The last id alone can be early: an old broker leaves out what compaction has removed.
      if (await endsBefore(position, probe)) return "replaced";
    }
    subscription.fetchOne(consumerId);
    for (let poll = 0; poll < MAX_POLLS && !subscription.fetched; poll++) {
      await subscription.awaitEntry(POLL_MS);
      if (subscription.fetched) break;
      // Nothing will come if the log is empty, or has only markers from there on. The backlog leaves out the compacted view.
      if ((await subscription.backlog(consumerId)) === 0 && !readCompacted) return "gone";
    }
    const { fetched } = subscription;
    if (!fetched) return undefined;
    if (comparePositions(fetched.position, position) !== 0) {
      // Retention removes whole ledgers, oldest first, so it cannot have left this ledger or an earlier one.
      const hasOlder =
        (ackedUpTo ?? position).ledgerId < position.ledgerId || fetched.position.ledgerId <= position.ledgerId;
      return hasOlder && !readCompacted ? "replaced" : "gone";
    }
    return isSameEntry(decodeEntry(fetched.bytes).metadata, stamp) ? "same" : "replaced";
  });
  if (found) return found;
  throw clientError("TIMEOUT", `The broker did not send the last read entry of ${probe.topic.fullName} again`, {
    retriable: true,
  });
}

/** A chunked message is known by the metadata of any of its chunks, whose sequence ids may differ. */
function isSameEntry(a: Stamp, b: Stamp): boolean {
  if (a.producerName !== b.producerName || a.chunkUuid !== b.chunkUuid) return false;
  return a.chunkUuid !== undefined || (a.sequenceId === b.sequenceId && a.publishTime === b.publishTime);
}
