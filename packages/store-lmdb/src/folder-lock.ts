import { createHash, randomBytes, randomInt } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, readdir, realpath, rm, symlink } from "node:fs/promises";
import { connect, createServer, type Server } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PulsekitError } from "@pulsekit/contracts";
import { noop, sleep, systemClock } from "@pulsekit/support";
import { hasCode } from "./errors.ts";

const SOCKET_NAME = /^lock-[0-9a-f]{16}$/;
/** A socket's whole path has at most 103 bytes on macOS, and 107 on Linux. */
const MAX_FOLDER_BYTES = 80;
const ATTEMPTS = 5;
const MAX_PAUSE_MS = 50;

type Unlock = () => Promise<void>;

/**
 * Locks the folder, so that only one store has it open. LMDB lets any number of processes write, and Node has no
 * `flock`. So the lock's holder listens on a Unix socket in the folder. The kernel closes that socket however the
 * process ends. Other containers that mount the folder can reach the socket too, whatever their process ids are.
 */
export async function lockFolder(folder: string): Promise<Unlock> {
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    // Two processes that start together can see each other and both back off, so retry after a random pause.
    if (attempt > 1) await sleep(systemClock, randomInt(MAX_PAUSE_MS));
    const unlock = await (process.platform === "win32"
      ? tryPipe(folder)
      : withShortPath(folder, (short) => trySocket(folder, short)));
    if (unlock) return unlock;
  }
  throw new PulsekitError(
    "STORE_LOCKED",
    `The store in ${folder} is already open, in this process or another. Close it there, or give each table and each process its own folder`,
    { retriable: true },
  );
}

/** Each process listens before it looks for other sockets. So of any two processes, at least one sees the other. */
async function trySocket(folder: string, short: string): Promise<Unlock | undefined> {
  const own = `lock-${randomBytes(8).toString("hex")}`;
  const server = await listen(join(short, own));
  const unlock = async (): Promise<void> => {
    await close(server);
    // A leftover socket file is harmless: the next process that opens the store removes it.
    await rm(join(folder, own), { force: true }).catch(noop);
  };
  let isHeld = false;
  try {
    for (const name of await readdir(folder)) {
      if (name === own || !SOCKET_NAME.test(name)) continue;
      if (await isListening(join(short, name))) return undefined;
      await rm(join(folder, name), { force: true });
    }
    // Between our bind and our listen, another process may have mistaken our socket for a stale one and removed it.
    isHeld = existsSync(join(folder, own));
    return isHeld ? unlock : undefined;
  } finally {
    if (!isHeld) await unlock();
  }
}

/** Windows has no sockets in folders, but the name of a pipe can be taken only once. */
async function tryPipe(folder: string): Promise<Unlock | undefined> {
  const name = createHash("sha256")
    .update((await realpath(folder)).toLowerCase())
    .digest("hex");
  try {
    const server = await listen(`\\\\.\\pipe\\pulsekit-store-${name}`);
    return () => close(server);
  } catch (error) {
    if (hasCode(error, "EADDRINUSE")) return undefined;
    throw error;
  }
}

async function listen(path: string): Promise<Server> {
  const server = createServer((socket) => socket.destroy()).unref();
  // Without `exclusive`, the primary of a `node:cluster` would hold the socket for its worker.
  await once(server.listen({ path, exclusive: true }), "listening");
  return server.on("error", noop);
}

function close(server: Server): Promise<void> {
  return new Promise((resolve) => server.close(() => resolve()));
}

async function isListening(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    await once(socket, "connect");
    return true;
  } catch (error) {
    // Both errors mean that there is a holder. A suspended holder's listen backlog eventually fills up (EAGAIN), and a
    // holder that is closing resets the connection.
    if (hasCode(error, "EAGAIN") || hasCode(error, "ECONNRESET")) return true;
    if (hasCode(error, "ECONNREFUSED") || hasCode(error, "ENOENT") || hasCode(error, "ENOTSOCK")) return false;
    throw error;
  } finally {
    socket.destroy();
  }
}

async function withShortPath<T>(folder: string, use: (short: string) => Promise<T>): Promise<T> {
  if (Buffer.byteLength(folder) <= MAX_FOLDER_BYTES) return use(folder);
  const temporary = await mkdtemp(join(tmpdir(), "pulsekit-"));
  try {
    const short = join(temporary, "s");
    if (Buffer.byteLength(short) > MAX_FOLDER_BYTES)
      throw new Error(`its path, or that of the temporary folder, must be shorter for the lock's socket`);
    await symlink(folder, short);
    return await use(short);
  } finally {
    await rm(temporary, { recursive: true, force: true });
  }
}
