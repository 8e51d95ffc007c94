import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createTestClock, startBroker } from "@pulsekit/broker";
import { connect } from "@pulsekit/client";
import { testMicroservlet } from "@pulsekit/microservlet";
import { onTestFinished, vi } from "vitest";
import OrderDesk from "../src/order-desk.ts";
import { payments } from "../src/topics.ts";

/** Gives one test its own broker, client, test clock and state folder, and removes them when the test ends. */
export async function startPulsar() {
  const folder = mkdtempSync(join(tmpdir(), "order-service-"));
  vi.stubEnv("STATE_FOLDER", folder);
  onTestFinished(() => rmSync(folder, { recursive: true }));

  const clock = createTestClock();
  const broker = await startBroker({ clock });
  onTestFinished(() => broker.close());
  const client = await connect({ url: broker.url, clock });
  onTestFinished(() => client.close());
  // This also creates the topic, which must exist before a desk starts.
  const paymentProducer = await client.createProducer(payments);

  async function startDesk() {
    const desk = await testMicroservlet(OrderDesk, { attributes: { pulsarClient: client } });
    onTestFinished(() => desk.close());
    return desk;
  }
  return { clock, broker, client, paymentProducer, startDesk };
}
