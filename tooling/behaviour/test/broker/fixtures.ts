import { type BrokerOptions, startBroker } from "@pulsekit/broker";
import { test as harnessTest } from "#harness";
import { dial } from "./wire.ts";

export const test = harnessTest.extend({
  /** A raw connection to `broker`. */
  wire: async ({ broker, own }, use) => use(await own(dial(broker.url))),
  /** For what only the embedded broker does: starts one with these options, and connects to it. */
  embedded: ({ own }, use) =>
    use(async (options: BrokerOptions = {}) => {
      const broker = await own(startBroker(options));
      return { broker, wire: await own(dial(broker.url)) };
    }),
});
