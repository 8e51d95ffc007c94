import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Collector } from "../src/requester/collector.ts";
import { OpenRequest } from "../src/requester/open-request.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const ack = (at, timeoutMs, responsesRemaining, responderId = "r") => ({
  at,
  payload: null,
  ack: { responderId, responsesRemaining, timeoutMs },
});
const response = (at, responderId = "r") => ({ at, payload: {}, ack: { responderId, responsesRemaining: -1 } });

function play(rules, replies) {
  const start = Date.now();
  const result = { endedAt: -1, responses: 0 };
  const sink = {
    accept: () => ++result.responses > 0,
    end: () => (result.endedAt = Date.now() - start),
    fail: vi.fn(),
  };
  const request = new OpenRequest({ responseTimeoutMs: 400, ackTimeoutMs: 0, ...rules }, sink, undefined, () => {});
  for (const reply of replies) setTimeout(() => request.open && request.receive(reply), reply.at);
  vi.runAllTimers();
  return result;
}

test.for([
  ["an unlimited request runs to its deadline", -1, 0, [response(50)], 400],
  ["the awaited response ends it", 1, 0, [response(50)], 50],
  ["the ack window holds it open", 1, 200, [response(50)], 200],
  ["an ack inside the window reopens it", 1, 200, [response(50), ack(100, 700, 1, "s"), response(500, "s")], 500],
  ["the window starts only with a message", 0, 200, [], 400],
  ["the window never extends the deadline", 0, 800, [ack(10, null, 0)], 400],
  ["an extension counts from the start", 1, 0, [ack(300, 800, 1)], 800],
  ["an ack cannot shorten the wait", 1, 0, [ack(10, 100, 1)], 400],
  ["promised responses are awaited", 1, 0, [ack(10, 800, 2), response(100), response(600)], 600],
  ["two acks promise two responses", 1, 0, [ack(10, 800, 1), ack(20, null, 1), response(100), response(700)], 700],
  ["the deadline falls back when the slow responder is done", -1, 0, [ack(10, 800, 1), response(600)], 600],
  ["it falls back to the next slowest", -1, 0, [ack(10, 900, 1), ack(10, 700, 1, "s"), response(500)], 700],
  ["an ack of nothing leaves the base count", 1, 0, [ack(10, 0, 0)], 400],
  ["a count of 0 withdraws the promise", 1, 0, [ack(10, 800, 3), response(50), ack(90, null, 0)], 90],
  ["an absurd extension does not overflow the timer", 1, 0, [ack(10, 1e300, 1), response(5000)], 5000],
])("%s", ([, waitForResponses, ackTimeoutMs, replies, endedAt]) => {
  expect(play({ waitForResponses, ackTimeoutMs }, replies).endedAt).toBe(endedAt);
});

test("a request does not wait on after its last response", () => {
  const replies = [ack(5, 1000, 2), response(50), response(300)];
  expect(play({ waitForResponses: 1, responseTimeoutMs: 200 }, replies)).toEqual({ endedAt: 300, responses: 2 });
});

test("the running totals equal a recount after every reply", () => {
  const reply = fc.record({
    isResponse: fc.boolean(),
    responderId: fc.constantFrom("a", "b", "c"),
    responsesRemaining: fc.integer({ min: -2, max: 2 }),
    timeoutMs: fc.constantFrom(undefined, null, 0, 300, 500, 700, 900),
  });
  fc.assert(
    fc.property(
      fc.integer({ min: -1, max: 3 }),
      fc.constantFrom(0, 200, 600),
      fc.array(reply, { maxLength: 30 }),
      (waitForResponses, ackTimeoutMs, replies) => {
        const collector = new Collector({ waitForResponses, ackTimeoutMs, responseTimeoutMs: 400 });
        const responders = new Map();
        let base = waitForResponses < 0 ? Number.POSITIVE_INFINITY : waitForResponses;
        for (const { isResponse, ...ack } of replies) {
          collector.record(isResponse, ack);
          if (isResponse) base = Math.max(0, base - 1);
          const { count = 0, timeoutMs = 0 } = responders.get(ack.responderId) ?? {};
          responders.set(ack.responderId, {
            count: ack.responsesRemaining && Math.max(0, count + ack.responsesRemaining),
            timeoutMs: ack.timeoutMs ?? timeoutMs,
          });
          const owing = [...responders.values()].filter((each) => each.count > 0);
          const deadline = Math.max(400, ...owing.map((each) => each.timeoutMs));
          expect(collector.endsAtMs).toBe(base + owing.length > 0 ? deadline : Math.min(deadline, ackTimeoutMs));
        }
      },
    ),
    { seed: 13, numRuns: 500 },
  );
});
