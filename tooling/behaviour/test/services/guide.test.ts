import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile, symlink } from "node:fs/promises";
import { delimiter, dirname, join } from "node:path";
import { blocksOf, outputPattern } from "@pulsekit/checks";
import { freePorts } from "@pulsekit/testbed";
import { expect } from "vitest";
import { eventually } from "#harness";
import { clusterLine, jsonLines, MAIN, test } from "../cli/run-cli.ts";
import { inRepository, printed } from "./end-to-end.ts";

const GUIDE = "docs/guides/services.md";
const MODULES = inRepository("tooling/behaviour/node_modules");

/** The guide's blocks after its installation, on ports and namespaces of the test's own, and with more patience. */
async function readGuide(version) {
  const gateway = await freePorts(3);
  const [health, collector] = [gateway + 1, gateway + 2];
  const own = { 8000: gateway, 9000: health, 4318: collector, 10000: 90_000, ":v1": `:${version}` };
  const page = await readFile(inRepository(GUIDE), "utf8");
  const steps = page.slice(page.indexOf("\n## 1.")).replace(/\b(8000|9000|4318|10000)\b|:v1/g, (found) => own[found]);
  const text = steps.replace("OrdersV1", `Orders${version[0].toUpperCase()}${version.slice(1)}`);
  const blocks = blocksOf({ path: GUIDE, text });
  return { blocks, collector };
}

const linesLike = (shown) => new RegExp(`^${outputPattern(shown.trimEnd())}$`, "m");

test("the guide's files and commands end in one trace through three services", async ({
  broker,
  file,
  own,
  uniqueName,
}) => {
  const { blocks, collector } = await readGuide(`v${uniqueName().replace(/[^a-z0-9]/g, "")}`);
  const cwd = dirname(await file("package.json", '{ "type": "module" }'));
  await symlink(MODULES, join(cwd, "node_modules"));
  const PATH = join(MODULES, ".bin") + delimiter + process.env.PATH;
  const env = { ...process.env, PATH, PULSAR_URL: broker.url, no_proxy: "*" };

  function start(line, prefix = "") {
    const command = line.replace("npx pulsekit", `node "${MAIN}"`).replace("npx ", "");
    const child = spawn("sh", ["-c", prefix + command], { cwd, env });
    own({ close: () => child.kill("SIGKILL") });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"])
      child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
    return { line, child, output, ended: once(child, "close").then(([code]) => ({ line, code, ...output })) };
  }
  async function runAndCompare(line, expected) {
    const outcome = await start(line).ended;
    const stderr = line.includes("pulsekit request") ? clusterLine(broker.url) : "";
    expect(outcome).toMatchObject({ code: 0, stderr });
    const stdout = outcome.stdout.trimEnd();
    expect(stdout, `the output of ${line}`).toBe(linesLike(expected).exec(stdout)?.[0] ?? expected);
    return stdout;
  }

  const running: ReturnType<typeof start>[] = [];
  let traces;
  for (const [index, { kind, code: text, file: name }] of blocks.entries()) {
    const expected = blocks[index + 1]?.kind === "output" ? blocks[index + 1].code : "";
    if (kind === "interrupt") {
      const program = running.pop();
      program.child.kill("SIGINT");
      expect(await program.ended).toMatchObject({ code: 0 });
    } else if (kind === "start") {
      // With `exec`, a signal reaches the program and not its shell.
      running.push(start(text.trim(), "exec env "));
      await printed(running.at(-1), expected ? linesLike(expected) : /is ready/);
    } else if (kind === "run") {
      const check = () => runAndCompare(text.trim(), expected);
      // Spans and counts come just after the response. A request that changes something is made only once.
      if (text.includes(`:${collector}`)) traces = await eventually(check);
      else await (text.includes("/metrics") ? eventually(check) : check());
    } else if (kind === "file") await file(name, text);
  }
  expect(traces).toMatch(/gateway: POST.*orders: process.*prices: process.*stock: process.*\nTraces: 1$/s);

  // What the guide says only in words.
  const orders = running.find(({ line }) => line.includes("orders.conf"));
  expect(jsonLines(orders.output.stderr).filter(({ message }) => message === "Sold")).toMatchObject([
    { item: "tea", correlationId: expect.any(String), traceId: expect.stringMatching(/^[\da-f]{32}$/) },
  ]);
});
