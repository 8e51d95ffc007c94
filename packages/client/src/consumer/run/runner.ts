import { Alarm, type Cancel, type Clock, Condition, Deque, noop, onAbort, sleep } from "@pulsekit/support";
import { clientError } from "../../errors.ts";
import type { Inbox } from "../../receiving/inbox.ts";
import type { InboundMessage } from "../../receiving/received-message.ts";
import { BatchGatherer } from "./batch-gatherer.ts";
import { type Failure, isFatal } from "./errors.ts";
import { HandlerCalls } from "./handler-calls.ts";
import type { HeldMessage, HeldMessages } from "./held-messages.ts";
import { Job } from "./job.ts";
import { KeyLines } from "./key-lines.ts";
import { delayAfter, type HandlerContext, type RunSettings } from "./options.ts";
import { RateLimiter } from "./rate-limiter.ts";

/** Yield after this many starts, because handlers that never really wait would block the event loop. */
const STARTS_PER_TURN = 2048;

const ABORTED = "The transaction that acked the message was aborted";

export type Handler = (members: readonly HeldMessage[], context: HandlerContext) => unknown;

/** What a run needs of its consumer. */
export interface RunnerParts {
  readonly clock: Clock;
  readonly inbox: Inbox;
  readonly held: HeldMessages;
  /** No new message is taken while this much is set aside, or an outage would draw the whole backlog into memory. */
  readonly maxSetAside: { readonly messages: number; readonly bytes: number };
  isPaused(): boolean;
  /** Called for each call of the handler that is a retry. */
  retrying(): void;
  /** Called for each call of the handler that has failed. */
  failed(messages: readonly InboundMessage[], attempt: number, failure: Failure): void;
  ack(message: InboundMessage): void;
  /** Takes a message whose last attempt has failed. If it stores a copy, it returns a promise that never rejects. */
  giveUp(member: HeldMessage, failure: Failure): Promise<void> | undefined;
}

/**
 * One call of `run` or `runBatch`. A job holds its keys from when it is taken until it succeeds or is given up. It
 * counts against `concurrency` only while it is in the handler. During a backoff, or while its copy is being stored, it
 * is "set aside".
 */
export class Runner {
  readonly #parts: RunnerParts;
  readonly #settings: RunSettings;
  readonly #lines: KeyLines;
  readonly #gatherer: BatchGatherer | undefined;
  readonly #calls: HandlerCalls<Job>;
  readonly #limiter: RateLimiter | undefined;
  readonly #limiterAlarm: Alarm;
  readonly #changed = new Condition();
  /** The jobs that start before any new message. */
  readonly #due = new Deque<Job>();
  readonly #backoffs = new Map<Job, Cancel>();
  readonly #setAside = { messages: 0, bytes: 0 };
  #isWatchingInbox = false;
  #isStopping = false;
  #stop: AbortSignal | undefined;
  #startsThisTurn = 0;

  constructor(parts: RunnerParts, settings: RunSettings, handler: Handler) {
    const { clock, inbox, held } = parts;
    const { batch, rateLimit, timeoutMs } = settings;
    this.#parts = parts;
    this.#settings = settings;
    this.#lines = new KeyLines(inbox, held, settings);
    this.#gatherer = batch && new BatchGatherer(this.#lines, batch, clock, this.wake);
    this.#limiter = rateLimit && new RateLimiter(rateLimit.messages, rateLimit.perMs);
    this.#limiterAlarm = new Alarm(clock, this.wake);
    this.#calls = new HandlerCalls(
      clock,
      timeoutMs,
      (job, context) => handler(job.called, context),
      (job, failure, isSettled) => {
        this.#ended(job, failure);
        // Start the next jobs directly: waking the loop for each message would double the cost of a call.
        if (!isSettled || !this.#startJobs()) this.wake();
      },
    );
  }

  get calls(): Pick<HandlerCalls<Job>, "size" | "oldestAgeMs" | "abort"> {
    return this.#calls;
  }

  get lines(): Pick<KeyLines, "oldestTime"> {
    return this.#lines;
  }

