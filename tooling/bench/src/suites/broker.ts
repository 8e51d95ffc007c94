import { OURS, type Suite } from "../suite.ts";
import { startNodeWorker } from "../traffic/contenders.ts";
import type { BrokerJob } from "../workers/embedded-broker.ts";

export const suite: Suite = {
  title: "The embedded broker",
  order: 200,
  scenarios: [
    {
      name: "embedded-broker",
      onEmbeddedBroker: true,
      contenders: [OURS],
      rows: [
        {
          title: "Import, start and close, in a new process",
          metric: "startMs",
          unit: "ms",
          targets: [{ below: 100 }],
        },
        { title: "1,000 sends in flight, in memory", metric: "memoryRate", unit: "msg/s", better: "higher" },
        { title: "1,000 sends in flight, with a store", metric: "storedRate", unit: "msg/s", better: "higher" },
        { title: "One awaited send, in memory", metric: "memorySendMs", unit: "ms" },
        { title: "One awaited send, with a store", metric: "storedSendMs", unit: "ms" },
        { title: "A restart from a store of 200,000 entries", metric: "restartMs", unit: "ms" },
      ],
      prepare: async (bench) => async () => {
        const job: BrokerJob = { count: bench.scaled(200_000) };
        return (await startNodeWorker(bench, OURS, "embedded-broker")).ask(job);
      },
    },
  ],
};
