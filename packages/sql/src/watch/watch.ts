import { isPulsekitError, PulsekitError, type TopicCatalog } from "@pulsekit/contracts";
import { Alarm, backoffMs, logWarning, noop, onAbort, sleep, systemClock } from "@pulsekit/support";
import type { WatchSettings } from "../options.ts";
import type { Statement } from "../plan/ast.ts";
import type { StreamedResult } from "../result/streamed-result.ts";
import type { WatchedRows } from "../types.ts";
import { type Answer, readAnswer } from "./answer.ts";
import { orderMatters, readsClock } from "./query-traits.ts";
import { TopicActivity } from "./topic-activity.ts";

const REFRESH_MS = 10_000;
const CLOCK_REFRESH_MS = 1000;
/** Without new messages, the pause before a refresh is at least this many times as long as the last run. */
const IDLE_PAUSE_FACTOR = 10;
const CONNECTION_CHECK_MS = 500;
const MIN_RETRY_MS = 200;
const MAX_RETRY_MS = 5000;
/**
 * A query that has already had an answer fails with these codes when its topic or table is deleted or emptied. That may
 * be temporary, so the watch retries.
 */
const MAY_PASS = new Set(["TOPIC_NOT_FOUND", "INVALID_QUERY", "LOG_REPLACED", "TIMEOUT"]);

export interface WatchSource {
  readonly catalog: TopicCatalog;
  /** Aborted when the engine closes. */
  readonly closed: AbortSignal;
  /** Runs the query once. `statement` has its views written out. */
  readonly run: (signal: AbortSignal) => Promise<{ result: StreamedResult; statement: Statement }>;
  /** Changes whenever a temporary table or view does. */
  readonly version: () => number;
  /** Called with a promise that settles when the watch's readers have closed, so that the engine can wait for it. */
  readonly onClosing: (closing: Promise<void>) => void;
}

/** Runs a query again whenever its answer may have changed. Nothing runs until the caller asks for the next answer. */
export class Watch {
  readonly #source: WatchSource;
  readonly #settings: WatchSettings;
  readonly #stop = new AbortController();
  readonly #activity: TopicActivity;
  readonly #monitor = new Alarm(systemClock, () => this.#check());
  #closing: Promise<void> | undefined;
  /** Aborted once something has happened since the last run began. */
  #unchanged = new AbortController();
  #version = 0;
  #readsClock = false;
  #runMs = 0;
  #stale: PulsekitError | undefined;

  constructor(source: WatchSource, settings: WatchSettings) {
    this.#source = source;
    this.#settings = settings;
    this.#activity = new TopicActivity(source.catalog, this.#stop.signal, () => this.#unchanged.abort());
  }

  async *answers(): AsyncGenerator<WatchedRows, void, undefined> {
    const { signal } = this.#stop;
    const ends = [this.#settings.signal, this.#source.closed];
    this.#monitor.set(CONNECTION_CHECK_MS);
    const forgets = ends.map((end) => onAbort(end, (reason) => void this.#close(reason)));
    let shown: { readonly exact: string; readonly rough: string } | undefined;
    let rowsRead = 0;
    try {
      for (;;) {
        const isIdle = this.#isIdle();
        const answer = await this.#runUntilAnswered(shown === undefined);
        const answeredAt = performance.now();
        signal.throwIfAborted();
        if (answer.fingerprint !== shown?.exact) {
          const rough = answer.roughFingerprint();
          if (!isIdle || answer.hasNewMessages || answer.rowsRead !== rowsRead || rough !== shown?.rough) {
            shown = { exact: answer.fingerprint, rough };
            yield answer.rows();
          }
        }
        rowsRead = answer.rowsRead;
        await this.#waitForChange(answeredAt);
      }
    } catch (error) {
      if (!this.#source.closed.aborted) throw signal.aborted ? signal.reason : error;
    } finally {
      for (const forget of forgets) forget();
      await this.#close(new PulsekitError("CLOSED", "The watch has ended"));
    }
  }

  /** Whether nothing is known to have changed since the last run began. */
  #isIdle(): boolean {
    return !this.#activity.takeNews() && !this.#readsClock && this.#version === this.#source.version();
  }

  async #runUntilAnswered(isFirst: boolean): Promise<Answer> {
    const { signal } = this.#stop;
    for (let failures = 0; ; failures++) {
      signal.throwIfAborted();
      try {
        const answer = await this.#run();
        if (this.#activity.disconnected === undefined) this.#setStale(undefined);
        return answer;
      } catch (error) {
        signal.throwIfAborted();
        if (!isPulsekitError(error)) throw error;
        const mayPass = isFirst ? error.code === "LOG_REPLACED" : error.retriable || MAY_PASS.has(error.code);
        if (!mayPass) throw error;
        if (!isFirst) this.#setStale(error);
        await sleep(systemClock, backoffMs(failures, MIN_RETRY_MS, MAX_RETRY_MS), signal);
      }
    }
  }

  async #run(): Promise<Answer> {
    const start = performance.now();
    this.#unchanged = new AbortController();
    this.#version = this.#source.version();
    const { result, statement } = await this.#source.run(this.#stop.signal);
    const answer = await readAnswer(result, this.#settings.maxRows, orderMatters(statement.node, result.columns));
    this.#readsClock = readsClock(statement);
    await this.#activity.follow(result.scans.map(({ topic }) => topic));
    this.#runMs = performance.now() - start;
    return answer;
  }

  async #waitForChange(answeredAt: number): Promise<void> {
    const { intervalMs, refreshMs } = this.#settings;
    const usual = this.#readsClock ? CLOCK_REFRESH_MS : REFRESH_MS;
    const left = (delayMs: number): number => Math.max(0, answeredAt + delayMs - performance.now());
    // No event reliably reports trimming, a new partition or the passing of time, so the query also runs on a timer.
    const refresh = left(refreshMs ?? Math.max(usual, this.#runMs * IDLE_PAUSE_FACTOR));
    await sleep(systemClock, refresh, this.#unchanged.signal).catch(noop);
    await sleep(systemClock, left(intervalMs), this.#stop.signal);
  }

  /**
   * Checks the connections without any request. A query would take the client's whole timeout to find that the broker
   * is unreachable.
   */
  #check(): void {
    const partition = this.#activity.disconnected;
    if (partition !== undefined) {
      const message = `The connection to the broker of ${partition} is lost`;
      if (!this.#stale) this.#setStale(new PulsekitError("CONNECTION_LOST", message, { retriable: true }));
    } else if (this.#stale || this.#version !== this.#source.version()) this.#unchanged.abort();
    if (!this.#stop.signal.aborted) this.#monitor.set(CONNECTION_CHECK_MS);
  }

  #setStale(cause: PulsekitError | undefined): void {
    const { onStale = warnOfStale } = this.#settings;
    const isNews = cause?.code !== this.#stale?.code;
    this.#stale = cause;
    try {
      if (isNews) onStale(cause);
    } catch (error) {
      void this.#close(error);
    }
  }

  /** An abort closes the readers at once, even if the caller never asks for another answer. */
  #close(reason: unknown): Promise<void> {
    if (this.#closing) return this.#closing;
    this.#stop.abort(reason);
    this.#unchanged.abort();
    this.#monitor.clear();
    this.#closing = this.#activity.close();
    this.#source.onClosing(this.#closing);
    return this.#closing;
  }
}

function warnOfStale(cause: PulsekitError | undefined): void {
  if (cause) logWarning("STALE_ANSWER", `A watched answer may be out of date: ${cause.message}`, undefined);
}
