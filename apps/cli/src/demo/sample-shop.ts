// Live sample data for the console: something for each of its screens, and some failures for the user to fix.
import { randomInt } from "node:crypto";
import type { AdminClient } from "@pulsekit/admin";
import { createBus, pulsarTransport } from "@pulsekit/bus";
import { type Client, FatalMessageError } from "@pulsekit/client";
import { avroSchema } from "@pulsekit/schema";
import { noop, sleep, systemClock } from "@pulsekit/support";

const STEP_MS = 200;
const EARLIER_ORDERS = 240;
const CITIES = ["Lyon", "Porto", "Malmö", "Graz", "Gdańsk", "Turin"];
const ITEMS = ["green-tea", "espresso", "oat-milk", "rye-bread", "honey", "olive-oil", "almonds", "dark-chocolate"];
/** Why billing dead-letters some of the earlier orders. Each order fails only once, so a replay succeeds. */
const TROUBLES = [
  { every: 7, reason: "payment gateway timed out after 30 s" },
  { every: 19, reason: "no exchange rate for NOK" },
  { every: 59, reason: "the invoice template is missing" },
];

const ORDER = avroSchema(
  {
    type: "record",
    name: "Order",
    fields: [
      { name: "number", type: "int" },
      { name: "city", type: "string" },
      { name: "item", type: "string" },
      { name: "quantity", type: "int" },
      { name: "total", type: { type: "bytes", logicalType: "decimal", precision: 9, scale: 2 } },
    ],
  },
  { logicalTypes: true },
);

export interface SampleShop {
  /** Takes orders until the signal aborts, and rejects with its reason. */
  trade(signal: AbortSignal): Promise<never>;
  close(): Promise<void>;
}

const oneOf = (names: readonly string[]): string => names[randomInt(names.length)] as string;

/** Starts the shop. Its producers and consumers are closed when the client closes. */
export async function startSampleShop(client: Client, admin: AdminClient): Promise<SampleShop> {
  await admin.topics.create("orders", { partitions: 2 });
  await admin.subscriptions.create("orders", "audit");
  await admin.tenants.create("shop");
  await admin.namespaces.create("shop/web");
  await admin.scalableTopics.create("shop/web/clicks", { segments: 2 });
  await admin.scalableTopics.split("shop/web/clicks", 1);
  await admin.topics.create("_channels:heartbeat:response:console");
  await startWorkers(client);
  const bus = await startPrices(client);

  const orders = await client.createProducer({ topic: "orders", schema: ORDER, batching: false });
  const stock = await client.createProducer({ topic: "stock" });
  const clicks = await client.createProducer({ topic: "topic://shop/web/clicks" });
  let number = 1000;
  const order = async (): Promise<void> => {
    const [city, item, quantity] = [oneOf(CITIES), oneOf(ITEMS), randomInt(1, 6)];
    const total = ((quantity * randomInt(250, 1400)) / 100).toFixed(2);
    const properties = { channel: oneOf(["web", "app", "till"]) };
    await Promise.all([
      orders.send({ key: `order-${++number}`, value: { number, city, item, quantity, total }, properties }),
      stock.send({ key: `${city}/${item}`, value: JSON.stringify({ city, item, left: randomInt(200) }) }),
    ]);
  };
  const click = (): Promise<unknown> =>
    clicks.send({ key: `visitor-${randomInt(500)}`, value: JSON.stringify({ page: `/items/${oneOf(ITEMS)}` }) });
  // The service fails now and then, on purpose.
  const askPrice = (): Promise<unknown> =>
    bus.requester.request("prices:v1", { body: { item: oneOf(ITEMS) } }).catch(noop);
  const times = (count: number, work: () => Promise<unknown>): Promise<unknown> =>
    Promise.all(Array.from({ length: count }, work));
  await times(EARLIER_ORDERS, order);

  return {
    async trade(signal) {
      for (;;) {
        const busyness = 1.5 + Math.sin(Date.now() / 6000);
        const some = (usual: number): number => Math.round(usual * busyness * (0.8 + 0.4 * Math.random()));
        await Promise.all([
          times(some(3), order),
          times(some(8), click),
          times(some(2), askPrice),
          sleep(systemClock, STEP_MS, signal),
        ]);
      }
    },
    close: () => bus.close(),
  };
}

async function startWorkers(client: Client): Promise<void> {
  const worker = { topic: "orders", schema: ORDER, type: "shared" } as const;
  const billing = await client.subscribe({ ...worker, subscription: "billing", name: "billing-1", retry: true });
  const failed = new Set<number>();
  void billing
    .run(({ value }) => {
      const number = value?.number ?? 0;
      const trouble = number <= 1000 + EARLIER_ORDERS && TROUBLES.find(({ every }) => number % every === 0);
      if (!trouble || failed.has(number)) return;
      failed.add(number);
      throw new FatalMessageError(trouble.reason);
    })
    .catch(noop);
  const shipping = await client.subscribe({ ...worker, subscription: "shipping", name: "shipping-1" });
  void shipping.run(() => sleep(systemClock, 35)).catch(noop);
  const analytics = await client.subscribe({
    topic: "topic://shop/web/clicks",
    subscription: "analytics",
    type: "key-shared",
  });
  void analytics.run(noop).catch(noop);
}

async function startPrices(client: Client) {
  const bus = await createBus({ transport: pulsarTransport(client), service: { name: "prices", version: "1.4.0" } });
  await bus.serve("prices:v1", async ({ body }, responder) => {
    await sleep(systemClock, randomInt(2, 25));
    const isDown = randomInt(25) === 0;
    await responder.send(
      isDown
        ? { statusCode: 503, body: "the price list is being updated" }
        : { statusCode: 200, body: { asked: body, cents: 420 } },
    );
  });
  return bus;
}
