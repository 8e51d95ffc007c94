import { expect, test } from "vitest";
import { waitingMessages } from "../src/cursor.ts";
import { Subscriptions } from "../src/subscriptions.ts";
import { messageAt } from "./messages.ts";

/** The ids that are taken from a consumer which gets `arriving` and then stays silent. */
async function waiting(last, arriving, laterAnswer = () => [], query = {}) {
  const queue = arriving.map((id) => messageAt(id));
  let questions = 0;
  const consumer = {
    lastMessageIds: async () => (questions++ === 0 ? [messageAt(last).id] : laterAnswer(queue)),
    tryReceive: () => queue.shift(),
    receive: async ({ signal }) =>
      queue.shift() ?? new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason))),
  };
  const ids = [];
  for await (const messages of waitingMessages(consumer, {
    waitMs: 1,
    cursor: "a b",
    subscriptions: new Subscriptions({}, undefined),
    ...query,
  }))
    ids.push(...messages.map(({ data }) => String(data)));
  return ids;
}

test("what comes again after a reconnect is taken once, and what is published later not at all", async () => {
  expect(await waiting("1:3", ["1:0", "1:1", "1:0", "1:1", "1:3", "1:4"])).toEqual(["1:0", "1:1", "1:3"]);
});

test("a message that was on its way during the silence is still taken", async () => {
  const late = [messageAt("1:1")];
  expect(await waiting("1:3", ["1:0"], (queue) => queue.push(...late.splice(0)))).toEqual(["1:0", "1:1"]);
});

test("the silence of a lost broker is an error, and not the end", async () => {
  await expect(waiting("1:3", ["1:0"], () => Promise.reject(new Error("lost")))).rejects.toThrow("lost");
});

test.for([
  ["1:3", 3, ["1:0", "1:1"], ["TIMEOUT"]],
  ["1:3", 11, ["1:0"], ["TIMEOUT"]],
  ["1:4", 3, ["1:0"], []],
])("a broker that will read %s next and sends after %i silences gives %j and the warnings %j", async (row) => {
  const [readPosition, silences, ids, codes] = row;
  const admin = { topics: { internalStats: async () => ({ cursors: { "a+b": { readPosition } } }) } };
  const warnings = [];
  const query = { subscriptions: new Subscriptions({}, admin), warn: ({ code }) => warnings.push(code) };
  let asked = 0;
  const answer = (queue) => ++asked === silences && queue.push(messageAt("1:1"));
  expect(await waiting("1:3", ["1:0"], answer, query)).toEqual(ids);
  expect(warnings).toEqual(codes);
});
