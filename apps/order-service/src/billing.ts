import type { Client } from "@pulsekit/client";
import { type Order, orders, payments } from "./topics.ts";

export interface BillingOptions {
  /** Whether the bank accepted. An order can arrive twice, so give the bank its id as the idempotency key. */
  readonly charge: (order: Order) => boolean | Promise<boolean>;
  readonly retryDelayMs: number;
  readonly signal: AbortSignal;
}

/** Charges each order until the signal aborts. One that is declined three times becomes a dead letter. */
export async function runBilling(client: Client, { charge, retryDelayMs, signal }: BillingOptions): Promise<void> {
  // Pulsar deletes what no subscription waits for. This one never acks, which keeps the table and the report whole.
  const results = await client.createProducer({ ...payments, initialSubscription: "keep" });
  const consumer = await client.subscribe({
    ...orders,
    subscription: "billing",
    type: "shared",
    from: "earliest",
    retry: true,
    deadLetter: { maxRedeliveries: 2 },
  });

  await consumer.run(
    async (message) => {
      const order = message.value;
      if (order === null) return;
      const paid = await charge(order);
      await results.send({ key: order.id, value: { ...order, status: paid ? "paid" : "declined" } });
      if (!paid) await consumer.reconsumeLater(message, { delayMs: retryDelayMs });
    },
    { concurrency: 16, signal },
  );
  await Promise.all([consumer.close(), results.close()]);
}
