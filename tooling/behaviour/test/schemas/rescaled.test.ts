import { avroSchema } from "@pulsekit/schema";
import { expect } from "vitest";
import { test } from "../sql/fixtures.ts";

function payment(unit: string, scale: number) {
  const fields = [
    { name: "paid", type: { type: "long", logicalType: `timestamp-${unit}` } },
    { name: "amount", type: { type: "bytes", logicalType: "decimal", precision: 20, scale } },
  ];
  return { schema: avroSchema({ type: "record", name: "Payment", fields }, { logicalTypes: true }) };
}

test("in SQL, an older row keeps its meaning when a unit or a scale has changed", async ({ publish, rows, topic }) => {
  const value = { paid: new Date("2024-02-29T12:00:00.123Z"), amount: "12.5" };
  await publish(topic, [{ value }], payment("millis", 2));
  await publish(topic, [{ value }], payment("micros", 4));
  const row = { ...value, amount: "12.5000" };
  expect(await rows(`select paid, amount from "${topic}"`)).toEqual([row, row]);
});
