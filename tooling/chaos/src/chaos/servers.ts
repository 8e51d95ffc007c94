import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { ServerControl } from "@pulsekit/testbed";
import { becomes } from "../waiting.ts";

const WATCH_MS = 500;
const RESTART_LIMIT_MS = 240_000;

interface Addresses {
  readonly url: string;
  readonly adminUrl: string;
}

/** The embedded broker has only URLs and no process to control, so it can be used only with network faults. */
export type Broker = Addresses | (Addresses & ServerControl);

export interface Deployment {
  readonly brokers: readonly Broker[];
  readonly bookie?: ServerControl | undefined;
  readonly zooKeeper?: ServerControl | undefined;
  /** Pulsar's own proxy. If there is one, every client connects through it. */
  readonly proxy?: (Addresses & ServerControl) | undefined;
}

/** A number is a broker's index. */
type Name = "bookie" | "zooKeeper" | "proxy" | number;

/** Pauses and kills the servers. Like an init system, it starts again any that shuts itself down. */
export class Servers {
  readonly brokers: readonly Broker[];
  /** How often a server has ended without being killed, or has failed to start. */
  shutdowns = 0;
  readonly #deployment: Deployment;
  readonly #all: ServerControl[];
  readonly #absent = new Map<object, "killed" | "starting">();
  readonly #log: (line: string) => void;
  readonly #watch: NodeJS.Timeout;
  #startedAt = performance.now();

  constructor(deployment: Deployment, log: (line: string) => void = () => {}) {
    const { brokers, bookie, zooKeeper, proxy } = deployment;
    this.brokers = brokers;
    this.#deployment = deployment;
    this.#all = [zooKeeper, bookie, ...brokers, proxy].filter((server) => server !== undefined && "kill" in server);
    this.#log = log;
    this.#watch = setInterval(() => this.#startThoseThatEnded(), WATCH_MS).unref();
  }

  isServing(server: Broker | ServerControl): boolean {
    return !("kill" in server) || (server.isRunning() && !this.#absent.has(server));
  }

  /** The time since a server last finished starting, or 0 while one is starting. */
  get steadyMs(): number {
    return [...this.#absent.values()].includes("starting") ? 0 : performance.now() - this.#startedAt;
  }

  /** Resolves when every server serves. */
  async whole(): Promise<void> {
    const missing = (): string[] => this.#all.filter((server) => !this.isServing(server)).map(nameOf);
    if (!(await becomes(() => missing().length === 0, RESTART_LIMIT_MS)))
      throw new Error(`${missing().join(", ")} did not come back in ${RESTART_LIMIT_MS} ms.`);
  }

  /** SIGKILL. The server stays dead until `revive`. */
  async kill(name: Name): Promise<void> {
    const server = this.#find(name);
    this.#absent.set(server, "killed");
    await server.kill();
  }

  /** Starts the killed servers, while the run goes on. */
  revive(): void {
    for (const server of this.#all) if (this.#absent.get(server) === "killed") this.#start(server);
  }

  /** Kills a server, starts it at once, and resolves when it serves. */
  async restart(name: Name): Promise<void> {
    await this.whole();
    await this.kill(name);
    this.revive();
    await this.whole();
  }

  async pause(name: Name, pauseMs: number): Promise<void> {
    const server = this.#find(name);
    await this.whole();
    server.pause();
    await sleep(pauseMs);
    server.resume();
  }

  /** Stops watching. The servers are left as they are. */
  close(): void {
    clearInterval(this.#watch);
  }

  #find(name: Name): ServerControl {
    const server = typeof name === "number" ? this.brokers[name] : this.#deployment[name];
    if (!server || !("kill" in server)) throw new Error(`This deployment has no process for the server "${name}".`);
    return server;
  }

  #startThoseThatEnded(): void {
    for (const server of this.#all) {
      if (server.isRunning() || this.#absent.has(server)) continue;
      this.shutdowns++;
      this.#log(`${nameOf(server)} has shut down, and is started again`);
      this.#start(server);
    }
  }

  #start(server: ServerControl): void {
    this.#absent.set(server, "starting");
    void server
      .start()
      .catch((error: unknown) => this.#log(String(error)))
      .finally(() => {
        this.#absent.delete(server);
        this.#startedAt = performance.now();
      });
  }
}

function nameOf({ logFile }: ServerControl): string {
  return basename(logFile, ".log");
}
