import { expect } from "vitest";
import { eventually } from "#harness";
import { jsonLines, test } from "./run-cli.ts";

test("it prints the latest value of each live key, sorted", async ({ pulsekit, client, admin, topic }) => {
  await admin.topics.create(topic, { partitions: 3 });
  const producer = await client.createProducer({ topic });
  await producer.send({ key: "A-10", value: '{"city":"Lyon","n":1}' });
  await producer.send({ key: "A-3", value: '{"city":"Graz","n":2}' });
  await producer.send({ key: "A-2", value: '{"city":"\\u001b[0m"}' });
  await producer.send({ key: "A-10", value: '{"city":"Porto","n":30}' });
  await producer.send({ key: "A-3", value: null });
  expect(await pulsekit(["table", topic])).toEqual({
    code: 0,
    stdout: "key   city        n\nA-2   \\u001b[0m\nA-10  Porto      30\n",
    stderr: "2 keys\n",
  });
});

test("--watch prints each change until Ctrl-C", async ({ pulsekit, client, topic }) => {
  const producer = await client.createProducer({ topic });
  await producer.send({ key: "a", value: "plain text" });
  const running = pulsekit(["table", topic, "--watch", "--format", "ndjson"]);
  await eventually(() => running.output.stderr.includes("Watching"));
  await producer.send({ key: "b", value: "[1]" });
  await producer.send({ key: "a", value: null });
  await eventually(() => running.output.stdout.includes("null"));
  running.child.kill("SIGINT");
  const { code, stdout } = await running;
  expect(code).toBe(0);
  expect(jsonLines(stdout)).toEqual([
    { key: "a", value: "plain text" },
    { key: "b", value: [1] },
    { key: "a", value: null },
  ]);
});

test("a missing or empty table names retention", async ({ pulsekit, admin, topic }) => {
  expect(await pulsekit(["table", topic])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/no topic.*retention/),
  });
  await admin.topics.create(topic);
  expect(await pulsekit(["table", topic])).toEqual({
    code: 0,
    stdout: "",
    stderr: expect.stringMatching(/empty.*retention/),
  });
});
