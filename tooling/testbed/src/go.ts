// The official Go client and its admin library, at the release that ../go/go.mod names.
import { createHash } from "node:crypto";
import { copyFile, readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { cached } from "./cache.ts";
import { installProgram } from "./conda.ts";
import { type Command, run } from "./process.ts";

const MODULE = fileURLToPath(new URL("../go", import.meta.url));
const OLDEST_MINOR_VERSION = 24;
const CONDA_VERSION = "1.26.3";

/** A test's program runs for seconds, so the time to compile it matters more than its speed. */
const BUILD_FLAGS = [
  "-mod=readonly",
  "-buildvcs=false",
  "-trimpath",
  "-gcflags=all=-N -l -dwarf=false",
  "-ldflags=-s -w",
];
const ENVIRONMENT = { CGO_ENABLED: "0", GOTOOLCHAIN: "local", GOWORK: "off" };

/** The `go` on the PATH if it is new enough, or else one from conda-forge. */
async function findGo(): Promise<string> {
  const version = await run(["go", "env", "GOVERSION"], { env: ENVIRONMENT }).catch(() => "");
  const minor = Number(/^go1\.(\d+)/.exec(version)?.[1]);
  return minor >= OLDEST_MINOR_VERSION ? "go" : installProgram("go", "go-nocgo", CONDA_VERSION);
}

/**
 * The command that runs the `.go` files of a folder, which are package `main`, with the official client and admin. They
 * are compiled again only when those files change.
 */
export async function goProgram(folder: string | URL): Promise<Command> {
  const path = folder instanceof URL ? fileURLToPath(folder) : folder;
  const sources = (await readdir(path)).filter((name) => name.endsWith(".go")).sort();
  const files = [join(MODULE, "go.mod"), join(MODULE, "go.sum"), ...sources.map((name) => join(path, name))];
  const hash = createHash("sha256");
  for (const file of files) hash.update(basename(file)).update(await readFile(file));
  const directory = await cached(join("go", hash.digest("hex").slice(0, 16)), async (cwd) => {
    for (const file of files) await copyFile(file, join(cwd, basename(file)));
    await run([await findGo(), "build", ...BUILD_FLAGS, "-o", "program", "."], { cwd, env: ENVIRONMENT });
  });
  return [join(directory, "program")];
}

/** Downloads and compiles the client and all that it needs, after which a program builds in seconds. */
export async function installGoPeer(): Promise<void> {
  await goProgram(MODULE);
}
