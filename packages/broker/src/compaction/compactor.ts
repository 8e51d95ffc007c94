import { type Clock, describeError } from "@pulsekit/contracts";
import { heldFor } from "@pulsekit/support";
import type { Log } from "../storage/log.ts";
import type { StoredEntry } from "../storage/stored-entry.ts";
import type { Subscription } from "../subscriptions/subscription.ts";
import { compact } from "./compact.ts";

export interface CompactionStatus {
  readonly status: "NOT_RUN" | "RUNNING" | "SUCCESS" | "ERROR";
  readonly lastError: string;
}

const NOT_RUN: CompactionStatus = { status: "NOT_RUN", lastError: "" };
/** The delay between passing the threshold and starting a run. It stops a busy topic being compacted continuously. */
const THRESHOLD_DELAY_MS = 1000;

/** Runs the compaction of one topic, one run at a time. */
export class Compactor {
  readonly #log: Log;
  readonly #clock: Clock;
  readonly #subscribe: () => Subscription;
  #status = NOT_RUN;
  #uncompactedBytes = 0;
  /** What the latest run took from `#uncompactedBytes`. */
  #takenBytes = 0;
  #cancelTimer: (() => void) | undefined;

  /** `subscribe` returns the subscription that protects entries from eviction until they are compacted. */
  constructor(log: Log, clock: Clock, subscribe: () => Subscription) {
    this.#log = log;
    this.#clock = clock;
    this.#subscribe = subscribe;
  }

  get status(): CompactionStatus {
    return this.#status;
  }

  /** Starts a run. Returns false if one is already under way. */
  start(): boolean {
    if (this.#status.status === "RUNNING") return false;
    void heldFor(this.#clock, "a compaction", this.#run());
    return true;
  }

  /** Counts new bytes towards the threshold. */
  grew(bytes: number, threshold: number): void {
    this.#uncompactedBytes += bytes;
    if (threshold === 0 || this.#cancelTimer) return;
    this.#subscribe();
    if (this.#uncompactedBytes <= threshold) return;
    this.#cancelTimer = this.#clock.after(THRESHOLD_DELAY_MS, () => {
      this.#cancelTimer = undefined;
      if (!this.start()) this.grew(0, threshold);
    });
  }

  /** After a `reset` or a restart, starts the run that was due. */
  resume(threshold: number): void {
    if (this.#uncompactedBytes > threshold) this.grew(0, threshold);
  }

  /** Forgets the status, and the result of a run that is under way. */
  reset(): void {
    if (this.#status.status === "RUNNING") this.#uncompactedBytes += this.#takenBytes;
    this.#cancelTimer?.();
    this.#cancelTimer = undefined;
    this.#status = NOT_RUN;
  }

  async #run(): Promise<void> {
    const running: CompactionStatus = { status: "RUNNING", lastError: "" };
    const subscription = this.#subscribe();
    const end = this.#log.committedEnd;
    this.#status = running;
    this.#takenBytes = this.#uncompactedBytes;
    this.#uncompactedBytes = 0;
    try {
      const survivors = await compact(this.#snapshot(end));
      if (this.#status !== running) return;
      for (const { hasBytes } of survivors.values()) if (!hasBytes) throw new Error("Messages were deleted meanwhile");
      this.#log.setCompacted(survivors, end - 1);
      subscription.backlog.cursor.ackBelow(end);
      this.#status = { status: "SUCCESS", lastError: "" };
    } catch (error) {
      if (this.#status === running) this.#status = { status: "ERROR", lastError: describeError(error) };
    }
  }

  #snapshot(end: number): Map<number, StoredEntry> {
    const entries = new Map<number, StoredEntry>();
    for (let id = this.#log.start; id < end; id++) {
      const entry = this.#log.get(id, true);
      if (entry) entries.set(id, entry);
    }
    return entries;
  }
}
