import { getEventListeners } from "node:events";
import { PulsekitError } from "@pulsekit/contracts";
import { fakeClock } from "@pulsekit/fake-clock";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import {
  Alarm,
  backoffMs,
  Condition,
  globalClock,
  retrying,
  settledWithin,
  sleep,
  systemClock,
  TimerWheel,
  WorkSet,
  withDeadline,
  withSignals,
  withTimeout,
} from "../src/index.ts";

const never = () => new Promise(() => {});
const listenersOn = (signal) => getEventListeners(signal, "abort").length;

/** Makes a promise's state readable without waiting for it. */
function watch(promise) {
  const seen = { state: "pending" };
  promise.then(
    (value) => Object.assign(seen, { state: "resolved", value }),
    (reason) => Object.assign(seen, { state: "rejected", reason }),
  );
  return seen;
}

describe("withSignals", () => {
  test("aborts with the reason of whichever signal comes first", async () => {
    const [first, second] = [new AbortController(), new AbortController()];
    const reason = await withSignals([first.signal, undefined, second.signal], async (signal) => {
      second.abort("second");
      first.abort("first");
      return signal.reason;
    });
    expect(reason).toBe("second");
  });

  test("starts no work under a signal that has aborted", async () => {
    const work = vi.fn();
    await expect(withSignals([AbortSignal.abort("early")], work)).rejects.toBe("early");
    expect(work).not.toHaveBeenCalled();
  });

  test("puts one listener on a signal for 300 calls, and leaves none", async () => {
    const { signal } = new AbortController();
    const calls = Array.from({ length: 300 }, () => withSignals([signal], async () => {}));
    expect(listenersOn(signal)).toBe(1);
    await Promise.all(calls);
    expect(listenersOn(signal)).toBe(0);
  });
});

describe("time limits", () => {
  const limitOn = (clock, signal) => ({ clock, timeoutMs: 100, timedOut: () => "late", signal });

  test("withTimeout rejects at the limit and no sooner, even if the work goes on", async () => {
    const clock = fakeClock();
    const call = watch(withTimeout(limitOn(clock), never));
    await clock.advanceAsync(99);
    expect(call.state).toBe("pending");
    await clock.advanceAsync(1);
    expect(call).toEqual({ state: "rejected", reason: "late" });
  });

  test("withDeadline aborts at the limit, and still gives what the work makes of that", async () => {
    const clock = fakeClock();
    const call = watch(withDeadline(limitOn(clock), (signal) => sleep(clock, 150).then(() => signal.reason)));
    await clock.advanceAsync(149);
    expect(call.state).toBe("pending");
    await clock.advanceAsync(1);
    expect(call).toEqual({ state: "resolved", value: "late" });
  });

  test.each([
    ["resolves", async () => {}],
    ["rejects", () => Promise.reject(new Error("no"))],
    ["throws at once", () => JSON.parse("{")],
  ])("no timer or listener is left when the work %s", async (_, work) => {
    const [clock, { signal }] = [fakeClock(), new AbortController()];
    await Promise.allSettled([withTimeout(limitOn(clock, signal), work)]);
    expect({ timers: clock.pending(), listeners: listenersOn(signal) }).toEqual({ timers: 0, listeners: 0 });
  });

  test("settledWithin resolves on a failure, and at the limit", async () => {
    const clock = fakeClock();
    await expect(settledWithin(clock, 100, Promise.reject(new Error("no")))).resolves.toBeUndefined();
    const call = watch(settledWithin(clock, 100, never()));
    await clock.advanceAsync(100);
    expect(call.state).toBe("resolved");
  });

  test("an aborted sleep rejects with the reason, and clears its timer", async () => {
    const [clock, stop] = [fakeClock(), new AbortController()];
    const sleeping = sleep(clock, 100, stop.signal);
    stop.abort("stop");
    await expect(sleeping).rejects.toBe("stop");
    expect(clock.pending()).toBe(0);
  });
});

