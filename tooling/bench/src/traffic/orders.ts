// The values of the schema rows. peers/Traffic.java makes the same ones.
import type { AvroDefinition } from "@pulsekit/schema";

const ORDERS = 1024;

export const ORDER_DEFINITION: AvroDefinition = {
  type: "record",
  name: "Order",
  fields: [
    { name: "id", type: "int" },
    { name: "customer", type: "string" },
    { name: "status", type: "string" },
    { name: "total", type: "double" },
    { name: "placedAt", type: "long" },
  ],
};

/** About 100 B as JSON. */
export interface Order {
  readonly id: number;
  readonly customer: string;
  readonly status: string;
  readonly total: number;
  readonly placedAt: number | bigint;
}

export function createOrders(): Order[] {
  return Array.from({ length: ORDERS }, (_, id) => ({
    id,
    customer: `customer-${id}`,
    status: id % 2 === 0 ? "placed" : "shipped",
    total: id + 0.25,
    placedAt: 1_700_000_000_000 + id,
  }));
}

/** A whole number that depends on every field. */
export function digestOfOrder({ id, customer, status, total, placedAt }: Order): number {
  return id + customer.length + status.length + 4 * total + (Number(placedAt) % 1000);
}
