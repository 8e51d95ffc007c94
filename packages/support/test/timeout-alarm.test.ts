import { PulsekitError } from "@pulsekit/contracts";
import { fakeClock } from "@pulsekit/fake-clock";
import { expect, test } from "vitest";
import { retrying, TimeoutAlarm, withTimeout } from "../src/index.ts";

/** A clock whose `block` passes time without running timers. Those that fell due run late, at the next `advance`. */
function blockableClock() {
  const timers = new Set();
  let time = 0;
  return {
    now: () => time,
    after(delayMs, action) {
      const timer = { at: time + delayMs, action };
      timers.add(timer);
      return () => timers.delete(timer);
    },
    block: (ms) => (time += ms),
    /** One turn of the event loop: a timer that is set during it waits for the next. */
    turn() {
      for (const timer of [...timers]) if (timer.at <= time && timers.delete(timer)) timer.action();
    },
    advance(ms) {
      this.turn();
      for (let step = 0; step < ms; step++) {
        time++;
        this.turn();
      }
    },
  };
}

function alarmOn(clock, timeoutMs) {
  const rings = [];
  const alarm = new TimeoutAlarm(clock, () => rings.push(clock.now()));
  alarm.set(timeoutMs);
  return { alarm, rings };
}

test.each([0, 1, 3, 50, 30_000])("with a free event loop, an alarm of %d ms rings on time, once", (timeoutMs) => {
  const clock = fakeClock();
  const { rings } = alarmOn(clock, timeoutMs);
  clock.advance(100_000);
  expect(rings).toEqual([timeoutMs]);
});

test.each([99, 100, 5000])("after a block of %d ms from the start, the peer has most of its time", (blockMs) => {
  const clock = blockableClock();
  const { rings } = alarmOn(clock, 100);
  clock.block(blockMs);
  clock.advance(200);
  expect(rings).toEqual([blockMs + 75]);
});

test("after a block over the deadline, there is time to read what came meanwhile", () => {
  const clock = blockableClock();
  const { rings } = alarmOn(clock, 100);
  clock.advance(99);
  clock.block(1000);
  clock.advance(25);
  expect(rings).toEqual([]);
  clock.turn();
  expect(rings).toEqual([1124]);
});

test("an event loop that is always late still gets its verdict, within six turns", () => {
  const clock = blockableClock();
  const { rings } = alarmOn(clock, 100);
  for (let turn = 0; turn < 6; turn++) {
    clock.block(1000);
    clock.turn();
  }
  expect(rings).toEqual([6000]);
});

test("its time stands still in a block, also before the late timer has run and after a clear", () => {
  const clock = blockableClock();
  const { alarm } = alarmOn(clock, 100);
  clock.block(1000);
  expect(alarm.now()).toBe(25);
  clock.advance(10);
  expect(alarm.now()).toBe(35);
  clock.block(1000);
  alarm.clear();
  expect(alarm.now()).toBe(50);
});

test("withTimeout counts blocked time only when told to", async () => {
  const clock = blockableClock();
  const signals = [false, true].map((countsBlockedTime) => {
    let signal;
    const limit = { clock, timeoutMs: 100, timedOut: () => "late", countsBlockedTime };
    withTimeout(limit, (given) => new Promise(() => (signal = given))).catch(() => {});
    return signal;
  });
  clock.block(1000);
  clock.turn();
  expect(signals.map(({ aborted }) => aborted)).toEqual([false, true]);
});

test("an attempt that a block has outlasted is made again", async () => {
  const clock = blockableClock();
  let attempts = 0;
  const policy = { clock, operationTimeoutMs: 100, minReconnectDelayMs: 1, maxReconnectDelayMs: 1 };
  const result = retrying(policy, undefined, async () => {
    if (++attempts > 1) return "answered";
    clock.block(1000);
    throw new PulsekitError("CONNECTION_LOST", "The broker took us for dead", { retriable: true });
  });
  await new Promise(setImmediate);
  clock.advance(1);
  expect(await result).toBe("answered");
});
