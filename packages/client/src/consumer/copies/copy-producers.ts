import { type EncodedMessage, parseTopicName, type SchemaInfo, type SchemaRegistry } from "@pulsekit/contracts";
import { noop } from "@pulsekit/support";
import { causedError, closedError, hasCode } from "../../errors.ts";
import type { ProducerOptions } from "../../producer/options.ts";
import type { PartitionedProducer } from "../../producer/partitioned-producer.ts";
import { type Keeping, openKept } from "./dead-letter-producer.ts";

export type CopyProducer = Pick<PartitionedProducer<Uint8Array>, "sendProtected" | "close">;
export type OpenCopyProducer = (options: ProducerOptions<Uint8Array>) => Promise<CopyProducer>;

/** The topic for a copy, and how to choose the subscription that retains the copy there. */
export interface CopyTarget {
  readonly topic: string;
  readonly keeping: (signal: AbortSignal) => Keeping;
}

/** The topic and version under which the registry has a payload's schema. */
export type WrittenAs = Pick<EncodedMessage, "topic" | "schemaVersion">;

interface Opened {
  readonly producer: CopyProducer;
  readonly hasSchema: boolean;
}

/**
 * The producers that write a consumer's copies. A producer declares one schema, so there is one for each pair of target
 * topic and writer's schema.
 */
export class CopyProducers {
  readonly #registry: SchemaRegistry;
  readonly #openProducer: OpenCopyProducer;
  readonly #producers = new Map<string, Promise<Opened>>();
  readonly #stop = new AbortController();

  constructor(registry: SchemaRegistry, openProducer: OpenCopyProducer) {
    this.#registry = registry;
    this.#openProducer = openProducer;
  }

  /** Calls `send` with a producer that declares the writer's schema if the target takes it, and otherwise none. */
  async use(target: CopyTarget, written: WrittenAs, send: (opened: Opened) => Promise<unknown>): Promise<void> {
    const { topic, schemaVersion } = written;
    const schema = schemaVersion && `${parseTopicName(topic).parent} ${Buffer.from(schemaVersion).toString("hex")}`;
    const key = `${target.topic} ${schema ?? ""}`;
    const opening = this.#producers.get(key) ?? this.#open(target, written);
    this.#producers.set(key, opening);
    try {
      await send(await opening);
    } catch (error) {
      // The producer may have failed for good, so the next copy gets a new one.
      if (!hasCode(error, "MESSAGE_TOO_LARGE")) {
        if (this.#producers.get(key) === opening) this.#producers.delete(key);
        opening.then(({ producer }) => producer.close()).catch(noop);
      }
      throw error;
    }
  }

  async close(): Promise<void> {
    this.#stop.abort(closedError("The consumer"));
    await Promise.all(
      [...this.#producers.values()].map((opening) => opening.then(({ producer }) => producer.close(), noop)),
    );
  }

  async #open(target: CopyTarget, { topic, schemaVersion: version }: WrittenAs): Promise<Opened> {
    const { signal } = this.#stop;
    const info = version && (await this.#registry.getSchema(topic, { version, signal }));
    if (!info) return this.#openWith(target, undefined);
    try {
      return await this.#openWith(target, info);
    } catch (refusal) {
      if (!hasCode(refusal, "INCOMPATIBLE_SCHEMA")) throw refusal;
      return this.#openWith(target, undefined).catch((error: unknown) => {
        if (!hasCode(error, "INCOMPATIBLE_SCHEMA")) throw error;
        const what = `The topic takes the copy neither with its schema nor without one. With it: ${refusal.message}. Without`;
        throw causedError("INCOMPATIBLE_SCHEMA", what, error);
      });
    }
  }

  async #openWith({ topic, keeping }: CopyTarget, info: SchemaInfo | undefined): Promise<Opened> {
    const { signal } = this.#stop;
    const schema = { info, encode: (bytes: Uint8Array) => bytes, decode: ({ data }: { data: Buffer }) => data };
    const producer = await openKept(
      (initialSubscription) =>
        this.#openProducer({ topic, schema, initialSubscription, batching: false, chunking: true, signal }),
      keeping(signal),
    );
    return { producer, hasSchema: info !== undefined };
  }
}
