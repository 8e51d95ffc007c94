import { randomBytes } from "node:crypto";
import { isPulsekitError, PulsekitError, type TopicProducer } from "@pulsekit/contracts";
import { Alarm, type Clock, Condition, Deque, noop, settledWithin } from "@pulsekit/support";
import { busClosed } from "../../errors.ts";
import type { TransportPublisher } from "../transport.ts";
import {
  PLACE_PROPERTY,
  PROGRESS_PROPERTY,
  QUESTION_PROPERTY,
  type Report,
  writePlace,
  writeQuestion,
} from "./flow.ts";

/**
 * The most bytes that may be sent but not yet reported. It is below the 64 KiB at which a broker starts to drop
 * messages. A larger message is sent alone.
 */
const WINDOW_BYTES = 52 * 1024;
/** The bytes added to each message's size for frames, metadata and the broker's own accounting. */
const OVERHEAD_BYTES = 128;
const QUESTION_EVERY_BYTES = WINDOW_BYTES / 3;
/**
 * Once the window is half full, questions are asked more often, so that the last reports of a burst leave few bytes
 * unreported.
 */
const BUSY_QUESTION_EVERY_BYTES = WINDOW_BYTES / 10;
const MAX_WAITING_BYTES = 256 * 1024 * 1024;
const FIRST_POLL_MS = 25;
const LONGEST_POLL_MS = 250;
/** How long to wait for a report from a silent receiver, which may not exist at all. */
const PATIENCE_MS = 2000;
/**
 * A caller that is silent for this long may be dead. Handlers then stop waiting for their replies to it to be sent, so
 * that they can serve other callers.
 */
const HANDLER_PATIENCE_MS = 150;
/** The most bytes of queued replies whose handlers have stopped waiting for them. */
const MAX_UNATTENDED_BYTES = 4 * 1024 * 1024;
/** A subscriber that has reported before is more likely busy than gone. */
const PATIENCE_WITH_SUBSCRIBER_MS = 10_000;
const CLOSE_WAIT_MS = 250;
/**
 * The most requests in one "run": consecutive requests that share a key. A run forms a batch, and a whole batch goes to
 * one instance.
 */
const LONGEST_RUN = 32;
/** Runs start short again after this long. */
const RUN_PERIOD_MS = 100;

export interface PacedPublisherParts {
  readonly id: number;
  readonly topic: string;
  /**
   * Whether the topic carries replies. Lost replies are sent again. A request never is, because a second instance might
   * run it too.
   */
  readonly replies: boolean;
  /** Unless the topic carries replies, the producer batches by key. */
  readonly producer: Pick<TopicProducer, "send" | "close">;
  readonly clock: Clock;
  /** The address at which this connection receives reports, or `undefined` while it cannot receive them. */
  reportAddress(): string | undefined;
  /** The progress property for a request that starts a batch, or `undefined` if its replies cannot carry reports. */
  progress(number: number): string | undefined;
}

interface Outgoing {
  /** The envelope. It is emptied once the message need not, or cannot, be sent again. */
  text: string;
  readonly bytes: number;
}

interface Waiting extends Outgoing {
  /** Settles the `publish`. It may already have been called with no argument, to let the handler go on. */
  readonly resolve: (sent?: Promise<void>) => void;
}

/**
 * Limits the bytes that are sent but not yet reported by the receiver (the window), and queues further messages.
 * Messages are numbered from 0. flow.ts explains reports and questions.
 */
export class PacedPublisher implements TransportPublisher {
  /** The name by which a caller's requests refer to this publisher when they report on its replies. */
  readonly name: string = randomBytes(6).toString("hex");
  /** The report that replies carry to their caller. */
  requestsArrived = 0;
  readonly #parts: PacedPublisherParts;
  readonly #waiting = new Deque<Waiting>();
  readonly #inFlight = new Deque<Outgoing>();
  readonly #alarm: Alarm;
  readonly #released = new Condition();
  /** "absent" means that no report came in time. Until one comes, the broker's receipts free the window instead. */
  #receiver: "unknown" | "present" | "absent" = "unknown";
  #waitingBytes = 0;
  #inFlightBytes = 0;
  #unaskedBytes = 0;
  #sent = 0;
  /** `#sent` as of the latest question, and of the latest receipt from the broker. */
  #asked = 0;
  #confirmed = 0;
  #round = 0;
  #pollMs = FIRST_POLL_MS;
  #silentMs = 0;
  #heard = false;
  /** Whether any question has been answered with a report. */
  #wasAnswered = false;
  /** Whether messages in the other direction have brought a report since the last poll. */
  #reportsAreCarried = false;
  /**
   * Whether a reply has arrived that the next request should report, even if that request is in the middle of a run.
   */
  #owesProgress = false;
  #run = 0;
  #runKey = "";
  #leftInRun = 0;
  #period = { startedAt: Number.NEGATIVE_INFINITY, sent: 0 };

