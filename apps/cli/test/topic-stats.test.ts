import { expect, test, vi } from "vitest";
import { printTopicStats } from "../src/subscriptions/topic-stats.ts";
import * as output from "../src/terminal/output.ts";

test("a topic's stats are printed with a warning when its lag cannot be read", async ({ onTestFinished }) => {
  // The package's test files share their modules, so the spies must go again.
  const [writeOut, writeNote] = ["writeOut", "writeNote"].map((name) => vi.spyOn(output, name).mockResolvedValue());
  onTestFinished(() => void vi.restoreAllMocks());
  const stats = { subscriptions: { billing: { msgBacklog: 3 } } };
  const admin = {
    topics: { stats: async () => stats },
    subscriptions: { lag: () => Promise.reject(new Error("t-partition-1 is down")) },
  };
  await printTopicStats(admin, "t", { format: "json" });
  expect(JSON.parse(writeOut.mock.lastCall[0])).toEqual(stats);
  expect(writeNote).toHaveBeenCalledWith("warning: the stats may be incomplete: t-partition-1 is down");
});
