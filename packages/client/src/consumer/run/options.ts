import type { WaitOptions } from "@pulsekit/contracts";
import { backoffMs, type Clock, type OptionReader, readOptions } from "@pulsekit/support";
import { readSignal } from "../../options.ts";
import { type BatchLimits, readBatchLimits } from "../../receiving/options.ts";
import type { BatchReceiveOptions } from "../../receiving/receiver.ts";

/** Beyond this many doublings, any delay is at its maximum. */
const MAX_DOUBLINGS = 32;

/** How often a handler is called for one message, and how long the pauses are. */
export interface RunRetryOptions {
  /** The total number of calls, including the first. It may be `Infinity`. Default 5. */
  readonly attempts?: number | undefined;
  /**
   * The pause after the first failure. It doubles with each further failure, and a random jitter shortens it by up to a
   * fifth. Default 200.
   */
  readonly delayMs?: number | undefined;
  /** The longest pause. Default 30,000. */
  readonly maxDelayMs?: number | undefined;
}

/** How long a failed message stays on the retry topic. */
export interface RunReconsumeOptions {
  /**
   * The first delay. It doubles each time the message returns to the retry topic, and a random jitter shortens it by up
   * to a fifth. Default 10,000.
   */
  readonly delayMs?: number | undefined;
  /** The longest delay. Default ten minutes. */
  readonly maxDelayMs?: number | undefined;
}

/** Handlers are given at most `messages` messages in any `perMs` milliseconds. Every attempt counts. */
export interface RateLimitOptions {
  readonly messages: number;
  /** Default 1,000. */
  readonly perMs?: number | undefined;
}

/** How `run` calls its handler. The signal ends the run. */
export interface RunOptions extends WaitOptions {
  /** How many handlers may run at once. Default 1. */
  readonly concurrency?: number | undefined;
  /**
   * Calls the handler again after a failure. Meanwhile, later messages with the same key wait, and other keys continue.
   * After the last attempt the message is dead-lettered, or nacked if the consumer has no `deadLetter`. Default false:
   * a failed message is nacked.
   */
  readonly retries?: boolean | RunRetryOptions | undefined;
  /**
   * The time limit for one attempt. An attempt that takes longer counts as failed: its signal aborts, and the run stops
   * waiting for it. Default 0: no limit.
   */
  readonly timeoutMs?: number | undefined;
  /** Limits how fast messages are passed to the handler. Each run has its own limit. Default: none. */
  readonly rateLimit?: RateLimitOptions | undefined;
  /** Sends a message to the retry topic after its last attempt. The consumer needs `retry`. Default false. */
  readonly reconsumeLater?: boolean | RunReconsumeOptions | undefined;
}

/** How `runBatch` gathers messages and calls its handler. `maxWaitMs` counts from a batch's first message. */
export interface RunBatchOptions extends RunOptions, BatchReceiveOptions {}

/** The second argument of a `run` or `runBatch` handler. */
export interface HandlerContext {
  /**
   * Aborts when `timeoutMs` has passed, or when the consumer has closed and stopped waiting for this call. The signal
   * is created when it is first read, so `{ ...context }` does not copy it.
   */
  readonly signal: AbortSignal;
  /** 1 for the first call after a delivery, and one more for each retry. */
  readonly attempt: number;
}

export interface Backoff {
  readonly delayMs: number;
  readonly maxDelayMs: number;
}

export interface RunSettings {
  readonly concurrency: number;
  readonly retries: (Backoff & { readonly attempts: number }) | undefined;
  readonly timeoutMs: number;
  readonly rateLimit: { readonly messages: number; readonly perMs: number } | undefined;
  readonly reconsumeLater: Backoff | undefined;
  /** Absent for `run`. */
  readonly batch: BatchLimits | undefined;
}

export function readRunOptions(call: "run" | "runBatch", given: RunBatchOptions, hasRetryTopic: boolean): RunSettings {
  return readOptions(call, given, (options) => {
    readSignal(options);
    const rateLimit = options.group("rateLimit", readRateLimit);
    const reconsumeLater = options.group("reconsumeLater", (group) => readBackoff(group, 10_000, 600_000));
    if (reconsumeLater && !hasRetryTopic) throw options.invalid("reconsumeLater", "needs a consumer with retry: true");
    const limits = call === "runBatch" ? readBatchLimits(options) : undefined;
    return {
      concurrency: options.integer("concurrency", 1, 1),
      retries: options.group("retries", readRetries),
      timeoutMs: options.integer("timeoutMs", 0),
      rateLimit,
      reconsumeLater,
      // A batch larger than the rate limit could never start.
      batch: limits && { ...limits, maxMessages: Math.min(limits.maxMessages, rateLimit?.messages ?? Infinity) },
    };
  });
}

/** The delay after a failure, when `earlier` failures came before it. */
export function delayAfter({ delayMs, maxDelayMs }: Backoff, earlier: number, clock: Clock): number {
  return Math.ceil(backoffMs(Math.min(earlier, MAX_DOUBLINGS), delayMs, maxDelayMs, clock));
}

function readRetries(options: OptionReader<RunRetryOptions>): RunSettings["retries"] {
  const attempts = options.raw("attempts") === Infinity ? Infinity : options.integer("attempts", 5, 1);
  return { attempts, ...readBackoff(options, 200, 30_000) };
}

function readBackoff<Options extends RunReconsumeOptions>(
  options: OptionReader<Options>,
  firstMs: number,
  longestMs: number,
): Backoff {
  const maxDelayMs = options.integer("maxDelayMs", longestMs);
  const delayMs = options.integer("delayMs", Math.min(firstMs, maxDelayMs));
  if (options.raw("maxDelayMs") !== undefined && maxDelayMs < delayMs)
    throw options.invalid("maxDelayMs", "must not be less than delayMs");
  return { delayMs, maxDelayMs };
}

function readRateLimit(options: OptionReader<RateLimitOptions>): RunSettings["rateLimit"] {
  if (options.raw("messages") === undefined) throw options.invalid("messages", "is required");
  return { messages: options.integer("messages", 1, 1), perMs: options.integer("perMs", 1000, 1) };
}
