import { expect, test, vi } from "vitest";
import { type Payment, payments } from "../src/topics.ts";
import { startPulsar } from "./start-pulsar.ts";

test("a restarted desk has its table from disk, and decodes only the payments that are new", async () => {
  const { paymentProducer, startDesk } = await startPulsar();
  const record = (id: string, status: Payment["status"]) =>
    paymentProducer.send({ key: id, value: { id, city: "Oslo", cents: 300, status } });

  await record("a", "paid");
  await record("b", "declined");
  await (await startDesk()).close();
  await record("b", "paid");

  const decode = vi.spyOn(payments.schema, "decode");
  const desk = await startDesk();
  for (const id of ["a", "b"]) expect(await desk.call({ action: "status", id })).toEqual({ id, status: "paid" });
  expect(decode).toHaveBeenCalledTimes(1);
});
