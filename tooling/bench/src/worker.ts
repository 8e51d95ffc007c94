import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { type Command, spawnTethered, terminate } from "@pulsekit/testbed";
import type { Sample } from "./suite.ts";

const JOB_TIMEOUT_MS = 300_000;
const EXIT_TIMEOUT_MS = 5000;
const KEPT_OUTPUT = 4000;

/** A contender's process. It reads a job as a line of JSON, and writes its sample as another. */
export class Worker {
  readonly #child: ChildProcess;
  readonly #lines: AsyncIterator<string>;
  readonly #closed: Promise<unknown>;
  #output = "";

  constructor(command: Command, env?: NodeJS.ProcessEnv) {
    this.#child = spawnTethered(command, { env });
    this.#closed = once(this.#child, "close");
    this.#child.stderr?.on("data", (chunk: Buffer) => this.#keep(chunk.toString()));
    this.#lines = createInterface(this.#child.stdout ?? Readable.from([]))[Symbol.asyncIterator]();
  }

  /** One job at a time. Rejects with the end of the process's output if that dies or hangs. */
  async ask(job: object, timeoutMs: number = JOB_TIMEOUT_MS): Promise<Sample> {
    const timer = setTimeout(() => {
      this.#keep(`No answer in ${timeoutMs} ms.`);
      this.#child.kill("SIGKILL");
    }, timeoutMs);
    try {
      this.#child.stdin?.write(`${JSON.stringify(job)}\n`);
      for (let line = await this.#lines.next(); !line.done; line = await this.#lines.next()) {
        if (line.value.startsWith("{")) return JSON.parse(line.value) as Sample;
        this.#keep(`${line.value}\n`);
      }
      await this.#closed;
      throw new Error(`The worker ended without an answer:\n${this.#output}`);
    } finally {
      clearTimeout(timer);
    }
  }

  /** Lets it leave by itself first, which is when Node writes a profile. */
  async close(): Promise<void> {
    this.#child.stdin?.end();
    await Promise.race([this.#closed, sleep(EXIT_TIMEOUT_MS, undefined, { ref: false })]);
    await terminate(this.#child);
  }

  #keep(text: string): void {
    this.#output = (this.#output + text).slice(-KEPT_OUTPUT);
  }
}
