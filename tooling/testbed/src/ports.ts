import { randomInt } from "node:crypto";
import { connect, createServer } from "node:net";

export const LOOPBACK = "127.0.0.1";

function isFree(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const server = createServer().once("error", () => resolve(false));
    server.listen(port, LOOPBACK, () => server.close(() => resolve(true)));
  });
}

async function firstTaken(first: number, count: number): Promise<number | undefined> {
  for (let port = first; port < first + count; port++) {
    if (!(await isFree(port))) return port;
  }
  return undefined;
}

/** The first of `count` consecutive free loopback ports: `wanted` if it is given, else any. */
export async function freePorts(count: number, wanted?: number): Promise<number> {
  if (wanted !== undefined) {
    const taken = await firstTaken(wanted, count);
    if (taken !== undefined)
      throw new Error(`Port ${taken} is taken. Stop what listens there, or choose another port.`);
    return wanted;
  }
  // Below the range that the kernel hands out, so no outgoing connection takes the port while a server starts.
  for (let attempt = 0; attempt < 100; attempt++) {
    const first = randomInt(17_000, 32_000);
    if ((await firstTaken(first, count)) === undefined) return first;
  }
  throw new Error(`Found no ${count} free ports in a row on ${LOOPBACK}.`);
}

export function isListening(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(port, LOOPBACK, () => {
      socket.destroy();
      resolve(true);
    });
    socket.once("error", () => resolve(false));
  });
}
