import { type Clock, PulsekitError } from "@pulsekit/contracts";
import {
  type Cancel,
  type ClockHooks,
  checkInteger,
  MAX_DATE_MS,
  nextTurn,
  noop,
  sleep,
  systemClock,
  warnOfUnknownOptions,
} from "@pulsekit/support";
import { InFlight } from "./in-flight.ts";
import { Timers } from "./timers.ts";

/** The longest wait for brokers and clients to become idle, in real time. */
const MAX_SETTLE_MS = 30_000;
/** Work that takes more turns of the event loop than this is probably on another thread, which needs the CPU. */
const EAGER_TURNS = 100;
/**
 * Slows down timers that repeat for ever, so that a long advance finishes quickly. Such a timer waits at least this
 * fraction of the time for which it has been repeating in the current advance.
 */
const SPACING = 1 / 20;

/** The options of `createTestClock`. */
export interface TestClockOptions {
  /** The time at which the clock starts, as a date or in milliseconds since the epoch. Default: the current time. */
  readonly now?: Date | number | undefined;
}

/** A clock that moves only when you call `advance`. Pass the same clock to `startBroker` and to `connect`. */
export interface TestClock extends Clock {
  /**
   * Moves the time forward by `ms`, and runs the timers that fall due, in order. Before each timer, and again at the
   * end, it waits until nothing is in flight between the brokers and clients that use this clock. So `advance(0)` does
   * only that waiting. Rejects with `TIMEOUT` if they do not become idle within 30 s of real time.
   */
  advance(ms: number): Promise<void>;
}

/** Creates a clock for tests, so that delays, retries and timeouts can pass without real waiting. */
export function createTestClock(options: TestClockOptions = {}): TestClock {
  if (typeof options !== "object" || options === null || isDate(options))
    throw new PulsekitError("INVALID_OPTION", "createTestClock takes options such as { now: new Date(2030, 0, 1) }");
  warnOfUnknownOptions("createTestClock", options, { now: true });
  const { now = Date.now() } = options;
  const start = isDate(now) ? now.getTime() : now;
  checkInteger("createTestClock.now", start, 1, MAX_DATE_MS);
  const time = new ManualTime(start);
  const clock: TestClock & { readonly hooks: ClockHooks } = {
    now: () => time.now,
    after: (delayMs, action) => time.after(delayMs, action),
    advance: (ms) => time.advance(ms),
    hooks: time.hooks,
  };
  return clock;
}

/** Under Jest and under fake timers, a date may belong to another `Date` class. */
function isDate(value: unknown): value is Date {
  return Object.prototype.toString.call(value) === "[object Date]";
}

class ManualTime {
  now: number;
  readonly #timers = new Timers();
  readonly #inFlight = new InFlight();
  readonly #awaitingBroker = new Set<() => void>();
  #hasBrokerComeUp = false;
  #span: { readonly start: number; readonly end: number } | undefined;
  #lastAdvance: Promise<void> = Promise.resolve();

  readonly hooks: ClockHooks = {
    hold: (what) => this.#inFlight.hold(what),
    clientSocket: (socket) => this.#inFlight.clientSocket(socket),
    brokerSocket: (socket, hasUnsent) => this.#inFlight.brokerSocket(socket, hasUnsent),
    listening: (port) => this.#inFlight.listening(port),
    brokerUp: () => {
      if (this.#awaitingBroker.size === 0 && !this.#inFlight.hasUnnoticedLoss) return;
      this.#hasBrokerComeUp = true;
      this.#settle().catch(noop);
    },
    onBrokerUp: (action) => {
      this.#awaitingBroker.add(action);
      return () => void this.#awaitingBroker.delete(action);
    },
    afterRealTime: (delayMs, action) => {
      let due = action;
      const cancel = systemClock.after(delayMs, () => void this.#lastAdvance.then(() => due()));
      return () => {
        due = noop;
        cancel();
      };
    },
    spacedMs: (delayMs, since) => {
      if (!this.#span) return delayMs;
      const repeatedMs = this.now - Math.max(since, this.#span.start);
      return Math.max(delayMs, Math.min(repeatedMs * SPACING, this.#span.end - this.now));
    },
  };

  constructor(now: number) {
    this.now = now;
  }

  /** A timer that is due already needs no advance. */
  after(delayMs: number, action: () => void): Cancel {
    if (delayMs > 0) return this.#timers.add(this.now + Math.ceil(delayMs), action);
    const release = this.#inFlight.hold("a timer with no delay");
    const cancel = systemClock.after(0, () => {
      release();
      action();
    });
    return () => {
      release();
      cancel();
    };
  }

  /** Calls that overlap take turns. */
  async advance(ms: number): Promise<void> {
    checkInteger("The milliseconds of advance", ms, 0, MAX_DATE_MS - this.now);
    const advancing = this.#lastAdvance.then(() => this.#runUntil(this.now + ms));
    this.#lastAdvance = advancing.catch(noop);
    await advancing;
  }

  async #runUntil(end: number): Promise<void> {
    await this.#settle();
    this.#inFlight.warnOfForeignPeers();
    this.#span = { start: this.now, end };
    try {
      for (let timer = this.#timers.takeDue(end); timer; timer = this.#timers.takeDue(end)) {
        this.now = timer.at;
        timer.action();
        await this.#settle();
      }
      this.now = end;
    } finally {
      this.#span = undefined;
    }
  }

  /** Waits until nothing is in flight. Each check follows a turn of the event loop, so pending promises have run. */
  async #settle(): Promise<void> {
    const deadline = systemClock.now() + MAX_SETTLE_MS;
    // Wait for two quiet turns, so that a `setImmediate` set during the first turn also runs.
    for (let turns = 0, quietTurns = 0; quietTurns < 2; turns++) {
      await nextTurn();
      const what = this.#wakeClients() ?? this.#inFlight.find();
      quietTurns = what === undefined ? quietTurns + 1 : 0;
      if (what === undefined || turns < EAGER_TURNS) continue;
      if (systemClock.now() > deadline) throw restless(what);
      await sleep(systemClock, 1);
    }
  }

  #wakeClients(): string | undefined {
    if (!this.#hasBrokerComeUp || this.#inFlight.hasUnnoticedLoss) return undefined;
    this.#hasBrokerComeUp = false;
    const actions = [...this.#awaitingBroker];
    this.#awaitingBroker.clear();
    for (const action of actions) action();
    return "a reconnect";
  }
}

function restless(what: string): PulsekitError {
  const message = `The test clock cannot advance: after ${MAX_SETTLE_MS / 1000} s of real time it still waits for ${what}`;
  return new PulsekitError("TIMEOUT", `${message}. Does something send or retry without end, and with no delay?`);
}