  get messagesWaitingForRetry(): number {
    const jobs = [...this.#backoffs.keys(), ...this.#due.toArray().filter(({ calls }) => calls > 0)];
    return jobs.reduce((sum, job) => sum + job.open.length, 0);
  }

  /** Makes the run look again for a job to start. */
  readonly wake = (): void => this.#changed.notify();

  /** Frees the keys of messages that no longer need their retry. */
  endNeedlessBackoffs(): void {
    for (const job of this.#backoffs.keys()) if (job.open.length === 0) this.#endBackoff(job);
  }

  /** Resolves once `stop` has aborted and the last handler has ended. Messages that are not finished go back in line. */
  async run(stop: AbortSignal): Promise<void> {
    onAbort(stop, () => {
      this.#isStopping = true;
      this.wake();
    });
    this.#stop = stop;
    while (!this.#isStopping) {
      if (this.#startJobs()) await this.#changed.changed();
      else if (!this.#isStopping) {
        await sleep(this.#parts.clock, 0);
        this.#startsThisTurn = 0;
      }
    }
    this.#giveBackWaiting();
    await this.#changed.until(() => this.#calls.size === 0 && this.#setAside.messages === 0);
    this.#calls.close();
  }

  /** Starts every job that can start. Returns false if the run is stopping, or must yield to the event loop. */
  #startJobs(): boolean {
    while (!this.#isStopping && this.#startsThisTurn < STARTS_PER_TURN) {
      const job = this.#next();
      if (!job) return !this.#isStopping;
      this.#startsThisTurn++;
      this.#start(job);
    }
    return false;
  }

  #next(): Job | undefined {
    if (this.#calls.size >= this.#settings.concurrency || this.#parts.isPaused()) return undefined;
    const waited = this.#due.shift();
    const job = waited ?? this.#take();
    if (job && (waited || this.#gatherer))
      for (const member of job.withLaterParts) this.#parts.held.dropIfTakenBack(member);
    const waitMs = job && this.#limiter?.admit(job.open.length, this.#parts.clock.now());
    if (!job || !waitMs) return job;
    this.#due.unshift(job);
    this.#limiterAlarm.set(waitMs);
    return undefined;
  }

  #take(): Job | undefined {
    const { maxSetAside, inbox } = this.#parts;
    if (this.#setAside.messages >= maxSetAside.messages || this.#setAside.bytes >= maxSetAside.bytes)
      return this.#gatherer?.cut();
    const job = this.#gatherer ? this.#gatherer.gather() : this.#takeOne();
    if (job || this.#isWatchingInbox) return job;
    this.#isWatchingInbox = true;
    inbox.arrival(this.#stop).then(() => {
      this.#isWatchingInbox = false;
      this.wake();
    }, noop);
    return undefined;
  }

  #takeOne(): Job | undefined {
    const member = this.#lines.take();
    return member && new Job([member]);
  }

  #start(job: Job): void {
    const { open } = job;
    if (open.length === 0) return this.#ended(job, undefined);
    job.called = open;
    if (job.calls++ > 0) this.#parts.retrying();
    for (const member of open) {
      member.isAborted = false;
      this.#parts.held.setInHandler(member, true);
    }
    this.#calls.start(job, job.calls);
  }

  #ended(job: Job, failure: Failure | undefined): void {
    if (failure) this.#failed(job, failure);
    else if (job.members.some(wasAborted)) this.#failed(job, { cause: clientError("TRANSACTION_ABORTED", ABORTED) });
    else {
      const { held } = this.#parts;
      for (const member of job.members) {
        if (held.isOpen(member)) this.#parts.ack(member.message);
        held.release(member);
      }
      this.#passKeysOn(job);
    }
  }

  /**
   * A whole batch gets all of its attempts, so that it can outlast an outage. Then it is split in half repeatedly until
   * the failing messages are isolated. Each part gets one attempt, but a single message gets all attempts again.
   */
  #failed(job: Job, failure: Failure): void {
    const { held } = this.#parts;
    const { retries } = this.#settings;
    this.#parts.failed(
      job.called.map(({ message }) => message),
      job.calls,
      failure,
    );
    const { open } = job;
    for (const member of open) held.setInHandler(member, false);
    job.failures++;
    const isAlone = open.length === 1 && job.called.length === 1 && open[0] === job.called[0];
    const mayRetry = retries && job.failures < retries.attempts && !isFatal(failure.cause) && (isAlone || !job.isPart);
    if (open.length === 0) this.#ended(job, undefined);
    else if (isAlone && !mayRetry) this.#giveUp(job, failure);
    else if (this.#isStopping) this.#giveBack(job);
    else if (mayRetry) this.#backOff(job, delayAfter(retries, job.failures - 1, this.#parts.clock));
    else for (const part of job.split().toReversed()) this.#due.unshift(part);
  }

  #backOff(job: Job, delayMs: number): void {
    this.#countAside(job, 1);
    this.#backoffs.set(
      job,
      this.#parts.clock.after(delayMs, () => this.#endBackoff(job)),
    );
  }

  #endBackoff(job: Job): void {
    this.#backoffs.get(job)?.();
    this.#backoffs.delete(job);
    this.#countAside(job, -1);
    this.#due.push(job);
    this.wake();
  }

  /** The key stays busy until the copy is stored, so that one key's dead letters are in order too. */
  #giveUp(job: Job, failure: Failure): void {
    const { held } = this.#parts;
    const last = job.members.find((member) => held.isOpen(member));
    const copying = last && this.#parts.giveUp(last, failure);
    for (const member of job.members) held.release(member);
    if (!copying) return this.#passKeysOn(job);
    this.#countAside(job, 1);
    void copying.then(() => {
      this.#countAside(job, -1);
      this.#passKeysOn(job);
      this.wake();
    });
  }

  #passKeysOn(job: Job): void {
    if (this.#isStopping) this.#lines.giveBack(job.next?.withLaterParts ?? [], job.keys);
    else if (job.next) this.#due.unshift(job.next);
    else if (job.members.length > 1) for (const key of job.keys) this.#lines.release(key);
    else if (job.members[0]?.key !== undefined) this.#lines.release(job.members[0].key);
  }

  #giveBack(job: Job): void {
    this.#lines.giveBack(job.withLaterParts, job.keys);
  }

  #giveBackWaiting(): void {
    const gathered = this.#gatherer?.cut();
    this.#limiterAlarm.clear();
    this.#lines.giveBackFreed();
    for (const job of this.#backoffs.keys()) this.#endBackoff(job);
    const jobs = [...this.#due.remove(), ...(gathered ? [gathered] : [])];
    for (const job of jobs.toReversed()) this.#giveBack(job);
  }

  #countAside(job: Job, sign: 1 | -1): void {
    this.#setAside.messages += sign * job.members.length;
    this.#setAside.bytes += sign * job.bytes;
  }
}

/** A message whose transaction was aborted has not been handled, even if its handler caught the error and returned. */
function wasAborted({ isAborted, decided }: HeldMessage): boolean {
  return isAborted && !decided;
}
