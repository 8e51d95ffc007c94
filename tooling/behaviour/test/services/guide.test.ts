import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile, symlink } from "node:fs/promises";
import { delimiter, dirname, join } from "node:path";
import { freePorts } from "@pulsekit/testbed";
import { expect } from "vitest";
import { eventually } from "#harness";
import { clusterLine, jsonLines, MAIN, test } from "../cli/run-cli.ts";
import { inRepository, printed } from "./end-to-end.ts";

const MODULES = inRepository("tooling/behaviour/node_modules");
const STAYS_RUNNING = /pulsekit run|node collector/;

/** The guide's blocks after its installation, on ports and namespaces of the test's own, and with more patience. */
async function readGuide(version) {
  const gateway = await freePorts(3);
  const [health, collector] = [gateway + 1, gateway + 2];
  const own = { 8000: gateway, 9000: health, 4318: collector, 10000: 90_000, ":v1": `:${version}` };
  const page = await readFile(inRepository("docs/guides/services.md"), "utf8");
  const steps = page.slice(page.indexOf("\n## 1.")).replace(/\b(8000|9000|4318|10000)\b|:v1/g, (found) => own[found]);
  const blocks = Array.from(steps.matchAll(/^```(\w+)\n(.*?)^```$|^Stop it with Ctrl-C/gms), ([, language, text]) => ({
    language: language ?? "stop",
    text: text?.replace("OrdersV1", `Orders${version[0].toUpperCase()}${version.slice(1)}`),
  }));
  return { blocks, gateway, collector };
}

test("the guide's files and commands end in one trace through three services", async ({
  broker,
  file,
  own,
  uniqueName,
}) => {
  const { blocks, gateway, collector } = await readGuide(`v${uniqueName().replace(/[^a-z0-9]/g, "")}`);
  const cwd = dirname(await file("package.json", '{ "type": "module" }'));
  await symlink(MODULES, join(cwd, "node_modules"));
  const PATH = join(MODULES, ".bin") + delimiter + process.env.PATH;
  const env = { ...process.env, PATH, PULSAR_URL: broker.url, no_proxy: "*" };

  function start(line) {
    const command = line.replace("npx pulsekit", `node "${MAIN}"`).replace("npx ", "");
    const child = spawn("sh", ["-c", STAYS_RUNNING.test(line) ? `exec env ${command}` : command], { cwd, env });
    own({ close: () => child.kill("SIGKILL") });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"])
      child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
    return { line, child, output, ended: once(child, "close").then(([code]) => ({ line, code, ...output })) };
  }
  async function outputOf(lines) {
    let printedText = "";
    for (const line of lines) {
      const outcome = await start(line).ended;
      const stderr = line.includes("pulsekit request") ? clusterLine(broker.url) : "";
      expect(outcome).toMatchObject({ code: 0, stderr });
      printedText += outcome.stdout;
    }
    return printedText.trimEnd();
  }

  let running: ReturnType<typeof start>[] = [];
  let lastOutput;
  for (const [index, { language, text }] of blocks.entries()) {
    if (language === "stop") {
      for (const { child } of running) child.kill("SIGINT");
      for (const outcome of await Promise.all(running.map(({ ended }) => ended)))
        expect(outcome).toMatchObject({ code: 0 });
      running = [];
    } else if (language === "sh") {
      const lines = text.trim().split("\n");
      running.push(...lines.filter((line) => STAYS_RUNNING.test(line)).map(start));
      for (const program of running) await printed(program, /is ready/);
      const expected = blocks[index + 1]?.language === "text" ? blocks[index + 1].text.trimEnd() : "";
      const check = async () => {
        lastOutput = await outputOf(lines.filter((line) => !STAYS_RUNNING.test(line)));
        expect(lastOutput).toBe(expected);
      };
      // Spans and counts come just after the response. A request that changes something is made only once.
      await (/\/metrics/.test(text) || text.includes(`:${collector}`) ? eventually(check) : check());
    } else if (language !== "text") await file(/^(?:\/\/|#) (\S+)/.exec(text)[1], text);
  }
  expect(lastOutput).toMatch(/gateway: POST.*orders: process.*prices: process.*stock: process.*\nTraces: 1$/s);

  // What the guide says only in words.
  const order = async (count) => {
    const headers = { "content-type": "application/json" };
    const body = JSON.stringify({ item: "tea", count });
    const response = await fetch(`http://127.0.0.1:${gateway}/orders`, { method: "POST", headers, body });
    return [response.status, await response.json()];
  };
  expect(await order(2)).toEqual([409, { error: "TOO_FEW", data: { left: 1 } }]);
  expect(await order(0)).toMatchObject([422, { issues: [{ path: ["count"] }] }]);
  const orders = running.find(({ line }) => line.includes("orders.conf"));
  expect(jsonLines(orders.output.stderr).filter(({ message }) => message === "Sold")).toMatchObject([
    { item: "tea", correlationId: expect.any(String), traceId: expect.stringMatching(/^[\da-f]{32}$/) },
  ]);
});
