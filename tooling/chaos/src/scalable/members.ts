import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import type { Content } from "../chaos/history.ts";
import type { Scene } from "../chaos/scene.ts";
import { Random } from "../random.ts";
import { MAX_MEMBERS, STREAM_SUBSCRIPTION, TOPIC } from "./plan.ts";

/** The built program. Tests load this file as TypeScript, but a child process cannot load TypeScript. */
const PROGRAM = new URL("../../dist/scalable/member-process.js", import.meta.url);

/**
 * What a member sends to its parent, which answers each list of contents. The first list is empty, and says that the
 * member has subscribed.
 */
export type Notice = { readonly contents: readonly Content[] } | { readonly problem: string };

export type MemberEvent = "member joined" | "member left" | "member killed" | "member killed and restarted";

/** The members of the stream subscription, each in a process of its own. */
export class Members {
  readonly #scene: Scene;
  readonly #topic: string;
  readonly #random: Random;
  readonly #record: (topic: string, content: Content) => void;
  readonly #present = new Map<string, ChildProcess>();
  readonly #running = new Set<ChildProcess>();
  #joined = 0;

  constructor(scene: Scene, topic: string) {
    this.#scene = scene;
    this.#topic = topic;
    this.#random = new Random(scene.seed, "members");
    this.#record = scene.history.observe(STREAM_SUBSCRIPTION, TOPIC, { order: "key", once: false });
  }

  /**
   * The controller assigns segments in the order of the members' names, so a new name is random, to land anywhere in
   * that order.
   */
  async join(name = `${this.#random.between(100, 999)}-${++this.#joined}`): Promise<void> {
    const { history, network } = this.#scene;
    const child = fork(PROGRAM, [network.url, this.#topic, name], { serialization: "advanced", execArgv: [] });
    this.#present.set(name, child);
    this.#running.add(child);
    child.on("message", (notice: Notice) => {
      if ("problem" in notice) return history.report("error", `member ${name}: ${notice.problem}`);
      for (const content of notice.contents) this.#record(this.#topic, content);
      // The member may have been killed since.
      child.send("recorded", () => {});
    });
    const ended = once(child, "close").then(([code, signal]) => {
      this.#running.delete(child);
      if (code === 0 || (child.killed && signal === "SIGKILL")) return;
      this.#present.delete(name);
      history.report("error", `member ${name} ended with ${signal ?? code}`);
    });
    await Promise.race([once(child, "message"), ended]);
  }

  /** Adds, removes or restarts a member at random. There are always from 1 to `MAX_MEMBERS` members afterwards. */
  async change(): Promise<MemberEvent> {
    if (this.#random.between(1, MAX_MEMBERS - 1) >= this.#present.size) {
      await this.join();
      return "member joined";
    }
    const name = this.#random.pick([...this.#present.keys()]);
    const event = this.#random.pick(["member left", "member killed", "member killed and restarted"] as const);
    await this.#stop(name, event === "member left" ? "SIGTERM" : "SIGKILL");
    if (event === "member killed and restarted") await this.join(name);
    return event;
  }

  /** Lets every member shut down cleanly. */
  async close(): Promise<void> {
    await Promise.all([...this.#present.keys()].map((name) => this.#stop(name, "SIGTERM")));
  }

  /** Kills the members that have not shut down. */
  kill(): void {
    for (const child of this.#running) child.kill("SIGKILL");
  }

  async #stop(name: string, signal: "SIGTERM" | "SIGKILL"): Promise<void> {
    const child = this.#present.get(name);
    this.#present.delete(name);
    if (child?.kill(signal)) await once(child, "close");
  }
}
