import type { ReaderOptions } from "@pulsekit/client";
import type { Content } from "../chaos/history.ts";
import type { Scene } from "../chaos/scene.ts";
import { contentOf, openClient } from "../chaos/workload.ts";
import { Random } from "../random.ts";
import type { Copies } from "./copies.ts";
import { TOPIC } from "./plan.ts";

/**
 * Reads like an application that stores its results and its checkpoint together. At each restart it forgets what it has
 * read since the last checkpoint, and a new client continues from that checkpoint's stored JSON. So the history must
 * get each stored message exactly once.
 */
export class ResumingReader {
  resumes = 0;
  readonly #scene: Scene;
  readonly #topic: string;
  readonly #record: (content: Content) => void;
  readonly #random: Random;
  readonly #ended: Promise<void>;
  #stored = JSON.stringify("earliest");
  #next: "read" | "restart" | "close" = "read";

  constructor(scene: Scene, topic: string, copies: Copies) {
    const record = scene.history.observe("reader", TOPIC, { order: "key", once: false });
    this.#scene = scene;
    this.#topic = topic;
    this.#random = new Random(scene.seed, "reader");
    this.#record = (content) => {
      record(topic, content);
      copies.read(content);
    };
    this.#ended = this.#run().catch((error: unknown) => scene.history.report("error", `reader threw ${String(error)}`));
  }

  restart(): void {
    if (this.#next === "read") this.#next = "restart";
  }

  close(): Promise<void> {
    this.#next = "close";
    return this.#ended;
  }

  async #run(): Promise<void> {
    while ((await this.#read()) === "restart") {
      this.resumes++;
      if (this.#next === "restart") this.#next = "read";
    }
  }

  async #read(): Promise<"restart" | "close"> {
    const client = await openClient(this.#scene);
    try {
      const from = JSON.parse(this.#stored) as ReaderOptions["from"];
      const reader = await client.createReader({ topic: this.#topic, from });
      const unstored: Content[] = [];
      while (this.#next === "read") {
        // The count varies, so that checkpoints fall inside batches too.
        const messages = await reader.receiveBatch({ maxMessages: this.#random.between(1, 300), maxWaitMs: 100 });
        unstored.push(...messages.map(contentOf));
        if (this.#random.fraction() > 0.25) continue;
        this.#stored = JSON.stringify(reader.checkpoint());
        for (const content of unstored.splice(0)) this.#record(content);
      }
      return this.#next;
    } finally {
      await client.close();
    }
  }
}
