import { mkdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { blocksOf } from "@pulsekit/checks";
import { expect } from "vitest";
import { type folder, readPage, tool } from "./project.ts";

type Project = ReturnType<typeof folder>;

const GUIDE = "docs/guides/testing.md";
const guide = blocksOf({ path: GUIDE, text: readPage(GUIDE) });
const TEST_TIMEOUT_MS = 120_000;
const TESTS_OF_GUIDE = 6;
const TESTS_UNDER_FAKE_TIMERS = 4;
const PACKAGES = JSON.stringify(["admin", "broker", "client", "store-lmdb", "tableview"]);

/** Saves the guide's TypeScript files in a new folder, with `expect` and `test` imported from `runner`. */
function writeGuide(project: Project, directory: string, runner: string): void {
  mkdirSync(join(project.path, directory));
  project.write(`${directory}/package.json`, '{ "type": "module" }');
  for (const { file, code } of guide.filter(({ kind, language }) => kind === "file" && language === "ts"))
    project.write(`${directory}/${file}`, code.replace('from "vitest"', `from "${runner}"`));
}

/** Saves the guide's transform for Jest, and gives its configuration. The project has no esbuild, so it loads ours. */
function writeJestSetup(project: Project, directory: string): object {
  const esbuild = JSON.stringify(createRequire(import.meta.url).resolve("esbuild"));
  const [transform, config] = ["transform.cjs", "jest.config.json"].map(
    (name) => guide.find(({ file }) => file === name).code,
  );
  project.write(`${directory}/transform.cjs`, transform.replace('"esbuild"', esbuild));
  return { ...JSON.parse(config), rootDir: join(project.path, directory) };
}

/** With `loadFirst` our packages load before the fake timers are installed, and otherwise after. */
function fakeTimersFile(head: string, timers: string, load: string, loadFirst: boolean): string {
  return `${head}
    const load = (name) => ${load}("@pulsekit/" + name);
    ${loadFirst ? `beforeAll(() => Promise.all(${PACKAGES}.map(load)), ${TEST_TIMEOUT_MS});` : ""}
    require("./under-fake-timers.cjs")({ test, expect, timers: ${timers}, load });`;
}

async function expectToPass(project: Project, fakeTimerFiles: number, ...command: Parameters<Project["run"]>) {
  await project.run(...command, "--outputFile=report.json", `--testTimeout=${TEST_TIMEOUT_MS}`);
  const numPassedTests = TESTS_OF_GUIDE + fakeTimerFiles * TESTS_UNDER_FAKE_TIMERS;
  const report = JSON.parse(readFileSync(join(project.path, "report.json"), "utf8"));
  expect(report).toMatchObject({ numPassedTests, numFailedTests: 0 });
}

/** The tests of docs/guides/testing.md pass in Vitest, and so do those under fake timers, on both builds. */
export async function expectTestsToPassInVitest(project: Project) {
  const head = `import { createRequire } from "node:module";
    import { beforeAll, expect, test, vi } from "vitest";
    const require = createRequire(import.meta.url);`;
  // Where `require` can load ES modules, the package's name would give those.
  const commonJs = '((name) => require("./node_modules/" + name + "/dist/cjs/index.js"))';
  writeGuide(project, "guide-in-vitest", "vitest");
  project.write("esm.vitest.test.mjs", fakeTimersFile(head, "vi", "import", true));
  project.write("cjs.vitest.test.mjs", fakeTimersFile(head, "vi", commonJs, true));
  project.write("cjs-late.vitest.test.mjs", fakeTimersFile(head, "vi", commonJs, false));
  const options = ["--reporter=json", "--maxWorkers=1", `--hookTimeout=${TEST_TIMEOUT_MS}`];
  await expectToPass(project, 3, ...tool("vitest/vitest.mjs"), "run", "guide-in-vitest/", ".vitest.test", ...options);
}

/** The same in Jest, where the guide's tests run with `fakeTimers.enableGlobally` too. */
export async function expectTestsToPassInJest(project: Project) {
  writeGuide(project, "guide-in-jest", "@jest/globals");
  project.write("fake.global-jest.cjs", fakeTimersFile("", "jest", "require", true));
  project.write("fake.plain-jest.cjs", fakeTimersFile("", "jest", "require", true));
  const common = { transform: {}, cache: false };
  const projects = [
    { ...common, testMatch: ["<rootDir>/*.plain-jest.cjs"] },
    { ...common, testMatch: ["<rootDir>/*.global-jest.cjs"], fakeTimers: { enableGlobally: true } },
    { ...common, ...writeJestSetup(project, "guide-in-jest"), fakeTimers: { enableGlobally: true } },
  ];
  await expectToPass(project, 2, ...tool("jest/bin/jest.js"), "--config", JSON.stringify({ projects }), "--json", "-i");
}
