import { existsSync } from "node:fs";
import { mkdir, rm, stat, utimes, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const HEARTBEAT_MS = 2000;
const ABANDONED_AFTER_MS = 60_000;

/**
 * A folder in the user's cache, outside the checkout, that `fill` fills once. Other processes that want it meanwhile
 * wait. `fill` may find the remains of an attempt that failed.
 */
export async function cached(name: string, fill: (directory: string) => Promise<void>): Promise<string> {
  const directory = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "pulsekit", name);
  const done = join(directory, "done");
  if (existsSync(done)) return directory;
  await mkdir(directory, { recursive: true });
  await withLock(`${directory}.lock`, async () => {
    if (existsSync(done)) return;
    await fill(directory);
    await writeFile(done, "");
  });
  return directory;
}

async function tryLock(lock: string): Promise<boolean> {
  try {
    // Not recursive: that form looks again at a folder that exists, and fails if its holder has just removed it.
    await mkdir(lock);
    return true;
  } catch (error) {
    if (error instanceof Error && "code" in error && error.code === "EEXIST") return false;
    throw error;
  }
}

async function withLock(lock: string, work: () => Promise<void>): Promise<void> {
  while (!(await tryLock(lock))) {
    const held = await stat(lock).catch(() => undefined);
    if (held && Date.now() - held.mtimeMs > ABANDONED_AFTER_MS) await rm(lock, { recursive: true, force: true });
    else await sleep(200);
  }
  const heartbeat = setInterval(() => void utimes(lock, new Date(), new Date()).catch(() => {}), HEARTBEAT_MS);
  try {
    await work();
  } finally {
    clearInterval(heartbeat);
    await rm(lock, { recursive: true, force: true });
  }
}
