import { expect, test } from "vitest";
import { createCorpus } from "../src/traffic/corpus.ts";
import { digestOf, sliceCorpus } from "../src/traffic/job.ts";
import { createOrders, digestOfOrder } from "../src/traffic/orders.ts";
import { checkDigest } from "../src/traffic/workload.ts";
import { sendInGroups, sendInWindow } from "../src/workers/node-traffic.ts";

test("a pass fails if a message, or its key, did not arrive", () => {
  const corpus = createCorpus(100);
  const digests = sliceCorpus(corpus, 100).map(({ payload }) => digestOf(payload));
  const check = (count: number, keyed: boolean) => () =>
    checkDigest({ size: 100, count, keyed }, corpus, digests[0] + digests[1]);
  expect(check(2, false)).not.toThrow();
  expect(check(3, false)).toThrow("Other messages arrived");
  expect(check(2, true)).toThrow("Other messages arrived");
});

test("the window holds, and each message is sent once", async () => {
  const sent: number[] = [];
  let [inFlight, most] = [0, 0];
  await sendInWindow(10, 3, async (index) => {
    sent.push(index);
    most = Math.max(most, ++inFlight);
    await new Promise(setImmediate);
    inFlight--;
  });
  expect([sent, most, inFlight]).toEqual([[0, 1, 2, 3, 4, 5, 6, 7, 8, 9], 3, 0]);
});

test("a group is started whole, and only once the last one is confirmed", async () => {
  const events: string[] = [];
  await sendInGroups(5, 2, async (index) => {
    events.push(`+${index}`);
    await new Promise(setImmediate);
    events.push(`-${index}`);
  });
  expect(events.join(" ")).toBe("+0 +1 -0 -1 +2 +3 -2 -3 +4 -4");
});

test.each([{ id: 7 }, { customer: "" }, { status: "" }, { total: 0 }, { placedAt: 5n }])(
  "a pass with a schema fails if an order arrives with %o",
  (change) => {
    const [order] = createOrders();
    const check = (arrived) => () =>
      checkDigest({ size: 100, count: 1, keyed: false, schema: "avro" }, Buffer.alloc(0), digestOfOrder(arrived));
    expect(check(order)).not.toThrow();
    expect(check({ ...order, ...change })).toThrow("Other messages arrived");
  },
);
