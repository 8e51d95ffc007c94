import { randomInt } from "node:crypto";
import type { ProducerOptions } from "@pulsekit/client";
import { describeError, PulsekitError } from "@pulsekit/contracts";
import { invalidOption } from "../errors.ts";
import { type Message, previewMessage } from "../message.ts";
import { boostHash, cppStringHash } from "./key-hashes.ts";

/** Where messages without a key go: to one partition or to each in turn. With "CustomPartition", a router places all. */
export type MessageRoutingMode = "UseSinglePartition" | "RoundRobinDistribution" | "CustomPartition";

/** How a key picks its partition. */
export type HashingScheme = "Murmur3_32Hash" | "BoostHash" | "JavaStringHash";

/** What a router knows of the topic. */
export interface TopicMetadata {
  numPartitions: number;
}

/** Gives a partition from 0 to `numPartitions - 1`. Anything else, or a throw, fails the send. */
export type MessageRouter = (message: Message, topicMetadata: TopicMetadata) => number;

/** Among the platforms that pulsar-client is built for, C's `char` is unsigned only here. */
const SIGNED_CHAR = !(process.platform === "linux" && process.arch === "arm64");

/** Murmur3 is left to the client, which has it. */
export const HASHES: Readonly<Record<HashingScheme, ((key: string) => number) | undefined>> = {
  BoostHash: boostHash,
  JavaStringHash: (key) => cppStringHash(key, SIGNED_CHAR),
  Murmur3_32Hash: undefined,
};

export function routingOf(config: {
  messageRoutingMode?: MessageRoutingMode;
  hashingScheme?: HashingScheme;
  messageRouter?: MessageRouter;
}): Pick<ProducerOptions<Buffer>, "router" | "keyHash"> {
  const { messageRoutingMode: mode, messageRouter } = config;
  if ((mode === "CustomPartition") !== Boolean(messageRouter))
    throw invalidOption('messageRouter and messageRoutingMode: "CustomPartition" must be given together');
  if (messageRouter) return { router: (message, count) => askRouter(messageRouter, previewMessage(message), count) };
  const hash = HASHES[config.hashingScheme ?? "BoostHash"];
  const single = mode === "UseSinglePartition" ? randomInt(2 ** 31) : undefined;
  return {
    keyHash: "murmur3",
    router: ({ key }, count) => {
      const choice = typeof key === "string" ? hash?.(key) : single;
      return choice === undefined ? undefined : choice % count;
    },
  };
}

function askRouter(router: MessageRouter, message: Message, numPartitions: number): number {
  try {
    // pulsar-client takes whatever converts to an integer, such as a key of digits.
    const choice: unknown = router(message, { numPartitions });
    return Math.trunc(Number(choice));
  } catch (cause) {
    throw new PulsekitError("INVALID_OPTION", `The messageRouter threw: ${describeError(cause)}`, { cause });
  }
}
