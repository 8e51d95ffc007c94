// The root's npm scripts. Each does its own set-up, so that any of them works first in a fresh clone.
import { execSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { readdirSync, rmSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { parseArgs } from "node:util";
import { SLOW_FILES, SLOW_PACKAGES } from "./slow-tests.js";
import { execute, pnpm, publishedPackages, QUIET, root, setUp } from "./workspace.js";

const [task = "", ...args] = process.argv.slice(2);
const userDirectory = process.env.INIT_CWD ?? process.cwd();

/**
 * @param {string} name The package that holds the file.
 * @param {string} file
 * @param {string[]} words
 */
function node(name, file, ...words) {
  setUp(name);
  // Ctrl-C reaches the program too, which decides when we end.
  process.on("SIGINT", () => {});
  execute(process.execPath, [join(root, file), ...words, ...args], { cwd: userDirectory });
}

/** @param {string[]} flags */
function turbo(...flags) {
  setUp();
  pnpm(["exec", "turbo", "run", task, "--continue", ...flags, ...args.filter((word) => word !== "--all")]);
}

function test() {
  if (args.includes("--coverage")) return delegate("coverage", "report");
  // Whoever names a package means all of its tests.
  if (args.some((word) => word === "--all" || word.startsWith("--filter"))) return turbo("--log-order=grouped");
  const patterns = Object.entries(SLOW_FILES).map(([name, files]) => [
    name,
    files.map((file) => `test/${file}.test.ts`),
  ]);
  process.env.PULSEKIT_LEFT_OUT = JSON.stringify(Object.fromEntries(patterns));
  // Some packages mostly wait for timers, so a third one keeps two cores busy.
  turbo("--log-order=grouped", "--only", "--concurrency=3", ...SLOW_PACKAGES.map((name) => `--filter=!${name}`));
  console.log("The slow tests were left out. To run them too: npm test -- --all");
}

/**
 * @param {string} folder A package in tooling/.
 * @param {string} script One of its scripts, by default that with the task's name.
 */
function delegate(folder, script = task) {
  setUp();
  pnpm(["--silent", "--dir", join("tooling", folder), "run", script, ...args]);
}

function pack() {
  const names = publishedPackages().map(({ manifest }) => manifest.name);
  setUp(...names);
  const destination = args[0] ? resolve(userDirectory, args[0]) : join(root, "tarballs");
  // Tarballs are installed together, so those of older versions must go.
  if (!args[0]) rmSync(destination, { recursive: true, force: true });
  pnpm([...names.map((name) => `--filter=${name}`), "pack", "--pack-destination", destination], QUIET);
  for (const file of readdirSync(destination)) console.log(relative(userDirectory, join(destination, file)));
}

/** A published version cannot be taken back, so the registry is never a default. */
function release() {
  const registry = args.shift() ?? "";
  if (!/^https?:\/\//.test(registry)) throw new Error("Name the registry to publish to: npm run release -- URL");
  // npm prefers a registry that is configured for the scope to any other.
  const scoped = execSync("npm config get @pulsekit:registry", { cwd: root, encoding: "utf8" }).trim();
  if (scoped !== "undefined" && new URL(scoped).href !== new URL(registry).href)
    throw new Error(
      "An .npmrc names another registry in @pulsekit:registry, and npm would publish there. Remove that line.",
    );
  process.env.RELEASE_REGISTRY = registry;
  delegate("packaging");
}

/** The test files, by package, that read `FUZZ_SEED` and `FUZZ_FACTOR`. */
const FUZZED = {
  messageid: ["stored-forms"],
  proto: ["fuzz", "compression"],
  bus: ["envelope"],
  microservlet: ["config"],
  schema: ["fuzz", "standard-round-trip"],
  ingest: ["fuzz"],
  broker: ["fuzz"],
};

function fuzz() {
  const options = /** @type {const} */ ({
    seed: { type: "string", default: String(randomInt(2 ** 31)) },
    factor: { type: "string", default: "20" },
  });
  const { seed, factor } = parseArgs({ args, options }).values;
  if (!/^\d+$/.test(seed) || !/^[1-9]\d{0,3}$/.test(factor))
    throw new Error("--seed takes a whole number, and --factor one from 1 to 9999.");
  setUp(...Object.keys(FUZZED).map((name) => `@pulsekit/${name}`));
  console.log(`To repeat this run: npm run fuzz -- --seed ${seed} --factor ${factor}`);
  Object.assign(process.env, { FUZZ_SEED: seed, FUZZ_FACTOR: factor });
  for (const [name, files] of Object.entries(FUZZED))
    pnpm(["--dir", join("packages", name), "exec", "vitest", "run", ...files.map((file) => `test/${file}.test.ts`)]);
}

/** @type {Record<string, () => void>} */
const tasks = {
  build: () => setUp(),
  start: () => node("@pulsekit/cli", "apps/cli/dist/main.js", "demo"),
  pulsar: () => node("@pulsekit/testbed", "tooling/testbed/dist/serve-pulsar.js"),
  screenshots: () => node("@pulsekit/browser", "tooling/browser/dist/screenshots.js"),
  chaos: () => node("@pulsekit/chaos", "tooling/chaos/dist/chaos/main.js"),
  soak: () => node("@pulsekit/chaos", "tooling/chaos/dist/soak/main.js"),
  test,
  "test:interop": () => turbo("--concurrency=1"),
  "test:on": () => delegate("behaviour"),
  "test:packaging": () => delegate("packaging"),
  bench: () => delegate("bench"),
  check: () => delegate("checks"),
  fix: () => delegate("checks"),
  freeze: () => delegate("checks"),
  changeset: () => delegate("packaging"),
  release,
  fuzz,
  pack,
};

if (!Object.hasOwn(tasks, task)) throw new Error(`The tasks are: ${Object.keys(tasks).join(", ")}.`);
tasks[task]?.();
