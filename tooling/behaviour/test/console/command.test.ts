import { startBroker } from "@pulsekit/broker";
import { expect } from "vitest";
import { eventually } from "#harness";
import { test } from "../cli/run-cli.ts";
import { callsOf } from "./calls.ts";

test("pulsekit console prints its URL and nothing else, and Ctrl-C ends it", async ({ pulsekit, broker }) => {
  const running = pulsekit(["console", "--read-only", "--namespace", "public/default"]);
  await eventually(() => expect(running.output.stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=\w{48}\n$/));
  const url = running.output.stdout.trim();
  expect(await callsOf(url).call("session")).toEqual({
    cluster: broker.url,
    readOnly: true,
    namespace: "public/default",
  });
  const taken = await pulsekit(["console", "--port", new URL(url).port]);
  expect(taken).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("or 0 for a free one") });
  running.child.kill("SIGINT");
  expect(await running).toMatchObject({ code: 0, stdout: `${url}\n` });
  expect(running.output.stderr).not.toContain("token=");
});

test("it refuses the URLs of two clusters", async ({ pulsekit, own }) => {
  const other = await own(startBroker());
  expect(await pulsekit(["console", "--url", other.url])).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("different clusters"),
  });
});

test("dev --console serves one for its broker", async ({ pulsekit }) => {
  const running = pulsekit(["dev", "--port", "0", "--http-port", "0", "--console"]);
  const lines = /^PULSAR_URL=(.+)\nPULSAR_ADMIN_URL=.+\nPULSEKIT_CONSOLE_URL=(.+)\n$/;
  await eventually(() => expect(running.output.stdout).toMatch(lines));
  const [, brokerUrl, url] = lines.exec(running.output.stdout);
  expect(await callsOf(url).call("session")).toMatchObject({ cluster: `dev (${brokerUrl})`, readOnly: false });
  running.child.kill("SIGINT");
  expect((await running).code).toBe(0);
});

test("demo --console has live sample data on a broker of its own, whatever the environment names", async ({
  pulsekit,
  broker,
}) => {
  const running = pulsekit(["demo", "--console"]);
  await eventually(() => expect(running.output.stdout).toMatch(/^http.*\n$/));
  const web = callsOf(running.output.stdout.trim());
  expect((await web.call("session")).cluster).not.toContain(broker.url);
  await eventually(async () =>
    expect((await web.call("deadLetters", { topic: "orders-billing-DLQ" })).groups).toHaveLength(3),
  );
  await eventually(async () => expect((await web.call("topic", { topic: "orders" })).rateIn).toBeGreaterThan(0));
  running.child.kill("SIGINT");
  expect(await running).toMatchObject({ code: 0, stderr: expect.not.stringMatching(/error|warning/i) });
  expect(await pulsekit(["demo", "--console", "--url", broker.url])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("pulsekit console"),
  });
});
