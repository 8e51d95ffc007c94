import { EventEmitter } from "node:events";
import { expect, test } from "vitest";
import { AmqpPublisher } from "../src/amqp-publisher.ts";

/** A channel as it is under a resource alarm: it takes every message and confirms none. */
function blockedPublisher() {
  const unconfirmed = [];
  const channel = Object.assign(new EventEmitter(), {
    assertExchange: async () => {},
    publish: (...args) => unconfirmed.push(args.at(-1)),
  });
  const connection = {
    settings: { address: "rabbit:5672", sendTimeoutMs: 1 },
    restorations: new Set(),
    model: async () => ({ createConfirmChannel: async () => channel }),
    joinWrites() {},
  };
  const budget = { pendingBytes: 0 };
  return { publisher: new AmqpPublisher(connection, "a:b", budget), budget, channel, unconfirmed };
}

test.for(["confirms", "closes"])("timed-out messages count against the limit until the channel %s", async (end) => {
  const { publisher, budget, channel, unconfirmed } = blockedPublisher();
  const large = "x".repeat(33 * 1024 * 1024);
  await expect(publisher.publish(large)).rejects.toMatchObject({ code: "SEND_TIMEOUT" });
  await expect(publisher.publish(large)).rejects.toMatchObject({ code: "SEND_TIMEOUT" });
  await expect(publisher.publish("{}")).rejects.toMatchObject({ code: "QUEUE_FULL" });

  for (const callback of unconfirmed) callback(end === "confirms" ? null : new Error("channel closed"));
  if (end === "closes") channel.emit("close");
  expect(budget.pendingBytes).toBe(0);
});
