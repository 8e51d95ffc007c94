import { type ChildProcess, fork } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Random } from "../random.ts";
import type { Scene } from "./scene.ts";

/** The built program. Tests load this file as TypeScript, but a child process cannot load TypeScript. */
const PROGRAM = new URL("../../dist/chaos/stored-view-process.js", import.meta.url);
/** About as long as the process takes to start, so that kills hit every phase of starting. */
const MAX_BRIEF_LIFE_MS = 1500;
/** Error codes that must never occur. Retention keeps everything, so the view has no reason to rebuild its store. */
const NEVER_DUE = /^(STORE_|LOG_REPLACED|TOPIC_TRIMMED)/;

export type Request = "rows" | "close";

interface Answer {
  readonly kind: "rows";
  readonly rows: [key: string, value: Uint8Array][];
  /** Each key, with the index value under which it was found. That value is the row's length modulo 7. */
  readonly found: { key: string; size: number }[];
}

interface Problem {
  readonly kind: "failed" | "reported";
  readonly code: string | undefined;
  readonly message: string;
}

export type Notice = Answer | Problem;

/** A view of the table with a store, in a process that is killed or closed before each read, and started again. */
export class StoredView {
  kills = 0;
  /** The rows of the last read. */
  rows: ReadonlyMap<string, Buffer> = new Map();
  readonly #scene: Scene;
  readonly #random: Random;
  readonly #folder = mkdtempSync(join(tmpdir(), "pulsekit-chaos-store-"));
  #child: ChildProcess | undefined;

  constructor(scene: Scene) {
    this.#scene = scene;
    this.#random = new Random(scene.seed, "stored view");
  }

  /** Restarts the view and reads it into `rows`. If the view fails, returns its error. */
  async restartAndRead(): Promise<{ code: string; message: string } | undefined> {
    await this.#stop(this.#random.fraction() < 0.25 ? "close" : "kill");
    if (this.#random.fraction() < 0.5) {
      this.#start();
      await sleep(this.#random.between(0, MAX_BRIEF_LIFE_MS));
      await this.#stop("kill");
    }
    const child = this.#start();
    const notice = await new Promise<Notice>((resolve, reject) => {
      child.on("message", (each: Notice) => each.kind === "reported" || resolve(each));
      child.once("close", (code, signal) => reject(new Error(`The stored view ended with ${signal ?? code}`)));
      child.send("rows" satisfies Request);
    });
    if (notice.kind === "rows") {
      this.#take(notice);
      return undefined;
    }
    const { code, message } = notice;
    if (code === undefined) throw new Error(message);
    return { code, message };
  }

  async close(): Promise<void> {
    await this.#stop("kill");
    await rm(this.#folder, { recursive: true, force: true });
  }

  #take({ rows, found }: Answer): void {
    this.rows = new Map(rows.map(([key, value]) => [key, Buffer.from(value)]));
    const indexed = found.map(({ key, size }) => `${key} ${size}`).sort();
    const expected = rows.map(([key, value]) => `${key} ${value.length % 7}`).sort();
    if (indexed.join() !== expected.join())
      this.#scene.history.report("stored view", "the stored index differs from its rows");
  }

  #start(): ChildProcess {
    const { network, namespace, history, log } = this.#scene;
    const args = [network.url, `${namespace}/table`, this.#folder];
    this.#child = fork(PROGRAM, args, { execArgv: [], serialization: "advanced" })
      .on("error", (error) => log(`the stored view could not be reached: ${error.message}`))
      .on("message", (notice: Notice) => {
        if (notice.kind !== "rows" && NEVER_DUE.test(notice.code ?? ""))
          history.report("error", `the stored view said ${notice.code}: ${notice.message}`);
      });
    return this.#child;
  }

  async #stop(how: "close" | "kill"): Promise<void> {
    const child = this.#child;
    this.#child = undefined;
    if (!child || child.exitCode !== null || child.signalCode !== null) return;
    const ended = new Promise((resolve) => child.once("exit", resolve));
    if (how === "close") child.send("close" satisfies Request);
    else if (child.kill("SIGKILL")) this.kills++;
    await ended;
  }
}
