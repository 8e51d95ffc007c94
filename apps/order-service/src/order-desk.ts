import { join } from "node:path";
import type { Client, Producer } from "@pulsekit/client";
import type { Microservlet, MicroservletContext, Responder } from "@pulsekit/microservlet";
import { lmdbStore } from "@pulsekit/store-lmdb";
import { createTableView, type TableView } from "@pulsekit/tableview";
import * as v from "valibot";
import { type Order, orderShape, orders, type Payment, payments } from "./topics.ts";

type Request = { method: "POST"; body: Order } | { method: "GET"; params: { id: string } };

/** Takes orders, and says from a live table how each one stands. */
export default class OrderDesk implements Microservlet<Request, Payment> {
  requestSchema: v.GenericSchema<unknown, Request> = v.variant("method", [
    v.object({ method: v.literal("POST"), body: orderShape }),
    v.object({ method: v.literal("GET"), params: v.object({ id: v.string() }) }),
  ]);
  #orders!: Producer<Order>;
  #payments!: TableView<Payment>;

  async init(context: MicroservletContext): Promise<void> {
    // `pulsekit run` sets this attribute. So do main.ts and the test.
    const client = context.getAttribute("pulsarClient") as Client;
    // The subscription keeps orders that are placed before billing has ever run. Billing is key-shared, so a batch has one key.
    this.#orders = await client.createProducer({
      ...orders,
      initialSubscription: "billing",
      batching: { byKey: true },
    });
    // With the rows on disk, a restart reads only the payments that are new. Each process needs its own folder.
    const store = lmdbStore(join(process.env.STATE_FOLDER ?? "state", "payments"));
    this.#payments = await createTableView(client, { ...payments, store });
  }

  async process(request: Request, responder: Responder<Payment>): Promise<void> {
    if (request.method === "POST") {
      await this.#orders.send({ key: request.body.id, value: request.body });
      return responder.send({ statusCode: 202 });
    }
    const body = this.#payments.get(request.params.id);
    return responder.send(body ? { statusCode: 200, body } : { statusCode: 404 });
  }

  async shutdown(): Promise<void> {
    await Promise.all([this.#orders.close(), this.#payments.close()]);
  }
}
