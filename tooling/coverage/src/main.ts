// Runs what `npm test` runs, once. A package's own tests load its source, which vitest measures. The behaviour suite
// loads built packages and starts the built command, so V8 counts those and the build's source maps lead back.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { publishedMembers } from "@pulsekit/checks";
import { readCounts, traceToSource } from "./built-code.ts";
import { LineCoverage, type Statements, type Tally } from "./line-coverage.ts";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const packages = publishedMembers(root);
const counts = join(root, "coverage", "counts");
const MISSED = join("coverage", "missed.txt");

function test(args: readonly string[], variables: NodeJS.ProcessEnv = {}): void {
  // All is built by now. Without --only, turbo would take vitest's arguments for a reason to build again.
  const turbo = ["exec", "turbo", "run", "test", "--only", "--continue", "--log-order=grouped", ...args];
  const { status } = spawnSync("pnpm", turbo, { cwd: root, stdio: "inherit", env: { ...process.env, ...variables } });
  if (status !== 0) process.exitCode = 1;
}

for (const { directory } of [{ directory: root }, ...packages])
  rmSync(join(directory, "coverage"), { recursive: true, force: true });
mkdirSync(counts, { recursive: true });
const measure = ["enabled", "reportOnFailure", "reporter=json", "include=src/**/*.ts", "exclude=src/generated/**"];
test([...packages.map(({ path }) => `--filter=./${path}`), "--", ...measure.map((each) => `--coverage.${each}`)]);
test(
  packages.map(({ path }) => `--filter=!./${path}`),
  { BEHAVIOUR_COVERAGE: counts },
);

const [own, all] = [new LineCoverage(), new LineCoverage()];
const built = readCounts(counts);
rmSync(counts, { recursive: true });
if (built.result.length === 0) throw new Error("The behaviour suite left no counts, so its coverage is unknown.");
for (const { directory } of packages) {
  const report = join(directory, "coverage", "coverage-final.json");
  // A package with no tests of its own leaves no report.
  const measured: Statements = existsSync(report) ? JSON.parse(readFileSync(report, "utf8")) : {};
  for (const each of [own, all]) each.add(measured);
  for await (const statements of traceToSource(directory, built)) all.add(statements);
}

const row = (name: string, ...cells: string[]) => name.padEnd(28) + cells.map((cell) => cell.padStart(12)).join("");
const share = ({ covered }: Tally, { lines }: Tally) => `${((100 * covered) / lines).toFixed(1)}%`;
const figures = (name: string, ...directories: string[]) => {
  const whole = all.tally(...directories);
  return row(name, String(whole.lines), share(own.tally(...directories), whole), share(whole, whole));
};
console.log(`\n${row("Coverage of source", "Lines", "Own tests", "All tests")}`);
for (const { path, directory } of packages) console.log(figures(path, directory));
console.log(figures("total", ...packages.map(({ directory }) => directory)));

const missed = packages
  .flatMap(({ directory }) => all.filesOf(directory))
  .map(([file, lines]) => ({ file, numbers: [...lines].flatMap(([line, ran]) => (ran ? [] : line)) }))
  .filter(({ numbers }) => numbers.length > 0)
  .map(({ file, numbers }) => `${relative(root, file)}: ${numbers.sort((a, b) => a - b).join(" ")}\n`);
writeFileSync(join(root, MISSED), missed.join(""));
console.log(`${MISSED} lists the lines that no test ran.`);
