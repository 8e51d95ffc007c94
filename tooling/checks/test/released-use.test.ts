import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeCommandLine, releasedCommands } from "../src/released-commands.ts";
import { releasedPrograms } from "../src/released-programs.ts";
import { RELEASES } from "../src/releases.ts";
import { here, workspace } from "./workspace.ts";

test("a released program fails the check when it throws or prints something else", async () => {
  const folder = `${RELEASES}/1/programs`;
  const options = workspace({
    "packages/broker/package.json": { name: "@pulsekit/broker", type: "module", exports: "./dist/index.js" },
    "packages/broker/dist/index.js": 'export const startBroker = () => ({ url: "u", adminUrl: "a", close() {} });',
    [`${folder}/changed.mjs`]: 'console.log("a\\nc")',
    [`${folder}/changed.out`]: "a\nb\n",
    [`${folder}/longer.mjs`]: 'console.log("a\\nb")',
    [`${folder}/longer.out`]: "a\n",
    [`${folder}/same.mjs`]: "console.log(process.env.PULSAR_URL)",
    [`${folder}/same.out`]: "u\n",
    [`${folder}/throws.mjs`]: 'import { gone } from "@pulsekit/broker";',
    [`${folder}/varies.mjs`]: "console.log(Math.random())",
  });
  expect(await releasedPrograms(options)).toEqual([
    `${folder}/changed.mjs: line 2 of its output has changed.\n  was: b\n  now: c`,
    expect.stringContaining("longer.mjs: line 2 of its output has changed"),
    expect.stringMatching(/throws.mjs: the example failed.*gone/s),
  ]);
});

function commandLine(commands: string) {
  const options = workspace({
    "apps/cli/package.json": { type: "module" },
    "apps/cli/dist/program.js": `import { Command, Option } from "commander";
      export function createProgram() { const program = new Command(); ${commands}; return program; }`,
  });
  symlinkSync(here("../node_modules"), join(options.root, "node_modules"));
  return options;
}

async function afterChange(commands: string) {
  const released = commandLine(`
    program.command("demo");
    program.command("topics").command("list").argument("[namespace]").option("--force")
      .addOption(new Option("--url <url>").env("PULSAR_URL"))
      .addOption(new Option("--format <format>").choices(["table", "json"]).default("table"))`);
  const options = commandLine(commands);
  options.write(`${RELEASES}/1/commands.json`, await describeCommandLine(released.root));
  return releasedCommands(options);
}

test("a command line that offers less or demands more fails the check", async () => {
  const problems = await afterChange(`
    program.command("topics").command("list").argument("<namespace>").requiredOption("--url <url>")
      .addOption(new Option("--format <format>").choices(["json"]).default("json"))`);
  expect(problems).toEqual(
    [
      "demo is gone",
      "topics list no longer takes --force",
      "topics list no longer takes --url from PULSAR_URL",
      "topics list no longer takes --format table",
      'topics list no longer takes --format with the default "table"',
      "topics list now needs argument 1",
      "topics list now needs --url",
    ].map((loss) => `Since release 1, pulsekit ${loss}.`),
  );
});

test("new commands, flags and choices pass, and so does a renamed command with an alias", async () => {
  const problems = await afterChange(`
    program.command("tour").alias("demo");
    program.command("dump").argument("<topic>");
    program.command("topics").command("list").argument("[namespace]").argument("[pattern]")
      .option("-f, --force").option("--watch").option("--format <any>", "", "table")
      .addOption(new Option("--url <url>").env("PULSAR_URL"))`);
  expect(problems).toEqual([]);
});
