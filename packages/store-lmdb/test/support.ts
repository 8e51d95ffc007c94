import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { lmdbStore } from "../src/index.ts";

const BUILT = new URL("../dist/index.js", import.meta.url).href;

export function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), "pulsekit-store-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function openStore(folder = newFolder()) {
  const store = await lmdbStore(folder).open();
  onTestFinished(() => store.close().catch(() => {}));
  return store;
}

export const put = (key, value, section = "rows") => ({ section, key: Buffer.from(key), value: Buffer.from(value) });

export const textOf = (entries) => Array.from(entries, ([key, value]) => `${key}=${value}`);

/** Runs a program that has `lmdbStore`, `put` and `folder` in a process of its own, with files of at most `maxKiB`. */
export function start(folder, program, { maxKiB } = {}) {
  const script = `import { lmdbStore } from ${JSON.stringify(BUILT)};
    const folder = process.argv[1];
    const put = ${put};
    ${program}`;
  const node = [process.execPath, "--input-type=module", "--eval", script, folder];
  // The shell counts in blocks of 512 bytes.
  const [command, ...args] =
    maxKiB === undefined ? node : ["sh", "-c", `ulimit -f ${2 * maxKiB}; exec "$@"`, "sh", ...node];
  const child = spawn(command, args);
  onTestFinished(() => void child.kill("SIGKILL"));
  const lines = [];
  const output = createInterface(child.stdout).on("line", (line) => lines.push(line));
  let stderr = "";
  child.stderr.on("data", (data) => (stderr += data));
  const ended = once(child, "close").then(([code, signal]) => ({ exit: signal ?? code, lines, stderr }));
  const printed = async (count = 1) => {
    while (lines.length < count) {
      const early = await Promise.race([once(output, "line").then(() => undefined), ended]);
      if (early && lines.length < count) throw new Error(`It ended with ${early.exit}: ${early.stderr}`);
    }
    return lines[count - 1];
  };
  return { child, ended, printed };
}