describe("backoff", () => {
  test.each([
    [0, 100],
    [3, 800],
    [4, 1000],
    [5000, 1000],
  ])("the pause after attempt %i is up to a fifth below %i", (attempt, fullMs) => {
    const pauses = Array.from({ length: 100 }, () => backoffMs(attempt, 100, 1000));
    expect(Math.min(...pauses)).toBeGreaterThanOrEqual(0.8 * fullMs);
    expect(Math.max(...pauses)).toBeLessThanOrEqual(fullMs);
    expect(new Set(pauses).size).toBeGreaterThan(1);
  });

  test("a first pause above the longest is kept", () => {
    expect(backoffMs(2, 9000, 5000)).toBeGreaterThanOrEqual(7200);
  });

  const policyOn = (clock) => ({ clock, operationTimeoutMs: 1000, minReconnectDelayMs: 100, maxReconnectDelayMs: 400 });
  const busy = new PulsekitError("BUSY", "busy", { retriable: true });

  test("retrying doubles its pauses, tries once more at the deadline, and throws the last error", async () => {
    vi.spyOn(Math, "random").mockReturnValue(1);
    onTestFinished(() => vi.restoreAllMocks());
    const [clock, times] = [fakeClock(), []];
    const call = watch(
      retrying(policyOn(clock), undefined, async () => {
        times.push(clock.now());
        throw busy;
      }),
    );
    await clock.advanceAsync(5000);
    expect(times).toEqual([0, 100, 300, 700, 1000]);
    expect(call).toEqual({ state: "rejected", reason: busy });
  });

  test("retrying gives up at once on an error that will last", async () => {
    const attempt = vi.fn().mockRejectedValue(new PulsekitError("REFUSED", "no"));
    await expect(retrying(policyOn(fakeClock()), undefined, attempt)).rejects.toMatchObject({ code: "REFUSED" });
    expect(attempt).toHaveBeenCalledOnce();
  });

  test("retrying ends in a pause when its signal aborts", async () => {
    const [clock, stop] = [fakeClock(), new AbortController()];
    const call = retrying(policyOn(clock), stop.signal, () => Promise.reject(busy));
    await clock.advanceAsync(10);
    stop.abort("stop");
    await expect(call).rejects.toBe("stop");
    expect(clock.pending()).toBe(0);
  });
});

describe("clocks", () => {
  test("an application's fake timers hold the global clock, and not the system's", async () => {
    vi.useFakeTimers();
    onTestFinished(() => vi.useRealTimers());
    const ring = vi.fn();
    globalClock.after(1, ring);
    await sleep(systemClock, 5);
    expect(ring).not.toHaveBeenCalled();
    vi.advanceTimersByTime(1);
    expect(ring).toHaveBeenCalledOnce();
  });

  test.each([
    ["system", systemClock],
    ["global", globalClock],
  ])("on the %s clock, a delay beyond Node's limit does not ring at once", async (_, clock) => {
    const ring = vi.fn();
    onTestFinished(clock.after(2 ** 40, ring));
    await sleep(clock, 5);
    expect(ring).not.toHaveBeenCalled();
  });

  test("an alarm that is set keeps its time, and can be set again once it has rung", () => {
    const [clock, times] = [fakeClock(), []];
    const alarm = new Alarm(clock, () => times.push(clock.now()));
    alarm.set(10);
    alarm.set(5);
    clock.advance(20);
    alarm.set(10);
    clock.advance(20);
    alarm.set(10);
    alarm.clear();
    clock.advance(20);
    expect(times).toEqual([10, 30]);
  });

  test("a timer wheel wakes a tick's items together, never early, and at the sooner of two times", () => {
    const [clock, woken] = [fakeClock(), []];
    const wheel = new TimerWheel(clock, (items) => woken.push([clock.now(), items]));
    for (const [item, time] of [
      ["a", 21],
      ["b", 40],
      ["a", 90],
      ["c", 90],
      ["c", 41],
      ["d", 30],
    ])
      wheel.add(item, time);
    wheel.delete("d");
    clock.advance(200);
    expect(woken).toEqual([
      [40, ["a", "b"]],
      [60, ["c"]],
    ]);
  });

  test("a cleared timer wheel gives its items, and leaves no timer", () => {
    const clock = fakeClock();
    const wheel = new TimerWheel(clock, vi.fn());
    wheel.add("a", 50);
    expect(wheel.clear()).toEqual(["a"]);
    expect(clock.pending()).toBe(0);
  });
});

describe("waiting for others", () => {
  test("a condition is waited for until it holds, and an aborted wait leaves nothing", async () => {
    const [clock, condition, stop] = [fakeClock(), new Condition(), new AbortController()];
    let count = 0;
    const waiting = watch(condition.until(() => count === 2));
    const leaving = condition.changed(stop.signal);
    stop.abort("stop");
    await expect(leaving).rejects.toBe("stop");
    expect(condition.waiting).toBe(1);
    for (const state of ["pending", "resolved"]) {
      count++;
      condition.notify();
      await clock.advanceAsync(0);
      expect(waiting.state).toBe(state);
    }
  });

  test("a work set waits for what is under way, failed or not, and not for later work", async () => {
    const [clock, work] = [fakeClock(), new WorkSet()];
    watch(work.add(sleep(clock, 10).then(() => Promise.reject(new Error("no")))));
    const settled = watch(work.settled());
    void work.add(never());
    await clock.advanceAsync(9);
    expect(settled.state).toBe("pending");
    await clock.advanceAsync(1);
    expect(settled.state).toBe("resolved");
    expect(work.size).toBe(1);
  });
});
