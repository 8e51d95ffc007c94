// Runs or watches one test file, with the settings of its package's `test` script.
import { spawnSync } from "node:child_process";
import { existsSync, watch } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { execute, publishedPackages, readManifest, root, setUp } from "./workspace.js";

/** An editor saves in several steps, so a run waits this long after the last of them. */
const SETTLE_MS = 200;

const [path = "", ...words] = process.argv.slice(2);
const file = resolve(process.env.INIT_CWD ?? process.cwd(), path);
const folder = relative(root, file).split(sep).slice(0, 2).join("/");
const cwd = join(root, folder);
const manifest = folder !== "" && existsSync(join(cwd, "package.json")) ? readManifest(folder) : undefined;
if (!existsSync(file) || !manifest?.devDependencies?.vitest) {
  console.error("Name a test file first, as in: npm run test:file -- packages/messageid/test/order.test.ts --watch");
  process.exit(2);
}

const flags = words.filter((word) => word !== "--watch");
const settings = (manifest.scripts.test ?? "").split(" ").slice(2);
const vitest = (/** @type {string} */ mode) => [
  join(cwd, "node_modules/vitest/vitest.mjs"),
  mode,
  ...settings,
  file,
  ...flags,
];

if (flags.length === words.length) {
  setUp(manifest.name);
  execute(process.execPath, vitest("run"), { cwd });
} else if (folder !== "tooling/behaviour") {
  setUp(manifest.name);
  execute(process.execPath, vitest("watch"), { cwd });
} else {
  // The behaviour suite loads built packages, which vitest's own watcher would not build again.
  const run = () => {
    spawnSync(process.execPath, [process.argv[1] ?? "", file, ...flags], { stdio: "inherit" });
    console.log("Waiting for a change to the source or the tests. Ctrl-C ends.");
  };
  const sources = publishedPackages().map((each) => join(root, each.path, "src"));
  const timer = setTimeout(run, SETTLE_MS);
  for (const watched of [...sources, ...["test", "interop", "harness"].map((name) => join(cwd, name))]) {
    // The build writes to src/generated, which must not start another build.
    watch(watched, { recursive: true }, (_, name) => name?.startsWith("generated") || timer.refresh());
  }
}
