import { join } from "node:path";
import type { Client, Producer } from "@pulsekit/client";
import type { RequestOf, ResponseOf, TypedContext, TypedMicroservlet } from "@pulsekit/microservlet";
import { lmdbStore } from "@pulsekit/store-lmdb";
import { createTableView, type TableView } from "@pulsekit/tableview";
import { orderDesk } from "./contracts.ts";
import { type Order, orders, type Payment, payments } from "./topics.ts";

/** Takes orders, and answers questions about their status from a table view of the payments. */
export default class OrderDesk implements TypedMicroservlet<typeof orderDesk> {
  readonly serves = orderDesk;
  #orders!: Producer<Order>;
  #payments!: TableView<Payment>;

  async init(context: TypedContext): Promise<void> {
    // The host provides the client as an attribute. main.ts and the tests set it, and so does `pulsekit run`.
    const client = context.getAttribute("pulsarClient") as Client;
    this.#orders = await client.createProducer({
      ...orders,
      initialSubscription: "billing", // Makes Pulsar keep the orders that are placed before the worker first runs.
      batching: { byKey: true }, // The worker's key-shared subscription needs this.
    });
    this.#payments = await createTableView(client, {
      ...payments,
      // The rows are kept on disk, so a restart reads only the new payments. Each process needs its own folder.
      store: lmdbStore(join(process.env.STATE_FOLDER ?? "state", "payments")),
      version: "1", // Change this whenever you add or change `indexes` or `map`, so that the store is rebuilt.
      createTopic: false, // A missing topic is then an error, instead of an empty table.
      onError: (error) => console.error(error.code, error.message),
    });
  }

  async handle(request: RequestOf<typeof orderDesk>): Promise<ResponseOf<typeof orderDesk>> {
    if (request.action === "place") {
      const { order } = request;
      await this.#orders.send({ key: order.id, value: order });
      return { id: order.id, status: "placed" };
    }
    const payment = this.#payments.get(request.id);
    if (payment === undefined) throw orderDesk.error("NO_PAYMENT", { id: request.id });
    return { id: payment.id, status: payment.status };
  }

  async shutdown(): Promise<void> {
    await Promise.all([this.#orders.close(), this.#payments.close()]);
  }
}
