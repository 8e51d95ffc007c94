import { standardSchema } from "@pulsekit/schema";
import * as v from "valibot";

export const order = v.object({
  id: v.pipe(v.string(), v.nonEmpty()),
  city: v.string(),
  cents: v.pipe(v.number(), v.safeInteger(), v.minValue(1)),
});
const payment = v.object({ ...order.entries, status: v.picklist(["paid", "declined"]) });

export type Order = v.InferOutput<typeof order>;
export type Payment = v.InferOutput<typeof payment>;

/** Every order that was placed. The key is the order's id. */
export const orders = { topic: "orders", schema: standardSchema(order) };

/** Every answer of the bank. The key is the order's id, so the latest message of a key gives that order's status. */
export const payments = { topic: "payments", schema: standardSchema(payment) };