  constructor(parts: PacedPublisherParts) {
    this.#parts = parts;
    this.#alarm = new Alarm(parts.clock, () => this.#checkSilence());
  }

  publish(text: string): Promise<void> {
    const bytes = Buffer.byteLength(text) + OVERHEAD_BYTES;
    if (this.#waiting.length === 0 && this.#fits(bytes)) return this.#launch({ text, bytes });
    if (this.#waitingBytes >= MAX_WAITING_BYTES) {
      const message = `${MAX_WAITING_BYTES} bytes are waiting to be sent to ${this.#parts.topic}. Let its subscribers catch up`;
      return Promise.reject(new PulsekitError("QUEUE_FULL", message, { retriable: true }));
    }
    return new Promise((resolve) => {
      this.#waiting.push({ text, bytes, resolve });
      this.#waitingBytes += bytes;
      if (this.#freesHandlers && this.#waitingBytes <= MAX_UNATTENDED_BYTES) resolve();
      this.#sendWaiting();
    });
  }

  onReport({ round, sent, arrived }: Report): void {
    this.#receiver = "present";
    this.#heard = this.#wasAnswered = true;
    this.#release(arrived);
    // The answer to a question from an earlier round says nothing about the replies that were resent since.
    if (this.#parts.replies && round === this.#round && this.#oldest < Math.min(sent, this.#sent)) this.#sendAgain();
    this.#sendWaiting();
  }

  /**
   * Handles a report that came on a request or a reply. Such a report cannot show a loss. After a loss it just stops
   * advancing, which counts as silence and leads to a poll.
   */
  onCarriedReport(arrived: number): void {
    if (arrived <= this.#oldest || arrived > this.#sent) return;
    this.#receiver = "present";
    this.#heard = this.#reportsAreCarried = true;
    this.#release(arrived);
    this.#unaskedBytes = Math.min(this.#unaskedBytes, this.#inFlightBytes);
    this.#sendWaiting();
    this.#owesProgress = this.#waiting.length === 0;
  }

  async close(): Promise<void> {
    const { producer, replies } = this.#parts;
    // The handlers of these replies may have been told that they were sent.
    if (replies) await this.#awaitRelease(PATIENCE_MS, this.#waiting);
    for (const { resolve } of this.#waiting.remove()) pass(resolve, Promise.reject(busClosed()));
    if (replies && this.#inFlight.length > 0 && this.#receiver !== "absent") {
      this.#poll();
      await this.#awaitRelease(CLOSE_WAIT_MS, this.#inFlight);
    }
    this.#release(this.#sent);
    this.#alarm.clear();
    await producer.close();
  }

  /** The number of the first message in flight. */
  get #oldest(): number {
    return this.#sent - this.#inFlight.length;
  }

  get #freesHandlers(): boolean {
    return this.#parts.replies && this.#silentMs >= HANDLER_PATIENCE_MS;
  }

  async #awaitRelease(timeoutMs: number, queue: { readonly length: number }): Promise<void> {
    if (queue.length === 0) return;
    const emptied = this.#released.until(() => queue.length === 0);
    await settledWithin(this.#parts.clock, timeoutMs, emptied);
  }

  #fits(bytes: number): boolean {
    return this.#inFlight.length === 0 || this.#inFlightBytes + bytes <= WINDOW_BYTES;
  }

  #launch(message: Outgoing): Promise<void> {
    const { replies } = this.#parts;
    const number = this.#sent++;
    this.#inFlight.push(message);
    this.#inFlightBytes += message.bytes;
    this.#unaskedBytes += message.bytes;
    const every = this.#inFlightBytes > WINDOW_BYTES / 2 ? BUSY_QUESTION_EVERY_BYTES : QUESTION_EVERY_BYTES;
    const needsQuestions = !this.#reportsAreCarried || this.#waiting.length > 0;
    const sent = this.#send(message.text, number, needsQuestions && this.#unaskedBytes >= every);
    if (replies) this.#alarm.set(this.#pollMs);
    else message.text = "";
    return sent.then(
      () => this.#onReceipt(number),
      (error: unknown) => {
        const goesAgain = replies && this.#receiver !== "absent" && isPulsekitError(error, "MESSAGE_DROPPED");
        if (!goesAgain) message.text = "";
        this.#onReceipt(number);
        if (!goesAgain) throw error;
      },
    );
  }

  #send(value: string, number: number | undefined, asks: boolean, isCopy = false): Promise<unknown> {
    const { producer, replies } = this.#parts;
    let properties: Record<string, string> | undefined;
    if (number !== undefined && replies) {
      const kept = this.#receiver === "absent" ? 0 : number - this.#oldest;
      const { name: publisherName, requestsArrived } = this;
      properties = { [PLACE_PROPERTY]: writePlace({ number, kept, requestsArrived, publisherName, isCopy }) };
    } else if (number !== undefined && (this.#leftInRun === 0 || this.#owesProgress)) {
      this.#owesProgress = false;
      const progress = this.#parts.progress(number);
      if (progress !== undefined) properties = { [PROGRESS_PROPERTY]: progress };
    }
    const question = asks ? this.#question() : undefined;
    if (question !== undefined) (properties ??= {})[QUESTION_PROPERTY] = question;
    // One key keeps replies in order on a topic with partitions.
    return producer.send({ value, properties, key: replies ? "r" : this.#nextKey() });
  }

  /**
   * Requests with the same key form a batch. The first few requests each get their own key, so that instances share
   * them. As more follow, the runs of one key get longer.
   */
  #nextKey(): string {
    if (this.#leftInRun === 0) {
      const now = this.#parts.clock.now();
      if (now - this.#period.startedAt > RUN_PERIOD_MS) this.#period = { startedAt: now, sent: this.#sent };
      this.#leftInRun = Math.min(1 + ((this.#sent - this.#period.sent) >> 2), LONGEST_RUN);
      this.#runKey = String(this.#run++ % 1000);
    }
    this.#leftInRun--;
    return this.#runKey;
  }

  #question(): string | undefined {
    const address = this.#parts.reportAddress();
    if (address === undefined) return undefined;
    this.#asked = this.#sent;
    this.#unaskedBytes = 0;
    return writeQuestion({ address, publisher: this.#parts.id, round: this.#round, sent: this.#sent });
  }

  #poll(): void {
    this.#reportsAreCarried = false;
    if (this.#parts.reportAddress() !== undefined) this.#send("", undefined, true).catch(noop);
  }

  #onReceipt(number: number): void {
    this.#confirmed = Math.max(this.#confirmed, number + 1);
    if (this.#confirmed === this.#sent) this.#leftInRun = 0;
    if (this.#receiver !== "absent") return;
    this.#release(this.#confirmed);
    this.#sendWaiting();
  }

  #release(upTo: number): void {
    for (let count = Math.min(upTo, this.#sent) - this.#oldest; count > 0; count--)
      this.#inFlightBytes -= (this.#inFlight.shift() as Outgoing).bytes;
    this.#released.notify();
  }

  #sendWaiting(): void {
    for (let next = this.#waiting.at(0); next !== undefined && this.#fits(next.bytes); next = this.#waiting.at(0)) {
      this.#waiting.shift();
      this.#waitingBytes -= next.bytes;
      pass(next.resolve, this.#launch(next));
    }
    if (this.#waiting.length === 0 || this.#receiver === "absent") return;
    if (this.#asked <= this.#oldest) this.#poll();
    this.#alarm.set(this.#pollMs);
  }

  #sendAgain(): void {
    this.#round++;
    for (const [index, { text }] of this.#inFlight.toArray().entries())
      this.#send(text, this.#oldest + index, index === this.#inFlight.length - 1, true).catch(noop);
  }

  /**
   * Measures silence by adding up the timer's delays instead of reading the clock, so that time in which our own event
   * loop was blocked does not count against the receiver.
   */
  #checkSilence(): void {
    const { replies } = this.#parts;
    const awaitsReport = this.#receiver !== "absent" && (replies ? this.#inFlight : this.#waiting).length > 0;
    if (this.#heard || !awaitsReport) {
      this.#heard = false;
      this.#silentMs = 0;
      this.#pollMs = FIRST_POLL_MS;
    } else {
      const freedHandlers = this.#freesHandlers;
      this.#silentMs += this.#pollMs;
      this.#pollMs = Math.min(this.#pollMs * 2, LONGEST_POLL_MS);
      const isPatient = !replies && this.#receiver === "present" && this.#parts.reportAddress() !== undefined;
      if (this.#silentMs >= (isPatient ? PATIENCE_WITH_SUBSCRIBER_MS : PATIENCE_MS)) return this.#stopWaiting();
      if (this.#freesHandlers) this.#freeHandlers();
      // The cluster may forbid the report topics. No answer would then ever show which reply was lost, so resend all.
      if (this.#freesHandlers && !freedHandlers && !this.#wasAnswered) this.#sendAgain();
      else this.#poll();
    }
    if (awaitsReport) this.#alarm.set(this.#pollMs);
  }

  #freeHandlers(): void {
    let total = 0;
    for (const { bytes, resolve } of this.#waiting.toArray()) {
      total += bytes;
      if (total > MAX_UNATTENDED_BYTES) return;
      resolve();
    }
  }

  #stopWaiting(): void {
    this.#receiver = "absent";
    this.#silentMs = 0;
    this.#pollMs = FIRST_POLL_MS;
    this.#release(this.#confirmed);
    this.#sendWaiting();
  }
}

/**
 * Resolves a waiting `publish` with `outcome`. If it was resolved earlier, it ignores `outcome`, whose failure must
 * then not become an unhandled rejection.
 */
function pass(resolve: Waiting["resolve"], outcome: Promise<void>): void {
  outcome.catch(noop);
  resolve(outcome);
}
