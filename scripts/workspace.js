// Installing and building with nothing but Node and npm. The pinned pnpm comes through `npm exec`.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** @import { SpawnSyncOptions } from "node:child_process" */

export const root = fileURLToPath(new URL("..", import.meta.url));

/** @type {SpawnSyncOptions} Output shows only after a failure, and then on stderr. */
export const QUIET = { stdio: ["ignore", "pipe", "pipe"], maxBuffer: 1 << 28 };

/** @param {string} path */
export function readManifest(path) {
  return JSON.parse(readFileSync(join(root, path, "package.json"), "utf8"));
}

export function publishedPackages() {
  return ["packages", "apps"]
    .flatMap((group) => readdirSync(join(root, group)).map((name) => `${group}/${name}`))
    .filter((path) => existsSync(join(root, path, "package.json")))
    .map((path) => ({ path, manifest: readManifest(path) }))
    .filter(({ manifest }) => !manifest.private);
}

/**
 * Runs a program, and exits as it did if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {SpawnSyncOptions} [options]
 */
export function execute(program, args, options) {
  const env = { ...process.env, TURBO_TELEMETRY_DISABLED: "1", TURBO_NO_UPDATE_NOTIFIER: "1" };
  const { status, error, stdout, stderr } = spawnSync(program, args, { cwd: root, stdio: "inherit", env, ...options });
  if (status === 0) return;
  process.stderr.write(`${stdout?.toString() ?? ""}${stderr?.toString() ?? ""}${error ? `${error.message}\n` : ""}`);
  process.exit(status ?? 1);
}

/**
 * @param {string[]} args
 * @param {SpawnSyncOptions} [options]
 */
export function pnpm(args, options) {
  // The flags of the npm that runs us reach pnpm through the environment. `npm start -s` would hide its errors.
  const flags = ["--yes", "--prefer-offline", "--global=false", "--loglevel=warn"];
  const exec = ["exec", ...flags, "--", readManifest(".").packageManager, ...args];
  // Through Node where we can, as `npm` is a batch file on Windows.
  const npm = process.env.npm_execpath;
  if (npm?.endsWith("npm-cli.js")) execute(process.execPath, [npm, ...exec], options);
  else execute("npm", exec, options);
}

/**
 * Installs and builds the named packages and what they need, or everything.
 * @param {string[]} names
 */
export function setUp(...names) {
  const selection = names.map((name) => `--filter=${name}...`);
  const withRoot = names.length > 0 ? [...selection, "--filter=pulsekit"] : [];
  const flags = ["--frozen-lockfile", "--prefer-offline", "--prod=false", "--config.confirmModulesPurge=false"];
  if (!existsSync(join(root, "node_modules"))) console.error("Installing and building, which takes about a minute...");
  pnpm(["install", ...flags, ...withRoot], QUIET);
  pnpm(["exec", "turbo", "run", "build", ...selection], QUIET);
}
