import { connect } from "@pulsekit/client";
import { startCluster } from "@pulsekit/testbed";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { Brokers } from "../src/chaos/brokers.ts";
import { Network } from "../src/chaos/network.ts";
import { BROKER_SETTINGS } from "../src/chaos/plan.ts";
import { runChaos } from "../src/chaos/run.ts";
import { Servers } from "../src/chaos/servers.ts";

let cluster;
beforeAll(async () => {
  cluster = await startCluster({ settings: BROKER_SETTINGS });
});
afterAll(() => cluster?.close());

test("a client follows a redirect to the owner, and then the bundle to the other broker", async () => {
  const servers = new Servers(cluster);
  onTestFinished(() => servers.close());
  const brokers = new Brokers(servers);
  await brokers.admin((admin) => admin.namespaces.create("public/unowned"));
  const network = await Network.start(cluster.brokers.map(({ url }) => url));
  onTestFinished(() => network.close());
  // Only the leader gives a bundle its owner, so the other broker has to redirect.
  const leader = await (await fetch(`${cluster.adminUrl}/admin/v2/brokers/leaderBroker`)).json();
  const follower = cluster.brokers.findIndex(({ adminUrl }) => adminUrl !== leader.serviceUrl);
  const client = await connect(network.proxies[follower].url);
  onTestFinished(() => client.close());
  const sends = network.proxies.map((proxy) => proxy.record("to-broker", "SEND"));

  const topic = "public/unowned/wanderer";
  const consumer = await client.subscribe({ topic, subscription: "s" });
  expect(network.redirects).toBeGreaterThan(0);
  const producer = await client.createProducer({ topic });
  await producer.send({ value: "before" });
  const owner = await brokers.owner(topic);
  expect([sends[owner].length, sends[1 - owner].length]).toEqual([1, 0]);
  const before = await consumer.receive();
  await consumer.ackAndWait(before);

  await brokers.move(topic);
  await producer.send({ value: "after" });
  expect(sends[1 - owner].length).toBeGreaterThan(0);
  expect([before, await consumer.receive()].map(({ value }) => String(value))).toEqual(["before", "after"]);
});

test("a short chaos run, which kills the owner between two chunks, breaks no guarantee", async () => {
  const faults = [
    "cut mid-frame",
    "cut between sent chunks",
    "cut between delivered chunks",
    "unload between chunks",
    "partition added",
    "bundle moved",
    "kill between chunks",
    // These pass the time while the broker starts again.
    "half-open",
    "stall",
    "cut all",
    "unload",
    "reader's cursor expired",
    "table's cursors expired",
    "ZooKeeper paused",
    "bookie killed",
  ];
  const report = await runChaos({ ...cluster, seed: 1, faults, messages: 5000, rate: 600 });
  expect(report.violations).toEqual({});
  expect(Object.keys(report.faults)).toEqual(faults);
  expect(report.totals.chunked).toBeGreaterThan(0);
  for (const { deliveries } of report.observers) expect(deliveries).toBeGreaterThan(0);
  const judged = Object.keys(report.answers).filter((read) => report.answers[read].judged > 0);
  expect(judged).toEqual(["compacted read", "SQL sum", "compacted SQL sum", "refreshed view", "restarted stored view"]);
  expect(report.totals.viewKills).toBeGreaterThan(0);
});
