import type { Message } from "@pulsekit/contracts";
import { isWanted } from "./narrowing.ts";
import type { TakeMessages, TopicRead } from "./topic-read.ts";

/** Column inference samples this many messages, even if the query needs fewer. */
export const SAMPLE_ROWS = 10_000;
export const SAMPLE_BYTES: number = 16 * 1024 * 1024;

/** Passes the wanted messages of one read on to be staged. Unwanted messages go to the sample until it is full. */
export class MessageSieve {
  readonly #read: TopicRead;
  readonly #take: TakeMessages;
  #rowsLeft: number;
  #bytesLeft: number;
  #isEmpty = true;

  constructor(read: TopicRead, take: TakeMessages) {
    this.#read = read;
    this.#take = take;
    const [rows, bytes] = read.samplesAll
      ? [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY]
      : [SAMPLE_ROWS, SAMPLE_BYTES];
    this.#rowsLeft = read.sample ? rows : 0;
    this.#bytesLeft = bytes;
  }

  get wantsSample(): boolean {
    return this.#rowsLeft > 0 && this.#bytesLeft > 0;
  }

  /** Whether no message has been staged or sampled. */
  get isEmpty(): boolean {
    return this.#isEmpty;
  }

  isWanted(message: Message): boolean {
    return isWanted(this.#read.narrowing, message);
  }

  /** Counts the first of `messages` towards the sample, and says how many had room in it. */
  reserve(messages: readonly Message[]): number {
    let count = 0;
    for (; count < messages.length && this.wantsSample; count++) {
      this.#rowsLeft--;
      this.#bytesLeft -= messages[count]?.data.length ?? 0;
    }
    return count;
  }

  /** Says whether more messages are wanted. */
  async pass(messages: readonly Message[]): Promise<boolean> {
    const { ids, hasKey } = this.#read.narrowing;
    if (!ids && !hasKey) return this.#stage(messages);
    const sampled = this.reserve(messages);
    if (!(await this.passSample(messages.slice(0, sampled), (message) => this.isWanted(message)))) return false;
    const wanted = messages.slice(sampled).filter((message) => this.isWanted(message));
    if (sampled + wanted.length < messages.length) this.#read.onSkip?.();
    return this.#stage(wanted);
  }

  /** Stages or samples each message. It keeps their order, as that is the order of the inferred columns. */
  async passSample(messages: readonly Message[], isRow: (message: Message) => boolean): Promise<boolean> {
    let rows: Message[] = [];
    for (const message of messages) {
      if (isRow(message)) {
        rows.push(message);
        continue;
      }
      if (rows.length > 0) {
        if (!(await this.#stage(rows))) return false;
        rows = [];
      }
      this.#isEmpty = false;
      const pending = this.#read.sample?.(message);
      if (pending) await pending;
    }
    return this.#stage(rows);
  }

  async #stage(messages: readonly Message[]): Promise<boolean> {
    if (messages.length === 0) return true;
    this.#isEmpty = false;
    return this.#take(messages);
  }
}
