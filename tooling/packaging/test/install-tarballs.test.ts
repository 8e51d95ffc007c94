import { launchBrowser, startDemoConsole } from "@pulsekit/browser";
import { installProgram } from "@pulsekit/testbed";
import { beforeAll, expect, test } from "vitest";
import { install, libraries, nameOf, published, ROUND_TRIP_PASSED, tarballOf } from "./project.ts";
import { expectTestsToPassInJest, expectTestsToPassInVitest } from "./test-runners.ts";
import { expectDemoToRun, expectJestToPass, expectToLoad, expectTypesToResolve } from "./usage.ts";

const names = libraries.map(nameOf);
let project: Awaited<ReturnType<typeof install>>;

beforeAll(async () => {
  project = await install(...published.map(tarballOf));
});

test("the demo runs", () => expectDemoToRun(project));

test("in the demo's console, one finds dead letters, replays them, and sees their lag fall to zero", async ({
  onTestFinished,
}) => {
  const demo = await startDemoConsole([`${project.path}/node_modules/.bin/pulsekit`]);
  onTestFinished(() => demo.close());
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(demo.url);
  await page
    .getByRole("row", { name: /~49.*letters waiting/ })
    .getByRole("link")
    .click();
  await page.getByRole("link", { name: "no exchange rate for NOK" }).waitFor();
  await page.getByRole("button", { name: "Replay all 49…" }).click();
  await page.getByRole("button", { name: "Replay", exact: true }).click();
  await page.getByText("Replayed 49 of 49.").waitFor();
  await page.getByRole("button", { name: "Close" }).click();
  await page.locator("dt:text-is('Worst lag') + dd:text-is('0')").waitFor();
  expect(await page.getByRole("alert").count()).toBe(0);
});

test("every library works in untransformed Jest", () => expectJestToPass(project, names));

test("the testing guide and fake timers work in Vitest", () => expectTestsToPassInVitest(project));

test("the testing guide and fake timers work in Jest", () => expectTestsToPassInJest(project));

test("the types resolve", () => expectTypesToResolve(project, names));

// docs/install.md names this version.
test("the types compile on TypeScript 5.4", async () => {
  const { path } = await install("typescript@5.4.2");
  await expectTypesToResolve(project, names, [process.execPath, `${path}/node_modules/typescript/bin/tsc`]);
});

// docs/install.md names these versions.
test.for(["20.19.3", "22.22.3", "24.16.0"])("on Node %s every library loads, and messages flow", async (version) => {
  const node = await installProgram("node", "nodejs", version);
  expect(await project.run(node, "--version")).toBe(`v${version}\n`);
  await expectToLoad(project, names, [node]);
  expect(await project.run(node, "by-import.mjs")).toBe(ROUND_TRIP_PASSED);
  expect(await project.run(node, "by-require.cjs")).toBe(ROUND_TRIP_PASSED);
});

test("messages flow on Bun", async () => {
  // From npm, as conda-forge has only an older release.
  const { path } = await install("--ignore-scripts", "@oven/bun-linux-x64@1.5.0");
  const bun = `${path}/node_modules/@oven/bun-linux-x64/bin/bun`;
  expect(await project.run(bun, "--no-install", "by-import.mjs")).toBe(ROUND_TRIP_PASSED);
});

test("messages flow on Deno", async () => {
  const deno = await installProgram("deno", "deno", "2.8.0");
  const output = await project.run("env", "DENO_NO_UPDATE_CHECK=1", deno, "run", "--allow-all", "by-import.mjs");
  expect(output).toBe(ROUND_TRIP_PASSED);
});
