import { type Client, FatalMessageError, type RunRetryOptions } from "@pulsekit/client";
import { type Order, orders, payments } from "./topics.ts";

export interface BillingOptions {
  /**
   * Whether the bank accepted. It throws if the bank cannot be reached. An order can arrive twice, so give the bank its
   * id as the idempotency key.
   */
  readonly charge: (order: Order, signal: AbortSignal) => boolean | Promise<boolean>;
  readonly retries: RunRetryOptions;
  readonly timeoutMs: number;
  readonly signal: AbortSignal;
}

/** Charges each order until the signal aborts. One that is declined, or that the bank never answers, becomes a dead letter. */
export async function runBilling(client: Client, { charge, ...options }: BillingOptions): Promise<void> {
  // Pulsar deletes what no subscription waits for. This one never acks, which keeps the table and the report whole.
  const results = await client.createProducer({ ...payments, initialSubscription: "keep" });
  const consumer = await client.subscribe({
    ...orders,
    subscription: "billing",
    type: "key-shared",
    from: "earliest",
    // The retry topic lets `pulsekit dlq replay --only-failed` reach this subscription alone.
    retry: true,
    deadLetter: true,
  });

  await consumer.run(
    async ({ value: order }, { signal }) => {
      if (order === null) return;
      const paid = await charge(order, signal);
      await results.send({ key: order.id, value: { ...order, status: paid ? "paid" : "declined" } });
      if (!paid) throw new FatalMessageError("The bank declined the card");
    },
    { ...options, concurrency: 16 },
  );
  await Promise.all([consumer.close(), results.close()]);
}
