import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { cached, connectOrStartPulsar, freePorts, isListening, run, spawnTethered, startPulsar } from "../src/index.ts";

afterEach(() => vi.unstubAllEnvs());

function emptyCache() {
  const directory = mkdtempSync(join(tmpdir(), "pulsekit-cache-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  vi.stubEnv("XDG_CACHE_HOME", directory);
  return directory;
}

test("a tethered server dies with an owner that is killed outright", async () => {
  const port = await freePorts(1);
  const server = `require("net").createServer().listen(${port}, "127.0.0.1", () => console.log("up"))`;
  const owner = spawnTethered([
    process.execPath,
    "--input-type=module",
    "-e",
    `import { spawnTethered } from "${new URL("../dist/index.js", import.meta.url).href}";
     spawnTethered([process.execPath, "-e", ${JSON.stringify(server)}], { output: 1 });`,
  ]);
  await once(owner.stdout!, "data");
  expect(await isListening(port)).toBe(true);
  owner.kill("SIGKILL");
  await expect.poll(() => isListening(port), { timeout: 10_000 }).toBe(false);
});

test("run passes input and output, and reports a failure", async () => {
  expect(await run(["cat"], { input: "é $HOME" })).toBe("é $HOME");
  await expect(run(["sh", "-c", "echo why >&2; exit 3"])).rejects.toThrow(/ended with 3:\nwhy/);
  await expect(run(["sleep", "60"], { signal: AbortSignal.timeout(20) })).rejects.toThrow("SIGKILL");
});

test("a cache folder is filled once, and again only after a failure", async () => {
  emptyCache();
  await expect(cached("thing", () => Promise.reject(new Error("offline")))).rejects.toThrow("offline");
  const fill = vi.fn(async () => {});
  await Promise.all(Array.from({ length: 8 }, () => cached("thing", fill)));
  expect(fill).toHaveBeenCalledOnce();
});

test("says what to install", async () => {
  vi.stubEnv("PATH", emptyCache());
  vi.stubEnv("JAVA_HOME", "");
  const { findJdk } = await import("../src/jdk.ts");
  // The machine's own JDKs are found without the PATH too, so this asks for one that none of them is.
  await expect(findJdk(999)).rejects.toThrow("Found no JDK 999 or later, and could not fetch one. Install it");
  await expect(startPulsar()).rejects.toThrow(/"mvn" was not found. Install Maven/);
});

test("a cluster named by the environment must be named in full, and must answer", async () => {
  vi.stubEnv("PULSAR_URL", "pulsar://127.0.0.1:6650");
  vi.stubEnv("PULSAR_ADMIN_URL", "");
  await expect(connectOrStartPulsar()).rejects.toThrow("Set both");
  vi.stubEnv("PULSAR_ADMIN_URL", `http://127.0.0.1:${await freePorts(1)}`);
  await expect(connectOrStartPulsar()).rejects.toThrow("No Pulsar answers");
});
