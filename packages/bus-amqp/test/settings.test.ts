import { expect, onTestFinished, test, vi } from "vitest";
import { resolveSettings } from "../src/settings.ts";

test('durable: "false" keeps a service on its durable queue, and warns', () => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const durableOf = (durable) => resolveSettings({ durable }).durable;
  expect([undefined, false, true, "true"].map(durableOf)).toEqual([false, false, true, true]);
  expect(warn).not.toHaveBeenCalled();
  expect(durableOf("false")).toBe(true);
  expect(warn.mock.calls).toEqual([[expect.stringContaining("is taken for true"), expect.anything()]]);
});
