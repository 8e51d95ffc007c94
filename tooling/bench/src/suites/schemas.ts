import { OURS, type Suite } from "../suite.ts";
import { startNodeWorker } from "../traffic/contenders.ts";

const targets = [{ below: 2 }];

export const suite: Suite = {
  title: "standardSchema beside jsonSchema, with one Zod validator",
  scenarios: [
    {
      name: "standard-schema",
      contenders: [OURS],
      rows: [
        { title: "Encode an order: CPU time", metric: "encode", unit: "×", targets },
        { title: "Decode an order: CPU time", metric: "decode", unit: "×", targets },
      ],
      prepare: async (bench) => {
        const worker = await startNodeWorker(bench, OURS, "pulsekit-schemas");
        return () => worker.ask({ count: bench.scaled(100_000) });
      },
    },
  ],
};
