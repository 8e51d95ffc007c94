import { OURS, type Scenario, type Suite } from "../suite.ts";
import { startNodeWorker } from "../traffic/contenders.ts";
import type { SizeJob } from "../workers/pulsekit-sizes.ts";

/** The most that a cost may grow for ten times the input, and still be called in step. */
const IN_STEP = 15;
const KIB = 1024;

/** Compares the same number of inputs at a usual size and at ten times that, each in a new process. */
function tenfold(input: SizeJob["input"], title: string, size: number, count: number): Scenario {
  const targets = [{ below: IN_STEP }];
  return {
    name: `tenfold-${input}`,
    contenders: [OURS],
    rows: [
      { title: `${title}: CPU time`, metric: "cpuMs", unit: "×", targets },
      { title: `${title}: added memory`, metric: "addedMiB", unit: "×", targets },
    ],
    prepare: async (bench) => async () => {
      const measure = async (times: number) => {
        const topic = await bench.createTopic();
        const job: SizeJob = { input, size: size * times, count: bench.scaled(count), url: bench.url, topic };
        return (await startNodeWorker(bench, OURS, "pulsekit-sizes")).ask(job);
      };
      const [usual, large] = [await measure(1), await measure(10)];
      return Object.fromEntries(
        Object.entries(large).map(([metric, value]) => [metric, value / Number(usual[metric])]),
      );
    },
  };
}

export const suite: Suite = {
  title: "Ten times the usual size",
  scenarios: [
    tenfold("message", "Frame and message, 100 KiB to 1,000 KiB", 100 * KIB, 30),
    tenfold("compressed", "Decompressed size, 1 MiB to 10 MiB", KIB * KIB, 10),
    tenfold("chunks", "Chunks of 1 KiB, 100 to 1,000", 100, 10),
    tenfold("batch", "Batch members, 1,000 to 10,000", 1000, 30),
    tenfold("properties", "Properties, 100 to 1,000", 100, 200),
    tenfold("envelope", "Envelope, 100 KiB to 1,000 KiB", 100 * KIB, 50),
    tenfold("nesting", "Envelope nesting, 25 to 250", 25, 1000),
    tenfold("body", "HTTP body, 100 KiB to 1,000 KiB", 100 * KIB, 30),
    tenfold("row", "CSV row, 100 KiB to 1,000 KiB", 100 * KIB, 10),
  ],
};
