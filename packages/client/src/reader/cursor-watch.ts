import type { Command, Position } from "@pulsekit/proto";
import { Alarm, type Clock, Deque } from "@pulsekit/support";
import { comparePositions } from "../ids.ts";
import type { Positions } from "../receiving/probe-subscription.ts";

const ACK_INTERVAL_MS = 100;
/**
 * How long the broker may be silent before a check: a short time if the reader may be behind, and a long time if it was
 * last known to be at the end.
 */
const CHECK_SOON_MS = 500;
const CHECK_LATE_MS = 10_000;
const MAX_FAILED_CHECKS = 3;

type Delivery = Command<"message"> | Command<"endOfTopic">;

/** The subscription whose cursor is watched. */
export interface WatchedSubscription {
  /** The last entry that the subscription may skip without harm. */
  readonly after: Position;
  /** Whether the broker's last id can be that of an entry which is never delivered. */
  readonly lastIdCountsMarkers: boolean;
  hasPermits(): boolean;
  positions(signal?: AbortSignal): Promise<Positions>;
  ack(position: Position): void;
}

/** What the watch tells its reader. */
export interface CursorVerdicts {
  /** Nothing that the broker retains was left out before this delivery. */
  pass(delivery: Delivery, entry: Buffer): void;
  /** Entries may have been left out. The reader must subscribe again, from its own position. */
  moved(): void;
  /** The new subscription shows that retention has removed the entries that the previous subscription skipped. */
  trimmed(): void;
  /** The broker does not answer the check, so gaps are passed unchecked. */
  unchecked(cause: unknown): void;
}

/** Why a subscription was given up. */
interface Suspicion {
  readonly last: Position;
  readonly markDelete: Position;
  readonly mayLag: boolean;
}

/**
 * Keeps a reader from following a cursor that the broker has moved. Message TTL, and an admin's skip or clear-backlog,
 * move a reader's cursor like any other, past messages that are still stored.
 *
 * Such a move puts the mark-delete position beyond the last delivered entry. The gaps that compaction and a ledger
 * rollover leave do not. So after a gap, the watch holds entries back and asks the broker for the mark-delete position.
 * One answer covers every gap that came before the request. The watch also asks when the broker falls silent.
 *
 * The broker acks transaction markers and aborted messages by itself. That looks like a move if the entry before them
 * is acked too. So once a reader has suspected a move, it leaves its last entry unacked until the topic has been idle
 * for a long time.
 */
export class CursorWatch {
  readonly #clock: Clock;
  readonly #subscription: WatchedSubscription;
  readonly #verdicts: CursorVerdicts;
  /** The deliveries that wait for a check. They have used up permits, which limits their number. */
  readonly #held = new Deque<{ readonly delivery: Delivery; readonly entry: Buffer }>();
  readonly #ackAlarm: Alarm;
  readonly #gapAlarm: Alarm;
  readonly #silenceAlarm: Alarm;
  readonly #earlierSuspicion: Suspicion | undefined;
  readonly #keepsLastUnacked: boolean;
  #suspicion: Suspicion | undefined;
  #last: Position;
  /** The last entry that the reader has decoded, and the one before it. */
  #decoded: Position | undefined;
  #decodedBefore: Position | undefined;
  #hasPassed = false;
  #acked: Position | undefined;
  /** A mark-delete position that is known to have skipped no message, although it is beyond the last entry. */
  #harmless: Position | undefined;
  /** Whether the broker may have had entries and no permits, since the reader was last seen at the end. */
  #mayLag = true;
  #activeAt: number;
  #answered = false;
  #asking = false;
  #failedChecks = 0;
  #stopped = false;

