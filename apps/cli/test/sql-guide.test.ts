import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { startBroker } from "@pulsekit/broker";
import { expect, onTestFinished, test } from "vitest";

const MAIN = join(import.meta.dirname, "../dist/main.js");
const GUIDE = join(import.meta.dirname, "../../../docs/guides/sql.md");

// A block that names a file is saved, and an `sh run` block is run. A `text output` block must be exactly what the last
// command printed, which is stricter than the manual's runner: that checks neither the order of lines nor warnings.
test("the commands of the guide for analysts print what it says, and no warning", { timeout: 120_000 }, async () => {
  const broker = await startBroker();
  onTestFinished(() => broker.close());
  const cwd = await mkdtemp(join(tmpdir(), "sql-guide-"));
  onTestFinished(() => rm(cwd, { recursive: true }));
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("PULSAR_"));
  const env = { ...Object.fromEntries(inherited), PULSAR_URL: broker.url };

  let printed = "";
  expect.hasAssertions();
  for (const [, language, label, body] of (await readFile(GUIDE, "utf8")).matchAll(/^```(\w+) ?(\S*)\n(.*?)^```/gms)) {
    if (label.includes(".")) await writeFile(join(cwd, label), body);
    if (language === "text" && label === "output") expect(printed).toBe(body);
    if (language !== "sh" || label !== "run") continue;
    for (const line of body.trim().split("\n")) {
      const [command, ...args] = Array.from(line.matchAll(/"(.*?)"|\S+/g), ([word, quoted]) => quoted ?? word);
      expect(command).toBe("pulsekit");
      const { stdout, stderr } = await promisify(execFile)(process.execPath, [MAIN, ...args], { cwd, env });
      expect(stderr, line).not.toContain("warning:");
      printed = stdout;
    }
  }
});
