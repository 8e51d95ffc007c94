import { expect, test } from "vitest";
import { openKept } from "../src/consumer/copies/dead-letter-producer.ts";
import { serverError } from "../src/errors.ts";

const keeping = { given: undefined, subscriptionPrefix: undefined, subscription: "work", isKept: async () => true };

/** Refuses every producer that asks for an initial subscription. */
const refusing = (topic: string, words: string) => async (initialSubscription: string | undefined) => {
  if (initialSubscription === undefined) return "open";
  throw serverError(`open a producer on ${topic}`, "AuthorizationError", words);
};

test.for(["orders-DLQ", "Lookups-DLQ", "fileMetadata-DLQ"])(
  "a role that may only produce can use %s",
  async (topic) => {
    expect(await openKept(refusing(topic, "Client is not authorized to Produce"), keeping)).toBe("open");
  },
);

test.for(["Client is not authorized to Lookup", "Client is not authorized to Get Partition Metadata"])(
  "a refusal that is not about the subscription is passed on: %s",
  async (words) => {
    await expect(openKept(refusing("orders-DLQ", words), keeping)).rejects.toThrow(/^The broker refused/);
  },
);
