import type { PulsekitError } from "@pulsekit/contracts";
import { earliestMessageId, type MessageIdAdv } from "@pulsekit/messageid";
import { decodeEntry, type MessageMetadata, type Position } from "@pulsekit/proto";
import type { Clock } from "@pulsekit/support";
import { clientError } from "../errors.ts";
import { comparePositions } from "../ids.ts";
import { type Positions, type Probe, ProbeSubscription, withView } from "../receiving/probe-subscription.ts";
import { findLatest } from "../receiving/resolve-start.ts";
import type { Start } from "../receiving/start.ts";

const PURPOSE = "find the last read entry of";
const POLL_MS = 200;
const MAX_POLLS = 15;
/** Limits the repeats of a search, because a cursor also moves by itself, past transaction markers. */
const MAX_LOOKS = 4;
/** A longer disconnect gives a broker the time to close a ledger and delete it. */
const BRIEF_DISCONNECT_MS = 30_000;
/** The broker closes an idle ledger without notice, so evidence that a ledger is open is trusted only this long. */
const STAYS_OPEN_MS = 90_000;

/** The fields that distinguish an entry from an entry with the same id in another log. */
type Stamp = Pick<MessageMetadata, "producerName" | "publishTime" | "sequenceId" | "chunkUuid">;

/**
 * "gone" means that retention may have removed the entry, or that this is a different log with higher ids. "vanished"
 * means that the entry is missing from a ledger that was open, and retention never deletes an open ledger.
 */
type Finding = "same" | "replaced" | "vanished" | "gone";

/**
 * Tells whether a partition's log is still the one that a reader was reading. Pulsar gives a log no identity, and a new
 * one can have any ids. So the reader remembers the last entry that it got, and looks for that after a reconnect.
 */
export class LogIdentity {
  #position: MessageIdAdv | undefined;
  /** A copy, as the metadata itself would keep its network buffer alive. It is written in place, once for each entry. */
  readonly #stamp: Stamp = { producerName: "", publishTime: 0, sequenceId: 0, chunkUuid: undefined };
  #isStamped = false;
  #isGone = false;
  #generation = 0;
  /** The highest last id or mark-delete position that the broker has given. All earlier ledgers are closed. */
  #newest: Position | undefined;
  /** The last id after the latest reconnect, which may have closed its ledger. */
  #endAtReconnect: Position | "unknown" | undefined;
  #seenAt = 0;
  #disconnectedAt = 0;
  readonly #clock: Pick<Clock, "now">;

  constructor(clock: Pick<Clock, "now">) {
    this.#clock = clock;
  }

  /** Rises each time that the log is, or may have been, replaced. */
  get generation(): number {
    return this.#generation;
  }

  /** The last entry that was read, unless it is known to be gone. */
  get lastRead(): MessageIdAdv | undefined {
    return this.#isStamped && !this.#isGone ? this.#position : undefined;
  }

  read(id: MessageIdAdv, { producerName, publishTime, sequenceId, chunkUuid }: Stamp): void {
    const stamp = this.#stamp;
    stamp.producerName = producerName;
    stamp.publishTime = publishTime;
    stamp.sequenceId = sequenceId;
    stamp.chunkUuid = chunkUuid;
    this.#position = id;
    this.#isStamped = true;
    this.#isGone = false;
    this.#seenAt = this.#clock.now();
  }

  /** Reading begins anew. All that is known of the log is that it has reached `position`, if one is given. */
  restart(position: MessageIdAdv | undefined): void {
    this.#position = position;
    this.#isStamped = this.#isGone = false;
  }

  replaced(): void {
    this.#generation++;
    this.#newest = this.#endAtReconnect = undefined;
    this.restart(undefined);
  }

