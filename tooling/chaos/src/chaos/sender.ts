import { createHash } from "node:crypto";
import type { Client, Producer } from "@pulsekit/client";
import { Random } from "../random.ts";
import { CHUNK_BYTES, type StreamPlan } from "./plan.ts";
import type { Scene } from "./scene.ts";

/** The most unconfirmed sends, over all streams. A stream that has used up its share skips its next sends. */
const WINDOW = 20_000;

/** JSON, so that SQL has a column to sum. */
function row(amount: number, noise: Buffer): Buffer {
  return Buffer.from(JSON.stringify({ amount, padding: noise.toString("base64") }));
}

/** One deduplicating producer. What it sends depends only on the seed. */
export class Sender {
  readonly plan: StreamPlan;
  sent = 0;
  settled = 0;
  chunked = 0;
  /** The number of sends that the broker reported as duplicates. It shows that resends have exercised deduplication. */
  deduplicated = 0;
  readonly #scene: Scene;
  readonly #producer: Producer;
  readonly #random: Random;
  readonly #noise: Buffer;
  #credit = 0;

  static async open(scene: Scene, client: Client, plan: StreamPlan): Promise<Sender> {
    const topic = `${plan.topic === "scalable" ? "topic" : "persistent"}://${scene.namespace}/${plan.topic}`;
    const producer = await client.createProducer({ ...plan.options, topic, name: plan.name, sendTimeoutMs: 0 });
    return new Sender(scene, plan, producer);
  }

  private constructor(scene: Scene, plan: StreamPlan, producer: Producer) {
    this.plan = plan;
    this.#scene = scene;
    this.#producer = producer;
    this.#random = new Random(scene.seed, plan.name);
    this.#noise = createHash("shake128", { outputLength: 16 * CHUNK_BYTES })
      .update(`${scene.seed}`)
      .digest();
  }

  /** Sends this stream's share of `messages`. */
  advance(messages: number): void {
    const { share } = this.plan;
    for (this.#credit += messages * share; this.#credit >= 1; this.#credit--)
      if (this.sent - this.settled < WINDOW * share) this.#send();
  }

  #send(): void {
    const { name: stream, topic, keys, large = 0, tombstones = 0 } = this.plan;
    const { batching } = this.plan.options;
    const { history, table } = this.#scene;
    const random = this.#random;
    const number = this.sent++;
    const key = `key-${random.between(1, keys)}`;
    const size = random.fraction() < large ? random.between(CHUNK_BYTES + 1, 6 * CHUNK_BYTES) : random.between(1, 200);
    const start = random.between(0, this.#noise.length - size);
    const noise = this.#noise.subarray(start, start + size);
    const isRow = topic === "table";
    const value = random.fraction() < tombstones ? null : isRow ? row(random.between(1, 1e9), noise) : noise;
    if (value && value.length > CHUNK_BYTES) this.chunked++;
    const confirmRow = isRow ? table.sent(key, value) : undefined;
    const confirm = history.sent(topic, { stream, number, key, value }, typeof batching === "object" && batching.byKey);
    this.#producer.send({ key, value, properties: { stream, number: `${number}` } }).then(
      (id) => {
        this.settled++;
        if (id.duplicate) this.deduplicated++;
        confirm();
        confirmRow?.();
      },
      (error: unknown) => {
        this.settled++;
        history.report("error", `${stream} #${number} has no time limit, yet failed: ${String(error)}`);
      },
    );
  }
}
