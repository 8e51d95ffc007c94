import { execFileSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { readCounts, traceToSource } from "../src/built-code.ts";
import { LineCoverage } from "../src/line-coverage.ts";

const MODULES = fileURLToPath(new URL("../node_modules", import.meta.url));
const FILES = {
  "package.json": '{ "type": "module", "exports": { ".": { "import": "./dist/index.js" } } }',
  "tsconfig.json": '{ "extends": "@pulsekit/config/tsconfig.json" }',
  "src/index.ts": `export { sign } from "./sign.ts";
    export const later = (): Promise<unknown> => {
      return import("./later.ts");
    };`,
  "src/later.ts": 'console.log("never loaded");\nexport {};',
  "src/sign.ts": `// The compiler drops the type, so the built lines are not these.
    type Sign =
      | "zero" | "plus" | "minus";
    export function sign(value: number): Sign {
      if (value === 0) {
        return "zero";
      }
      if (value > 0) {
        return "plus";
      }
      return "minus";
    }`,
};

test.for([[[]], [["--bundle"]]])(
  "what two processes ran of a build with %j is traced to source lines",
  async ([flags]) => {
    const cwd = realpathSync(mkdtempSync(join(tmpdir(), "pulsekit-coverage-")));
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    mkdirSync(join(cwd, "src"));
    symlinkSync(MODULES, join(cwd, "node_modules"));
    for (const [file, text] of Object.entries(FILES)) writeFileSync(join(cwd, file), text);
    execFileSync(process.execPath, [join(MODULES, "@pulsekit/config/build.js"), ...flags], { cwd });
    const env = { NODE_V8_COVERAGE: join(cwd, "counts") };
    for (const value of [0, -1])
      execFileSync(process.execPath, ["-e", `import("./dist/index.js").then(({ sign }) => sign(${value}))`], {
        cwd,
        env,
      });

    const coverage = new LineCoverage();
    for await (const statements of traceToSource(cwd, readCounts(env.NODE_V8_COVERAGE))) coverage.add(statements);
    const files = Object.fromEntries(
      coverage.filesOf(cwd).map(([file, lines]) => [basename(file), Object.fromEntries(lines)]),
    );
    expect(files).toEqual({
      "index.ts": { 2: true, 3: false },
      "later.ts": { 1: false },
      "sign.ts": { 5: true, 6: true, 8: true, 9: false, 11: true },
    });
    expect(coverage.tally(cwd)).toEqual({ lines: 8, covered: 5 });

    // Users get dist/ without the source, so nothing there may point to a map.
    for (const file of readdirSync(join(cwd, "dist"))) {
      expect(file).not.toMatch(/\.map$/);
      expect(readFileSync(join(cwd, "dist", file), "utf8")).not.toContain("sourceMappingURL");
    }
  },
);

test("a line counts as run if any report says so", () => {
  const report = (...s: number[]) => ({
    "/a/src/a.ts": {
      statementMap: Object.fromEntries(s.map((_, index) => [index, { start: { line: index + 1 } }])),
      s: Object.fromEntries(s.entries()),
    },
  });
  const coverage = new LineCoverage();
  coverage.add(report(1, 0, 0));
  coverage.add(report(0, 2, 0));
  expect(coverage.tally("/a")).toEqual({ lines: 3, covered: 2 });
});