  /** Records the broker's answer to a request that was sent when `lastRead` was the last entry read. */
  observe({ position: lastId, ackedUpTo }: Positions, lastRead: MessageIdAdv | undefined): void {
    for (const seen of [lastId, ackedUpTo])
      if (seen && (!this.#newest || comparePositions(seen, this.#newest) > 0)) this.#newest = seen;
    if (this.#endAtReconnect === "unknown") this.#endAtReconnect = lastId;
    this.#seenAt = this.#clock.now();
    // An entry that was read after the request may have been stored after the broker answered.
    if (lastId.entryId < 0 && lastRead && lastRead === this.lastRead) this.#isGone = true;
  }

  disconnected(): void {
    this.#disconnectedAt = this.#clock.now();
  }

  /** Call it after a reconnect. It fails with a retriable error if the broker does not deliver the entry in time. */
  async check(probe: Probe): Promise<Finding> {
    const wasOpen = this.wasInOpenLedger;
    let finding = await this.#find(probe);
    // A cursor that is moved before the broker first reports on it seems to have begun there. So look twice before
    // concluding that the entry is missing.
    if (finding !== "same") finding = await this.#find(probe);
    probe.signal.throwIfAborted();
    this.#endAtReconnect = "unknown";
    if (finding !== "gone") return finding;
    this.#isGone = true;
    this.#generation++;
    return wasOpen ? "vanished" : "gone";
  }

  /** Whether all the evidence says that the last entry's ledger was still open at a very recent disconnect. */
  get wasInOpenLedger(): boolean {
    const [entry, end] = [this.lastRead, this.#endAtReconnect];
    if (!entry || (this.#newest && this.#newest.ledgerId > entry.ledgerId)) return false;
    if (end === "unknown" || (end && comparePositions(entry, end) <= 0)) return false;
    const at = this.#disconnectedAt;
    return at - this.#seenAt <= STAYS_OPEN_MS && this.#clock.now() - at <= BRIEF_DISCONNECT_MS;
  }

  async #find(probe: Probe): Promise<Finding> {
    const [position, stamp] = [this.#position, this.#stamp];
    if (!position) return "same";
    if (!this.lastRead) {
      if (await endsBefore(position, probe)) return "replaced";
      return this.#isGone ? "gone" : "same";
    }
    const plain = await lookFor(position, stamp, withView(probe, false));
    if (plain !== "gone" || !probe.settings.readCompacted) return plain;
    const compacted = await lookFor(position, stamp, probe);
    // A new log with higher ids would have nothing before the entry. If this log does, compaction removed the entry.
    return compacted === "gone" && (await beginsBefore(position, probe)) ? "same" : compacted;
  }
}

/**
 * Whether the log now begins after a checkpoint's position. Always false for a compacted reader, which cannot tell that
 * from compaction.
 */
export async function isCheckpointTrimmed(start: Start, probe: Probe): Promise<boolean> {
  if (start.kind !== "id" || !start.isOfCheckpoint || probe.settings.readCompacted) return false;
  const { ackedUpTo } = await ProbeSubscription.make(probe, PURPOSE, async (subscription) =>
    subscription.positions(await subscription.join(start.id)),
  );
  // An entry id of -1 is the start of a ledger, where a cursor stays for as long as that ledger does.
  return ackedUpTo !== undefined && comparePositions(ackedUpTo, start.id) >= (start.id.entryId < 0n ? 1 : 0);
}

/** Says that the last read entry is gone, and that nothing shows why. */
export function lastEntryGoneError(topic: string): PulsekitError {
  return clientError(
    "TOPIC_TRIMMED",
    `${topic} no longer has the message that was read last. Either retention has removed it, perhaps with messages that were not read yet, or the topic was made anew`,
  );
}

/** Says that retention has removed entries which the reader had yet to read. */
export function overtakenError(topic: string): PulsekitError {
  return clientError(
    "TOPIC_TRIMMED",
    `Retention has overtaken the reader of ${topic}, which may have missed messages. Raise the topic's retention`,
  );
}

/** The `cause` of a `logReplaced` event. */
export function logReplacedError(topic: string, why: Exclude<Finding, "same" | "gone"> | "cluster"): PulsekitError {
  const explanation = {
    cluster: "is now read from another cluster, whose log has other ids",
    replaced: "is not the log that was being read: the topic was made anew, or its broker has lost its data",
    vanished: "has lost the ledger that was being written: the topic was made anew, or its broker has lost its data",
  }[why];
  return clientError("LOG_REPLACED", `${topic} ${explanation}`, { retriable: true });
}

async function endsBefore(position: Position, probe: Probe): Promise<boolean> {
  const { ackedUpTo: lastStored } = await findLatest(probe, PURPOSE);
  return lastStored !== undefined && comparePositions(lastStored, position) < 0;
}

async function beginsBefore(position: Position, probe: Probe): Promise<boolean> {
  const begins = await ProbeSubscription.make(probe, PURPOSE, async (subscription) => {
    const consumerId = await subscription.join(earliestMessageId);
    const { position: lastId } = await subscription.positions(consumerId);
    if (lastId.entryId < 0) return false;
    subscription.fetchOne(consumerId);
    await subscription.awaitEntry(POLL_MS * MAX_POLLS);
    const { fetched } = subscription;
    return fetched !== undefined && comparePositions(fetched.position, position) < 0;
  });
  return begins === true;
}

async function lookFor(position: MessageIdAdv, stamp: Stamp, probe: Probe): Promise<Finding> {
  for (let look = 1; ; look++) {
    const { found, hasMoved } = await ProbeSubscription.make(probe, PURPOSE, async (subscription) => {
      const consumerId = await subscription.join(position);
      const before = await subscription.positions(consumerId);
      const found = await fetchAndCompare(position, stamp, probe, { subscription, consumerId, ...before });
      if (found === "same" || !found || !before.ackedUpTo) return { found, hasMoved: false };
      // This subscription acks nothing. If its cursor has moved, message TTL or a skip may have taken it past the entry.
      const { ackedUpTo = before.ackedUpTo } = await subscription.positions(consumerId);
      return { found, hasMoved: comparePositions(ackedUpTo, before.ackedUpTo) !== 0 };
    });
    if (!found) {
      const message = `The broker did not send the last read entry of ${probe.topic.fullName} again`;
      throw clientError("TIMEOUT", message, { retriable: true });
    }
    if (!hasMoved || look === MAX_LOOKS) return found;
  }
}

/** A cursor that was asked to begin at the entry, with the broker's first answer about it. */
type Cursor = Positions & { readonly subscription: ProbeSubscription; readonly consumerId: number };

/** `undefined` if the broker sends nothing in time. */
async function fetchAndCompare(
  position: MessageIdAdv,
  stamp: Stamp,
  probe: Probe,
  cursor: Cursor,
): Promise<Finding | undefined> {
  const { subscription, consumerId, position: lastId, ackedUpTo } = cursor;
  const { readCompacted } = probe.settings;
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
    // Retention removes whole ledgers, oldest first. If it had removed the entry, neither the entry's ledger nor an
    // earlier ledger would remain.
    const hasOlder =
      (ackedUpTo ?? position).ledgerId < position.ledgerId || fetched.position.ledgerId <= position.ledgerId;
    return hasOlder && !readCompacted ? "replaced" : "gone";
  }
  return isSameEntry(decodeEntry(fetched.bytes).metadata, stamp) ? "same" : "replaced";
}

/** A chunked message is identified by its uuid, because the sequence ids of its chunks may differ. */
function isSameEntry(a: Stamp, b: Stamp): boolean {
  if (a.producerName !== b.producerName || a.chunkUuid !== b.chunkUuid) return false;
  return a.chunkUuid !== undefined || (a.sequenceId === b.sequenceId && a.publishTime === b.publishTime);
}
