import { randomInt } from "node:crypto";
import type { ProducerOptions } from "@pulsekit/client";
import { describeError, PulsekitError } from "@pulsekit/contracts";
import type { ConfigReader } from "../config-reader.ts";
import { type Message, previewMessage } from "../message.ts";
import type { MessageRouter, ProducerConfig } from "../types/api.ts";
import { boostHash, cppStringHash } from "./key-hashes.ts";

/** Among the platforms that pulsar-client is built for, C's `char` is unsigned only on Linux arm64. */
const SIGNED_CHAR = !(process.platform === "linux" && process.arch === "arm64");

/** Murmur3 is left to the client, which has it. */
const HASHES = {
  BoostHash: boostHash,
  JavaStringHash: (key: string) => cppStringHash(key, SIGNED_CHAR),
  Murmur3_32Hash: () => undefined,
};
const MODES = { UseSinglePartition: "single", RoundRobinDistribution: "round-robin", CustomPartition: "custom" };

export function readRouting(config: ConfigReader<ProducerConfig>): Pick<ProducerOptions<Buffer>, "router" | "keyHash"> {
  const mode = config.choice("messageRoutingMode", MODES);
  const router = config.typed("messageRouter", "function");
  const hash = config.choice<(key: string) => number | undefined>("hashingScheme", HASHES) ?? boostHash;
  if (router && mode === "custom")
    return { router: (message, count) => askRouter(router, previewMessage(message), count) };
  if (router) config.ignore("messageRouter", 'the messageRoutingMode is not "CustomPartition"');
  if (mode === "custom") config.ignore("messageRoutingMode", '"CustomPartition" needs a messageRouter');
  const single = mode === "single" ? randomInt(2 ** 31) : undefined;
  return {
    keyHash: "murmur3",
    router: ({ key }, count) => {
      const choice = typeof key === "string" ? hash(key) : single;
      return choice === undefined ? undefined : choice % count;
    },
  };
}

function askRouter(router: MessageRouter, message: Message, numPartitions: number): number {
  try {
    // pulsar-client takes whatever converts to a number, such as a key of digits. NaN is partition 0.
    const choice: unknown = router(message, { numPartitions });
    return Number(choice) | 0;
  } catch (cause) {
    throw new PulsekitError("INVALID_OPTION", `The messageRouter threw: ${describeError(cause)}`, { cause });
  }
}
