import { startBroker } from "@pulsekit/broker";
import { connect } from "@pulsekit/client";
import { testMicroservlet } from "@pulsekit/microservlet";
import { expect, onTestFinished, test, vi } from "vitest";
import OrderDesk from "../src/order-desk.ts";
import { type Payment, payments } from "../src/topics.ts";
import { useNewStateFolder } from "./state-folder.ts";

test("a restarted desk has its table from disk, and decodes only the payments that are new", async () => {
  useNewStateFolder();
  const broker = await startBroker();
  onTestFinished(() => broker.close());
  const client = await connect(broker.url);
  onTestFinished(() => client.close());
  const startDesk = () => testMicroservlet(OrderDesk, { attributes: { pulsarClient: client } });
  const producer = await client.createProducer(payments);
  const record = (id: string, status: Payment["status"]) =>
    producer.send({ key: id, value: { id, city: "Oslo", cents: 300, status } });

  await record("a", "paid");
  await record("b", "declined");
  await (await startDesk()).close();
  await record("b", "paid");

  const decode = vi.spyOn(payments.schema, "decode");
  const desk = await startDesk();
  onTestFinished(() => desk.close());
  for (const id of ["a", "b"])
    expect((await desk.request<Payment>({ method: "GET", params: { id } })).body).toMatchObject({ id, status: "paid" });
  expect(decode).toHaveBeenCalledTimes(1);
});
