import { OURS, type Scenario, type Suite } from "../suite.ts";
import { startNodeWorker } from "../traffic/contenders.ts";
import { prepareWorkload, type Workload } from "../traffic/workload.ts";
import type { IdleJob } from "../workers/pulsekit-idle.ts";

/** The most that a cost may grow and still be called flat. */
const FLAT = 1.5;

type Variant = readonly [label: string, changes: Partial<Workload>];

/** Compares the CPU per message of a small and a large variant of the 100 B batched workload. */
function growth(name: string, phases: readonly ("Produce" | "Consume")[], small: Variant, large: Variant): Scenario {
  return {
    name,
    contenders: [OURS],
    rows: phases.flatMap((phase) => [
      { title: `${phase}, ${small[0]}`, metric: `small${phase}`, unit: "CPU µs/msg" },
      { title: `${phase}, ${large[0]}`, metric: `large${phase}`, unit: "CPU µs/msg" },
      { title: `${phase}, growth`, metric: `growth${phase}`, unit: "×", targets: [{ below: FLAT }] },
    ]),
    spareRound: true,
    async prepare(bench) {
      const prepare = ([, changes]: Variant) =>
        prepareWorkload(bench, () => ({ size: 100, count: 300_000, ...changes }));
      const [measureSmall, measureLarge] = [await prepare(small), await prepare(large)];
      return async () => {
        const samples = [await measureSmall(OURS), await measureLarge(OURS)];
        const figures: Record<string, number> = {};
        for (const phase of phases) {
          const [before = Number.NaN, after = Number.NaN] = samples.map(
            (sample) => sample[`${phase.toLowerCase()}CpuUs`],
          );
          figures[`small${phase}`] = before;
          figures[`large${phase}`] = after;
          figures[`growth${phase}`] = after / before;
        }
        return figures;
      };
    },
  };
}

const idle: Scenario = {
  name: "idle",
  contenders: [OURS],
  rows: [{ title: "1,000 idle consumers", metric: "cpuPercent", unit: "% of a core", targets: [{ below: 1 }] }],
  prepare: async (bench) => async () => {
    const topic = await bench.createTopic();
    const job: IdleJob = { url: bench.url, topic, consumers: bench.scaled(1000), idleMs: bench.scaled(3000) };
    return (await startNodeWorker(bench, OURS, "pulsekit-idle")).ask(job);
  },
};

function loopDelay(compression: NonNullable<Workload["compression"]>): Scenario {
  const title = `Event-loop delay at full load, p99, ${compression === "none" ? "uncompressed" : compression}`;
  return {
    name: `loop-delay-${compression}`,
    contenders: [OURS],
    rows: [{ title, metric: "loopDelayMs", unit: "ms", targets: [{ below: 20 }] }],
    spareRound: true,
    prepare: (bench) =>
      prepareWorkload(bench, () => ({ size: 1024, count: 50_000, compression, sliding: true, watchLoop: true })),
  };
}

export const suite: Suite = {
  title: "Scale",
  order: 7,
  scenarios: [
    growth(
      "partitions",
      ["Produce", "Consume"],
      ["1 partition", { partitions: 1 }],
      ["100 partitions", { partitions: 100 }],
    ),
    growth("unacked", ["Consume"], ["1,000 unacked", { unacked: 1000 }], ["100,000 unacked", { unacked: 100_000 }]),
    idle,
    ...(["none", "lz4", "zlib", "zstd", "snappy"] as const).map(loopDelay),
  ],
};
