import { expect, test, vi } from "vitest";
import { startBilling } from "../src/billing.ts";
import { salesReport } from "../src/report.ts";
import { type Order, orders } from "../src/topics.ts";
import { startPulsar } from "./start-pulsar.ts";

const MINUTE = 60_000;
const DEAD_LETTERS = { ...orders, topic: "orders-billing-DLQ", from: "earliest" } as const;
const limits = { retries: { attempts: 3, delayMs: MINUTE, maxDelayMs: 10 * MINUTE }, timeoutMs: MINUTE };

// Starting DuckDB can take longer than Vitest's default of 5 seconds on a busy machine.
vi.setConfig({ testTimeout: 30_000 });

test("orders are charged, retried or given up, and the desk and the report say so", async () => {
  const { clock, client, startDesk } = await startPulsar();
  const desk = await startDesk();
  const placed = [
    { id: "a", city: "Oslo", cents: 300 },
    { id: "b", city: "Oslo", cents: 450 },
    { id: "c", city: "Rome", cents: 900 },
    { id: "d", city: "Rome", cents: 100 },
  ];
  for (const order of placed)
    expect(await desk.call({ action: "place", order })).toEqual({ id: order.id, status: "placed" });

  // What the bank does at each attempt to charge each order.
  const answers: Record<string, string[]> = {
    a: ["pays"],
    b: ["is away", "hangs", "pays"],
    c: ["declines"],
    d: ["is away", "is away", "is away"],
  };
  const charge = ({ id }: Order) => {
    const answer = answers[id]?.shift();
    if (answer === "is away") throw new Error("The bank is away");
    return answer === "hangs" ? new Promise<boolean>(() => {}) : answer === "pays";
  };
  await startBilling(client, { charge, ...limits });
  await clock.advance(10 * MINUTE); // Every retry and the timeout happen within this call.
  expect(answers).toEqual({ a: [], b: [], c: [], d: [] });

  const status = async (id: string) => (await desk.call({ action: "status", id })).status;
  expect(await Promise.all(["a", "b", "c"].map(status))).toEqual(["paid", "paid", "declined"]);

  const deadLetters = await client.createReader(DEAD_LETTERS);
  const letters = [await deadLetters.receive(), await deadLetters.receive()];
  expect(letters.map(({ value, properties }) => [value, properties.FAILURE_REASON])).toEqual([
    [placed[2], "The bank declined the card"],
    [placed[3], "The bank is away"],
  ]);

  expect(await salesReport(client)).toEqual([
    { city: "Oslo", status: "paid", orders: 2n, cents: 750n },
    { city: "Rome", status: "declined", orders: 1n, cents: 900n },
  ]);
});

test("a message that does not fit the schema is dead-lettered without a retry", async () => {
  const { broker, client } = await startPulsar();
  await startBilling(client, { charge: () => true, ...limits });
  const untyped = await client.createProducer({ topic: orders.topic });
  await untyped.send({ key: "a", value: JSON.stringify({ id: "a", city: "Oslo", cents: -1 }) });

  await broker.drained(orders.topic, "billing"); // The clock stands still, so a retry would never happen.
  const deadLetters = await client.createReader(DEAD_LETTERS);
  expect((await deadLetters.receive()).properties.FAILURE_REASON).toContain("cents");
});

test("the desk refuses a bad order, and does not know one that was never placed", async () => {
  const { startDesk } = await startPulsar();
  const desk = await startDesk();
  // `call` would refuse this order before sending it, so the test uses `request`, which sends it unchecked.
  const body = { action: "place", order: { id: "a", city: "Oslo", cents: -1 } };
  await expect(desk.request({ body })).rejects.toMatchObject({ statusCode: 422 });
  await expect(desk.call({ action: "status", id: "a" })).rejects.toMatchObject({ errorName: "NO_PAYMENT" });
});
