// Fake timers replace the globals. Vitest's also replace the members of `node:timers`, and Jest's `process.nextTick`.
// So the real functions are taken once, as this file loads.
import { performance } from "node:perf_hooks";
import timers from "node:timers";

/**
 * Jest and Vitest may install their fakes before this file loads. Each fake has a `clock` property, which keeps the
 * original function.
 */
function unfaked<Owner, Name extends keyof Owner & string>(owner: Owner, name: Name): Owner[Name] {
  const { clock } = owner[name] as { clock?: Record<string, Owner[Name] | undefined> };
  return clock?.[`_${name}`] ?? owner[name];
}

export const setTimeout: typeof timers.setTimeout = unfaked(timers, "setTimeout");
export const clearTimeout: typeof timers.clearTimeout = unfaked(timers, "clearTimeout");
export const setImmediate: typeof timers.setImmediate = unfaked(timers, "setImmediate");
export const clearImmediate: typeof timers.clearImmediate = unfaked(timers, "clearImmediate");

/**
 * A fake `now` is put on the `performance` object itself, so its prototype has the real one. On Bun, the prototype has
 * no `now`.
 */
const inherited: Partial<typeof performance> = Object.getPrototypeOf(performance);

/** `performance.now`, whatever an application's fake timers do. */
export const now: () => number = (inherited.now ?? performance.now).bind(performance);

/** `process.nextTick`, whatever an application's fake timers do. */
export const nextTick: (action: () => void) => void = unfaked(process, "nextTick");

/** As `queueMicrotask`, whatever an application's fake timers do. */
export function nextMicrotask(action: () => void): void {
  void Promise.resolve().then(action);
}

/** Resolves at the end of this turn of the event loop, whatever an application's fake timers do. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}
