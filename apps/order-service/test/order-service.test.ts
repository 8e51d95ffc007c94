import { startBroker } from "@pulsekit/broker";
import { connect } from "@pulsekit/client";
import { testMicroservlet } from "@pulsekit/microservlet";
import { expect, onTestFinished, test } from "vitest";
import { runBilling } from "../src/billing.ts";
import OrderDesk from "../src/order-desk.ts";
import { salesReport } from "../src/report.ts";
import { type Order, orders, type Payment } from "../src/topics.ts";
import { useNewStateFolder } from "./state-folder.ts";

async function openDesk() {
  useNewStateFolder();
  const broker = await startBroker();
  onTestFinished(() => broker.close());
  const client = await connect(broker.url);
  onTestFinished(() => client.close());
  const desk = await testMicroservlet(OrderDesk, { attributes: { pulsarClient: client } });
  onTestFinished(() => desk.close());
  return { client, desk };
}

test("orders are charged, retried or given up, and the desk and the report say so", async () => {
  const { client, desk } = await openDesk();
  const answers = {
    a: ["pays"],
    b: ["is away", "hangs", "pays"],
    c: ["declines"],
    d: ["is away", "is away", "is away"],
  };
  const placed = [
    { id: "a", city: "Oslo", cents: 300 },
    { id: "b", city: "Oslo", cents: 450 },
    { id: "c", city: "Rome", cents: 900 },
    { id: "d", city: "Rome", cents: 100 },
  ];
  for (const body of placed) expect(await desk.request({ method: "POST", body })).toEqual({ statusCode: 202 });
  const deadLetters = await client.createReader({ ...orders, topic: "orders-billing-DLQ", from: "earliest" });

  const stop = new AbortController();
  const charge = ({ id }: Order) => {
    const answer = answers[id].shift();
    if (answer === "is away") throw new Error("The bank is away");
    return answer === "hangs" ? new Promise(() => {}) : answer === "pays";
  };
  const billing = runBilling(client, {
    charge,
    retries: { attempts: 3, delayMs: 10 },
    timeoutMs: 2000,
    signal: stop.signal,
  });
  const status = async (id: string) => (await desk.request<Payment>({ method: "GET", params: { id } })).body?.status;
  const letters = [await deadLetters.receive(), await deadLetters.receive()].toSorted((a, b) =>
    a.key.localeCompare(b.key),
  );
  expect(letters.map(({ value, properties }) => [value, properties.FAILURE_REASON])).toEqual([
    [placed[2], "The bank declined the card"],
    [placed[3], "The bank is away"],
  ]);
  await expect
    .poll(() => Promise.all(["a", "b", "c"].map(status)), { timeout: 30_000 })
    .toEqual(["paid", "paid", "declined"]);
  stop.abort();
  await billing;

  expect(answers).toEqual({ a: [], b: [], c: [], d: [] });
  expect(await salesReport(client)).toEqual([
    { city: "Oslo", status: "paid", orders: 2n, cents: 750n },
    { city: "Rome", status: "declined", orders: 1n, cents: 900n },
  ]);
});

test("the desk refuses a bad order, and does not know one that was never placed", async () => {
  const { desk } = await openDesk();
  const body = { id: "a", city: "Oslo", cents: -1 };
  await expect(desk.request({ method: "POST", body })).rejects.toMatchObject({ statusCode: 422 });
  await expect(desk.request({ method: "GET", params: { id: "a" } })).rejects.toMatchObject({ statusCode: 404 });
});
