import type { ProducerOptions } from "@pulsekit/client";
import { COMPRESSIONS } from "../compression.ts";
import { ConfigReader } from "../config-reader.ts";
import { readEncryption } from "../encryption.ts";
import { invalidOption } from "../errors.ts";
import { readSchema } from "../schema.ts";
import type { ProducerConfig } from "../types/api.ts";
import { readRouting } from "./routing.ts";

export interface ProducerSettings {
  readonly options: ProducerOptions<Buffer>;
  /** Whether the producer opens even if a public key is unavailable. Each send then fails instead. */
  readonly opensWithoutKey: boolean;
  readonly initialSequenceId: number | undefined;
  readonly blockIfQueueFull: boolean;
  readonly maxPending: number | undefined;
  readonly maxPendingAcrossPartitions: number | undefined;
}

const ACCESS_MODES = {
  Shared: "shared",
  Exclusive: "exclusive",
  WaitForExclusive: "wait-for-exclusive",
  ExclusiveWithFencing: "exclusive-with-fencing",
} as const;
/** The most messages that the client puts in a batch. */
const MAX_BATCH_MESSAGES = 1_000_000;

export function readProducerConfig(given: ProducerConfig): ProducerSettings {
  return ConfigReader.read("ProducerConfig", given, (config) => {
    const schema = config.group("schema", readSchema);
    const topic = config.text("topic");
    if (!topic) throw invalidOption("Topic is required and must be specified as a string when creating producer");
    const blockIfQueueFull = config.flag("blockIfQueueFull") ?? false;
    const maxPending = config.int32("maxPendingMessages", 1);
    const maxPendingAcrossPartitions = config.int32("maxPendingMessagesAcrossPartitions", 1);
    const limits = [maxPending, maxPendingAcrossPartitions].flatMap((limit) => limit ?? []);
    const batching = {
      maxDelayMs: config.int64("batchingMaxPublishDelayMs", 1) ?? 10,
      maxMessages: Math.min(config.uint32("batchingMaxMessages", 1) ?? 1000, MAX_BATCH_MESSAGES),
      maxBytes: config.int64("batchingMaxAllowedSizeInBytes", 1),
      byKey: config.choice("batchingType", { DefaultBatching: false, KeyBasedBatching: true }, true),
    };
    return {
      options: {
        topic,
        schema,
        name: config.name("producerName"),
        sendTimeoutMs: config.int32("sendTimeoutMs", 1),
        // Without `blockIfQueueFull`, our `Producer` counts pending sends itself, as its limit depends on the number of
        // partitions.
        maxPendingMessages: blockIfQueueFull && limits.length > 0 ? Math.min(...limits) : undefined,
        ...readRouting(config),
        compression: config.choice("compressionType", COMPRESSIONS),
        batching: (config.flag("batchingEnabled") ?? true) && batching,
        chunking: config.flag("chunkingEnabled"),
        properties: config.properties("properties"),
        encryption: readEncryption(config, Object.keys(given)),
        accessMode: config.choice("accessMode", ACCESS_MODES, true),
      },
      opensWithoutKey: config.choice("cryptoFailureAction", { FAIL: false, SEND: true }) ?? false,
      initialSequenceId: config.int64("initialSequenceId", 0, 2 ** 62),
      blockIfQueueFull,
      maxPending,
      maxPendingAcrossPartitions,
    };
  });
}
