import { readFile } from "node:fs/promises";
import { expect } from "vitest";
import { eventually } from "#harness";
import { jsonLines, test } from "./run-cli.ts";

const GUIDE = new URL("../../../../docs/guides/on-call.md", import.meta.url);

test("stats and the list show messages and age, where the broker counts entries", async ({
  pulsekit,
  admin,
  client,
  topic,
}) => {
  await admin.topics.create(topic);
  await admin.subscriptions.create(topic, "billing");
  const producer = await client.createProducer({ topic, batching: { maxMessages: 1000, maxDelayMs: 60_000 } });
  const sent = Promise.all(Array.from({ length: 1461 }, () => producer.send({ value: "x" })));
  await producer.flush();
  await sent;
  const { stdout } = await pulsekit(["topics", "stats", topic]);
  expect(stdout).toMatch(/backlog entries +unacked +backlog messages +oldest\nbilling +\w+ +0 +2 +0 +1461 +\d+[sm]/);

  const watch = pulsekit(["subscriptions", "list", topic, "--watch", "--interval", "100", "--format", "json"]);
  const latest = () => jsonLines(watch.output.stdout).at(-1);
  const row = { topic: `persistent://public/default/${topic}`, subscription: "billing" };
  await eventually(() =>
    expect(latest()).toMatchObject([{ ...row, isEstimate: true, oldestAgeMs: expect.any(Number) }]),
  );
  await admin.subscriptions.skip(topic, "billing", "all");
  await eventually(() => expect(latest()).toMatchObject([{ ...row, backlogMessages: 0, oldestAgeMs: null }]));
  watch.child.kill("SIGINT");
  expect(await watch).toMatchObject({ code: 0, stderr: "" });
});

test("the commands of the on-call guide do what it says", async ({ pulsekit, file, broker, admin, client, topic }) => {
  await admin.topics.create(topic);
  for (const name of ["billing", "audit"]) await admin.subscriptions.create(topic, name);
  const producer = await client.createProducer({ topic, batching: false });
  const poison = await producer.send({ key: "order-17", value: '{"cents":"NaN"}' });
  await producer.send({ key: "order-18", value: '{"cents":250}' });
  const conf = await file(
    "client.conf",
    `brokerServiceUrl=${broker.plainUrl}\nwebServiceUrl=${broker.directAdminUrl}\n`,
  );
  const stand = { orders: topic, "client.conf": conf, "12:40:-1": poison.toString() };
  const env = {
    PULSAR_URL: undefined,
    PULSAR_ADMIN_URL: undefined,
    PULSEKIT_CONTEXTS: await file("contexts.json", ""),
  };
  const backlog = async () => (await admin.subscriptions.peek(topic, "billing")).map(({ key }) => key);

  const checks = {
    "context add": ({ stderr }) => expect(stderr).toContain("Saved prod"),
    "context use": async () => {
      const unconfirmed = await pulsekit(["topics", "delete", topic], { env });
      expect(unconfirmed).toMatchObject({ code: 2, stderr: expect.stringMatching(/^Cluster: prod .*Add --yes/s) });
    },
    "subscriptions list": ({ stdout }) => expect(stdout).toMatch(/ billing +2 +\w+ +none +no consumer is connected\n/),
    "subscriptions peek": ({ stdout }) => expect(stdout).toMatch(/Z +order-17 +\{"cents":"NaN"}\n.*order-18/),
    "subscriptions skip": async ({ stdout }) => {
      expect(jsonLines(stdout)).toMatchObject([{ key: "order-17", value: { cents: "NaN" } }]);
      expect(await backlog()).toEqual(["order-18"]);
    },
    "subscriptions reset": async () => expect(await backlog()).toEqual(["order-17", "order-18"]),
    "subscriptions delete": async () => expect(await admin.subscriptions.list(topic)).toEqual(["billing"]),
  };
  // The guide skips its bad message in two ways. The examples check runs the one with a count.
  const lines = (await readFile(GUIDE, "utf8")).matchAll(/^npx pulsekit (?!subscriptions skip .*--count)(.*)$/gm);
  const commands = Array.from(lines, ([, line]) => line.split(" "));
  expect(commands.map((words) => words.slice(0, 2).join(" "))).toEqual(Object.keys(checks));
  for (const words of commands) {
    const yes = words.includes("--subscription") && words[1] !== "peek" ? ["--yes"] : [];
    const outcome = await pulsekit([...words.map((word) => stand[word] ?? word), ...yes], { env });
    expect(outcome, words.join(" ")).toMatchObject({ code: 0, stderr: expect.not.stringContaining("warning") });
    await checks[words.slice(0, 2).join(" ")](outcome);
  }
});

test("peek works with an admin URL alone, and says what that may alter", async ({ pulsekit, admin, client, topic }) => {
  await admin.topics.create(topic);
  await admin.subscriptions.create(topic, "billing");
  await (await client.createProducer({ topic, batching: false })).send({ key: "a", value: "\x1b[2J" });
  const args = ["subscriptions", "peek", topic, "--subscription", "billing", "--format", "json"];
  const { stdout, stderr } = await pulsekit(args, { env: { PULSAR_URL: undefined } });
  expect(JSON.parse(stdout)).toMatchObject([{ key: "a", value: "\x1b[2J" }]);
  expect(stderr).toContain("--url reads them exactly");
});

test("a table and dead letters are listed as one JSON array", async ({ pulsekit, admin, client, topic }) => {
  const dead = `${topic}-DLQ`;
  await admin.topics.create(dead);
  await admin.subscriptions.create(dead, "dead-letters");
  const producer = await client.createProducer({ topic: dead, batching: false });
  for (const key of ["a", "b"]) await producer.send({ key, value: '{"n":1}' });
  for (const command of [["table"], ["dlq", "list"]]) {
    const { stdout } = await pulsekit([...command, dead, "--format", "json"]);
    expect(JSON.parse(stdout)).toMatchObject(["a", "b"].map((key) => ({ key, value: { n: 1 } })));
  }
});
