import { expect } from "vitest";
import { expectNothingMore, numbers, range, sendAll, take, test } from "./support.ts";

test.for(["late", "never"])(
  "entries that overtake a failover's rewind wait their turn, when the role is announced %s",
  async (announced, { client, proxy, proxied, topic }) => {
    const producer = await client.createProducer({ topic, batching: false });
    await sendAll(producer, range(5));
    let announcement;
    let entries = 0;
    // Entries 2 and 3 come first, and the announcement takes the place of entry 4.
    proxy.intercept("to-client", (frame) => {
      if (entries === 5) return undefined;
      if (frame.type === "ACTIVE_CONSUMER_CHANGE") announcement = Buffer.from(frame.bytes);
      else if (frame.type !== "MESSAGE") return undefined;
      else if (++entries === 5 && announced === "late") return announcement;
      else if (entries > 2) return undefined;
      return "drop";
    });
    const consumer = await proxied.subscribe({ topic, subscription: "s", type: "failover", from: "earliest" });
    expect(numbers(await take(consumer, 5))).toEqual(range(5));
    await expectNothingMore(producer, consumer);
  },
);