  /** `earlier` is the watch of the reader's subscription before this one. */
  constructor(clock: Clock, subscription: WatchedSubscription, verdicts: CursorVerdicts, earlier?: CursorWatch) {
    this.#clock = clock;
    this.#subscription = subscription;
    this.#verdicts = verdicts;
    this.#last = subscription.after;
    this.#activeAt = clock.now();
    const suspicion = earlier ? earlier.#suspicion : undefined;
    this.#earlierSuspicion = suspicion;
    this.#keepsLastUnacked =
      earlier !== undefined && (earlier.#keepsLastUnacked || (suspicion?.markDelete.entryId ?? -1) >= 0);
    this.#ackAlarm = new Alarm(clock, () => this.#active());
    this.#gapAlarm = new Alarm(clock, () => this.#ask());
    this.#silenceAlarm = new Alarm(clock, () => this.#silent());
  }

  get isStopped(): boolean {
    return this.#stopped;
  }

  /** Whether the subscription is known to work. A subscription that the broker has stranded gives stale answers. */
  get isLive(): boolean {
    return !this.#stopped && (this.#hasPassed || this.#isLongIdle);
  }

  /** Learns where the cursor begins. Call it once the subscription exists, and before its first permits. */
  start(): void {
    this.#ask();
  }

  receive(delivery: Delivery, entry: Buffer): void {
    if (this.#held.length === 0 && this.#leavesNoGap(delivery)) return this.#pass(delivery, entry);
    this.#held.push({ delivery, entry });
    this.#gapAlarm.set(0);
  }

  /** The reader has decoded this entry, so it can be acked. */
  decoded(position: Position): void {
    if (this.#stopped) return;
    this.#decodedBefore = this.#decoded;
    this.#decoded = position;
    this.#ackAlarm.set(ACK_INTERVAL_MS);
  }

  granted(): void {
    if (this.#stopped) return;
    if (!this.#mayLag) this.#silenceAlarm.clear();
    this.#mayLag = true;
    this.#silenceAlarm.set(CHECK_SOON_MS);
  }

  /** Acks keep the subscription's backlog true, and let the broker announce the end of a terminated topic. */
  ack(lastToo: boolean = !this.#keepsLastUnacked): void {
    const position = lastToo ? this.#decoded : this.#decodedBefore;
    if (this.#stopped || !position || (this.#acked && comparePositions(position, this.#acked) <= 0)) return;
    this.#acked = position;
    this.#subscription.ack(position);
  }

  /** Whether the cursor can have reached this mark-delete position without leaving anything out. */
  explains(markDelete: Position): boolean {
    return comparePositions(markDelete, this.#reached) <= 0;
  }

  /** Asks for the last id and the mark-delete position, and judges the answer. */
  async positions(signal: AbortSignal): Promise<Positions> {
    const answer = await this.#subscription.positions(signal);
    // Later answers can be judged only after the first answer has said where the cursor began.
    if (this.#answered) this.#accepts(answer);
    return answer;
  }

  /** False if the subscription has been given up. */
  #accepts({ position: lastId, ackedUpTo: markDelete }: Positions): boolean {
    if (this.#stopped) return false;
    if (!markDelete || this.explains(markDelete)) return true;
    const skipsLastId = comparePositions(lastId, this.#last) > 0 && comparePositions(markDelete, lastId) >= 0;
    // If the last id is still ahead of the cursor, another entry will arrive, and its gap causes another check.
    if (!skipsLastId && this.#held.at(0)?.delivery.type !== "message") return true;
    const isProof = skipsLastId && !this.#subscription.lastIdCountsMarkers;
    if (!isProof && this.#isRepeated(markDelete)) {
      this.#harmless = markDelete;
      return true;
    }
    this.#suspicion = { last: this.#last, markDelete, mayLag: this.#mayLag };
    this.stop();
    this.#verdicts.moved();
    return false;
  }

  stop(): void {
    this.#stopped = true;
    this.#held.remove();
    for (const alarm of [this.#ackAlarm, this.#gapAlarm, this.#silenceAlarm]) alarm.clear();
  }

  get #reached(): Position {
    return this.#harmless && comparePositions(this.#harmless, this.#last) > 0 ? this.#harmless : this.#last;
  }

  get #isLastUnacked(): boolean {
    return this.#hasPassed && (!this.#acked || comparePositions(this.#acked, this.#last) < 0);
  }

  #leavesNoGap(delivery: Delivery): boolean {
    if (delivery.type !== "message") return false;
    const { position } = delivery;
    if (follows(this.#last, position)) return true;
    if (this.#hasPassed) return false;
    return comparePositions(position, this.#last) <= 0 || (!!this.#harmless && follows(this.#harmless, position));
  }

  #pass(delivery: Delivery, entry: Buffer): void {
    if (delivery.type === "message") {
      this.#hasPassed = true;
      this.#last = delivery.position;
      this.#ackAlarm.set(ACK_INTERVAL_MS);
    }
    this.#verdicts.pass(delivery, entry);
  }

  /** If a new cursor reaches the same position by itself, it has passed only markers and aborted messages. */
  #isRepeated(markDelete: Position): boolean {
    const earlier = this.#earlierSuspicion;
    // No marker can carry the position past an entry that is not acked.
    if (!earlier || this.#isLastUnacked) return false;
    return comparePositions(earlier.last, this.#last) === 0 && comparePositions(earlier.markDelete, markDelete) === 0;
  }

  #active(): void {
    this.ack();
    this.#activeAt = this.#clock.now();
    this.#silenceAlarm.clear();
    this.#checkLater();
  }

  #silent(): void {
    if (this.#isLongIdle) this.ack(true);
    // Without permits, silence is expected. The next grant sets the alarm again.
    if (this.#subscription.hasPermits()) this.#ask();
  }

  get #isLongIdle(): boolean {
    return this.#clock.now() - this.#activeAt >= CHECK_LATE_MS;
  }

  #checkLater(): void {
    this.#silenceAlarm.set(this.#mayLag && !this.#isLongIdle ? CHECK_SOON_MS : CHECK_LATE_MS);
  }

  #ask(): void {
    if (this.#asking) return;
    this.#asking = true;
    // The answer does not cover a gap that arrives after the request is sent.
    const covered = this.#held.length;
    const settle = (conclude: () => void): void => {
      this.#asking = false;
      if (!this.#stopped) conclude();
    };
    this.#subscription.positions().then(
      (answer) => settle(() => this.#conclude(answer, covered)),
      (error: unknown) => settle(() => this.#failed(error)),
    );
  }

  #conclude(answer: Positions, covered: number): void {
    const { position: lastId, ackedUpTo: markDelete } = answer;
    if (!this.#answered && markDelete && markDelete.entryId < 0) this.#beginsAtLedger(markDelete);
    this.#answered = true;
    this.#failedChecks = 0;
    if (!this.#accepts(answer)) return;
    this.#release(covered);
    if (this.#stopped) return;
    const isAtEnd = comparePositions(lastId, this.#reached) <= 0;
    if (isAtEnd) this.#mayLag = false;
    // A cursor beyond the last id may have passed the messages of a transaction that has yet to commit.
    const isPastEnd = markDelete !== undefined && markDelete.entryId >= 0 && !this.explains(markDelete);
    if (!isAtEnd || isPastEnd || this.#isLastUnacked) this.#checkLater();
  }

  /** A new cursor begins before the first entry of a ledger only if nothing earlier is retained. */
  #beginsAtLedger(markDelete: Position): void {
    const { after } = this.#subscription;
    const earlier = this.#earlierSuspicion;
    this.#harmless = markDelete;
    if (!earlier || after.entryId < 0 || comparePositions(markDelete, after) <= 0) return;
    // The broker also moves a cursor that has read a whole ledger to the start of the next, and may then delete it.
    if (earlier.mayLag || earlier.markDelete.entryId >= 0) this.#verdicts.trimmed();
  }

  #failed(error: unknown): void {
    if (this.#held.length === 0) return this.#checkLater();
    if (++this.#failedChecks < MAX_FAILED_CHECKS) return this.#gapAlarm.set(CHECK_SOON_MS);
    if (this.#failedChecks === MAX_FAILED_CHECKS) this.#verdicts.unchecked(error);
    this.#release(this.#held.length);
  }

  #release(covered: number): void {
    let left = covered;
    for (let next = this.#held.at(0); next; next = this.#held.at(0)) {
      if (left-- <= 0 && !this.#leavesNoGap(next.delivery)) return this.#gapAlarm.set(0);
      this.#held.shift();
      this.#pass(next.delivery, next.entry);
    }
    this.#gapAlarm.clear();
  }
}

function follows(previous: Position, next: Position): boolean {
  return (
    Number(next.entryId) === Number(previous.entryId) + 1 &&
    (next.ledgerId === previous.ledgerId || BigInt(next.ledgerId) === BigInt(previous.ledgerId))
  );
}
