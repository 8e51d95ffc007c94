import type { Sample } from "../suite.ts";

/** Publish `count` messages, then receive and ack them. It is flat, as the C++ and Java workers read it too. */
export interface TrafficJob {
  readonly url: string;
  /** The authority to trust, for a URL with TLS. */
  readonly caFile?: string | undefined;
  readonly topic: string;
  /** Default: both. */
  readonly only?: "produce" | "consume";
  readonly subscription: string;
  /** A file. Message `i` is its slice `i`, wrapping around. */
  readonly corpus: string;
  readonly count: number;
  readonly size: number;
  /** Whether each message has a key and two properties, which the consumer then reads. */
  readonly keyed: boolean;
  /** Messages per batch; 0 turns batching off. */
  readonly batch: number;
  /** How many sends are started and then awaited together. With 1, each is timed. */
  readonly window: number;
  /** For our worker: whether each receipt starts the next send, so that `window` are in flight all the time. */
  readonly sliding?: boolean;
  /**
   * How messages are taken. "loop" is `for await`, or a peer's `receive`; "handler" is `run`, or a peer's listener.
   * Only our worker has "try", for `tryReceive`, and only the npm client's program has "batch", for `batchReceive`.
   */
  readonly form: "loop" | "handler" | "try" | "batch";
  /** For our worker: the consumer's option. */
  readonly reusePayloads?: boolean;
  /** For our worker: the option of `run`. */
  readonly concurrency?: number;
  /** Makes the messages the orders of orders.ts, in place of the corpus. */
  readonly schema?: "json" | "avro";
  readonly queue: number;
  readonly compression: "none" | "lz4" | "zlib" | "zstd" | "snappy";
  readonly chunking: boolean;
  /** Default "exclusive". For Java v5, "shared" is the queue consumer and "key-shared" the stream consumer. */
  readonly type?: "shared" | "key-shared";
  /** For our worker: how many later messages are received before each ack. */
  readonly unacked?: number;
  /** For our worker: whether to sample the event loop's delay, which itself costs CPU. */
  readonly watchLoop?: boolean;
}

/** A phase that the job leaves out has no times. */
export interface TrafficSample extends Sample {
  readonly produceWallMs: number;
  readonly produceCpuMs: number;
  readonly consumeWallMs: number;
  readonly consumeCpuMs: number;
  /** All the CPU time of the process, from its start to the closing of this job's client. Java does not give it. */
  readonly processCpuMs: number;
  readonly peakMiB: number;
  /** The sum of `digestOf`, or of `digestOfOrder`, over all that was received. */
  readonly digest: number;
}

export const PROPERTIES: Readonly<Record<string, string>> = { source: "benchmark", region: "eu-west" };

/** What the consumer must add up, so that it has to touch each message as an application would. */
export function digestOf(payload: Uint8Array, key?: string, properties?: Readonly<Record<string, string>>): number {
  const ofPayload = payload.length + (payload[0] ?? 0) + (payload[payload.length - 1] ?? 0);
  return ofPayload + (key?.length ?? 0) + (properties?.source?.length ?? 0) + (properties?.region?.length ?? 0);
}

/** The messages of a job, which message `i` indexes modulo their number. */
export function sliceCorpus(corpus: Buffer, size: number): { payload: Buffer; key: string }[] {
  return Array.from({ length: corpus.length / size }, (_, index) => ({
    payload: corpus.subarray(index * size, (index + 1) * size),
    key: `key-${index}`,
  }));
}
