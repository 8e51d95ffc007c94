import { expect, test } from "vitest";
import { discardDeadLetters, replayDeadLetters } from "../src/index.ts";

// It has no other method, so a call that went on would fail with another error.
const client = { subscriptionName: (name) => name };

test.for([
  ["discard", {}, /set `all`/],
  ["discard", { count: 1, filter: { properties: {}, keys: undefined } }, /set `all`/],
  ["discard", { filter: { reason: "" } }, /filter.reason must be/],
  ["discard", { filter: { ids: ["seven"] } }, /filter.ids must be message ids/],
  ["discard", { all: true, filter: { key: "a" } }, /filter.key is not an option/],
  ["discard", { all: true, dryrun: true }, /dryrun is not an option/],
  ["replay", { to: "t", onlyFailed: true }, /cannot go with onlyFailed/],
  ["replay", { retryTopic: "t" }, /needs onlyFailed/],
])("%s refuses %j before the broker is asked", async ([name, options, words]) => {
  const call = name === "replay" ? replayDeadLetters : discardDeadLetters;
  await expect(call(client, Object.assign({ topic: "t-DLQ" }, options))).rejects.toMatchObject({
    code: "INVALID_OPTION",
    message: expect.stringMatching(words),
  });
});
