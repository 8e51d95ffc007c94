import { getEventListeners } from "node:events";
import { expect, test } from "vitest";
import { abortable, onAbort } from "../src/index.ts";

test("settles as the work does, and leaves no listener", async () => {
  const { signal } = new AbortController();
  expect(await abortable(Promise.resolve(1), signal)).toBe(1);
  await expect(abortable(Promise.reject(new Error("own")), signal)).rejects.toThrow("own");
  await expect.poll(() => getEventListeners(signal, "abort")).toEqual([]);
});

test("an abort, before or during the wait, gives its reason, and a later failure is not unhandled", async () => {
  await expect(abortable(Promise.reject(new Error("late")), AbortSignal.abort("before"))).rejects.toBe("before");
  const controller = new AbortController();
  const waiting = abortable(new Promise(() => {}), controller.signal);
  controller.abort("during");
  await expect(waiting).rejects.toBe("during");
});

test("many waits put one listener on a signal, and each is cancelled alone", () => {
  const controller = new AbortController();
  const heard = [];
  const hear = (reason) => heard.push(reason);
  onAbort(controller.signal, hear)();
  const cancels = Array.from({ length: 20 }, () => onAbort(controller.signal, hear));
  expect(getEventListeners(controller.signal, "abort")).toHaveLength(1);
  cancels[0]();
  cancels[0]();
  controller.abort("stop");
  expect(heard).toEqual(Array(19).fill("stop"));
});
