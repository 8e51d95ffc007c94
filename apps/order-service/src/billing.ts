import { type Client, FatalMessageError, type RunRetryOptions } from "@pulsekit/client";
import { type Order, orders, payments } from "./topics.ts";

export interface BillingOptions {
  /**
   * Asks the bank to charge an order. Returns true if the bank accepts, and false if it declines. Throws if the bank
   * cannot be reached. An order can be delivered twice, so send its id to the bank as the idempotency key.
   */
  readonly charge: (order: Order, signal: AbortSignal) => boolean | Promise<boolean>;
  readonly retries: RunRetryOptions;
  /** The time limit of one attempt. */
  readonly timeoutMs: number;
  /** Stops the worker. Closing the client stops it too. */
  readonly signal?: AbortSignal;
}

/**
 * Starts a worker that charges each order. A declined order is dead-lettered at once, and an order that keeps failing
 * is dead-lettered after its last attempt. `running` resolves when the worker has stopped.
 */
export async function startBilling(client: Client, { charge, ...options }: BillingOptions) {
  const producer = await client.createProducer(payments);
  const consumer = await client.subscribe({
    ...orders,
    subscription: "billing",
    type: "key-shared",
    from: "earliest",
    deadLetter: true,
    retry: true, // Also reads the retry topic, so that `pulsekit dlq replay --only-failed` can reach this subscription.
  });

  const running = consumer.run(
    async (message, { signal }) => {
      // A message that does not fit the schema would fail every attempt.
      if (message.error) throw new FatalMessageError(message.error.message);
      const order = message.value;
      if (order === null) return; // A tombstone: a message without a value.
      const paid = await charge(order, signal);
      await producer.send({ key: order.id, value: { ...order, status: paid ? "paid" : "declined" } }, { signal });
      if (!paid) throw new FatalMessageError("The bank declined the card");
    },
    { ...options, concurrency: 16 },
  );
  // A consumer stays subscribed after `run` ends. Closing it lets the broker give its keys to other workers.
  return { running: running.finally(() => Promise.all([consumer.close(), producer.close()])) };
}
