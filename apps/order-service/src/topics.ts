import type { Schema } from "@pulsekit/client";
import { standardSchema } from "@pulsekit/schema";
import * as v from "valibot";

export interface Order {
  id: string;
  city: string;
  cents: number;
}

export interface Payment extends Order {
  status: "paid" | "declined";
}

const orderFields = {
  id: v.pipe(v.string(), v.nonEmpty()),
  city: v.string(),
  cents: v.pipe(v.number(), v.safeInteger(), v.minValue(1)),
};

export const orderShape: v.GenericSchema<unknown, Order> = v.object(orderFields);

/** Every order that was placed. */
export const orders: { topic: string; schema: Schema<Order> } = {
  topic: "orders",
  schema: standardSchema(orderShape),
};

/** Every answer of the bank, keyed by order. As a table, it is how each order stands now. */
export const payments: { topic: string; schema: Schema<Payment> } = {
  topic: "payments",
  schema: standardSchema(v.object({ ...orderFields, status: v.picklist(["paid", "declined"]) })),
};
