import { Alarm, type Clock } from "@pulsekit/support";
import type { BatchLimits } from "../../receiving/options.ts";
import type { HeldMessage } from "./held-messages.ts";
import { Job } from "./job.ts";
import type { KeyLines, OpenBatch } from "./key-lines.ts";

/** Gathers the next batch of `runBatch`. A batch may have several messages of a key, and no other batch has that key. */
export class BatchGatherer implements OpenBatch {
  readonly keys: Set<string> = new Set();
  readonly #lines: KeyLines;
  readonly #limits: BatchLimits;
  readonly #alarm: Alarm;
  #members: HeldMessage[] = [];
  #bytes = 0;
  #isFull = false;
  #isTimeUp = false;

  constructor(lines: KeyLines, limits: BatchLimits, clock: Clock, timeUp: () => void) {
    this.#lines = lines;
    this.#limits = limits;
    this.#alarm = new Alarm(clock, () => {
      this.#isTimeUp = true;
      timeUp();
    });
  }

  get lastKey(): string | undefined {
    return this.#members.at(-1)?.key;
  }

  admits(bytes: number): boolean {
    const { maxMessages, maxBytes } = this.#limits;
    const { length } = this.#members;
    this.#isFull ||= length >= maxMessages || (length > 0 && this.#bytes + Math.max(1, bytes) > maxBytes);
    return !this.#isFull;
  }

  /** Gives the batch once it has reached a limit. */
  gather(): Job | undefined {
    for (let member = this.#lines.take(this); member; member = this.#lines.take(this)) {
      this.#members.push(member);
      this.#bytes += member.message.data.length;
      if (member.key !== undefined) this.keys.add(member.key);
    }
    if (this.#isFull || this.#isTimeUp) return this.cut();
    if (this.#members.length > 0) this.#alarm.set(this.#limits.maxWaitMs);
    return undefined;
  }

  /** Returns the batch gathered so far, if any, and starts a new one. */
  cut(): Job | undefined {
    const members = this.#members;
    this.#alarm.clear();
    this.keys.clear();
    this.#members = [];
    this.#bytes = 0;
    this.#isFull = this.#isTimeUp = false;
    return members.length > 0 ? new Job(members) : undefined;
  }
}
