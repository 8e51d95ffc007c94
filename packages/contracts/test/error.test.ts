import { expect, test, vi } from "vitest";
import { describeError, isPulsekitError, PulsekitError } from "../src/index.ts";

test("an error has its code, and is not retriable unless it says so", () => {
  const cause = new Error("below");
  expect(new PulsekitError("A", "a")).toMatchObject({ name: "PulsekitError", code: "A", retriable: false });
  expect(new PulsekitError("A", "a")).not.toHaveProperty("cause");
  expect(new PulsekitError("A", "a", { retriable: true, cause })).toMatchObject({ retriable: true, cause });
});

test("a subclass has its own name", () => {
  class TableError extends PulsekitError {}
  expect(String(new TableError("A", "a"))).toBe("TableError: a");
});

test("an error from another copy of the package is recognised", async () => {
  vi.resetModules();
  const error = new (await import("../src/index.ts")).PulsekitError("A", "a");
  expect(error).not.toBeInstanceOf(PulsekitError);
  expect([undefined, "A", "B"].map((code) => isPulsekitError(error, code))).toEqual([true, true, false]);
});

test.each([null, undefined, "A", Object.assign(new Error("a"), { code: "A" })])("%o is not ours", (value) => {
  expect(isPulsekitError(value)).toBe(false);
});

test.each([
  [new Error("text"), "text"],
  [Object.assign(new AggregateError([]), { code: "ECONNREFUSED" }), "ECONNREFUSED"],
  [Object.create(null), "unknown error"],
  [Symbol("s"), "Symbol(s)"],
  [null, "null"],
])("anything thrown can be described: %#", (thrown, text) => {
  expect(describeError(thrown)).toBe(text);
});
