import { setTimeout as sleep } from "node:timers/promises";
import { createAdmin } from "@pulsekit/admin";
import { connect } from "@pulsekit/client";
import { startCluster } from "@pulsekit/testbed";
import { expect, onTestFinished, test } from "vitest";

const OUTAGES = 4;

test("every send that resolves through outages of the only bookie is stored, once and in order", async () => {
  const cluster = await startCluster({
    settings: { transactionCoordinatorEnabled: false, bookkeeperClientTimeoutInSeconds: 2 },
  });
  onTestFinished(() => cluster.close());
  const admin = createAdmin(cluster.adminUrl);
  await admin.namespaces.create("public/outage");
  await admin.namespaces.setDeduplication("public/outage", true);
  const topic = "public/outage/numbers";
  // Each partition is another chance for the broker's race.
  await admin.topics.create(topic, { partitions: 16 });
  const client = await connect(cluster.url);
  onTestFinished(() => client.close());
  const producer = await client.createProducer({ topic, batching: false, sendTimeoutMs: 0 });

  const sends: Promise<string>[] = [];
  const send = (number) =>
    producer.send({ key: `${number % 997}`, value: `${number}` }).then(
      () => "resolved",
      (error) => error.code,
    );
  const timer = setInterval(() => {
    for (let count = 0; count < 20; count++) sends.push(send(sends.length));
  }, 10);
  onTestFinished(() => clearInterval(timer));
  for (let outage = 0; outage < OUTAGES; outage++) {
    await sleep(1000);
    cluster.bookie.pause();
    // This outlasts the bookie's session with ZooKeeper, so that the broker can make no ledger.
    await sleep(7000);
    cluster.bookie.resume();
    await Promise.all(sends);
  }
  clearInterval(timer);
  const outcomes = await Promise.all(sends);

  const reader = await client.createReader({ topic, from: "earliest" });
  const missing = new Set(outcomes.flatMap((outcome, number) => (outcome === "resolved" ? number : [])));
  const [latest, misplaced] = [new Map(), []];
  expect(missing.size).toBeGreaterThan(outcomes.length / 2);
  while (await reader.hasMessageAvailable()) {
    const { key, value } = reader.tryReceive();
    const number = Number(`${value}`);
    if (number <= (latest.get(key) ?? -1)) misplaced.push(number);
    latest.set(key, number);
    missing.delete(number);
  }
  expect({ lost: missing.size, misplaced }).toEqual({ lost: 0, misplaced: [] });
  expect(outcomes.filter((outcome) => outcome !== "resolved" && outcome !== "SEND_UNCONFIRMED")).toEqual([]);
});
