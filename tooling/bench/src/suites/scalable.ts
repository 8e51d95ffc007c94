import { OURS, type Row, type Scenario, type Suite } from "../suite.ts";
import { SCALABLE_VERSION } from "../traffic/topics.ts";
import { prepareWorkload } from "../traffic/workload.ts";

const SEGMENTS = 4;

function cpu(title: string, metric: string): Row {
  // At most 1.25 times the CPU is at least 0.8 times as good.
  const targets = [
    { against: "partitioned", times: 0.8 },
    { against: "java-v5", times: 1 },
  ];
  return { title, metric, unit: "CPU µs/msg", targets };
}

function traffic(name: string, type: "shared" | "key-shared", rows: readonly Row[]): Scenario {
  const workload = { size: 100, count: 200_000, keyed: true, sliding: true, type };
  return {
    name,
    contenders: [OURS, "partitioned", "java-v5"],
    rows,
    pulsarVersion: SCALABLE_VERSION,
    spareRound: true,
    prepare: (bench) =>
      prepareWorkload(bench, (contender) =>
        contender === "partitioned"
          ? { ...workload, partitions: SEGMENTS, worker: OURS }
          : { ...workload, segments: SEGMENTS },
      ),
  };
}

export const suite: Suite = {
  title: `Scalable topics on Pulsar ${SCALABLE_VERSION}: 100 B, keyed, batched, ${SEGMENTS} segments`,
  order: 200,
  scenarios: [
    traffic("scalable-queue", "shared", [
      cpu("Produce", "produceCpuUs"),
      cpu("Consume, queue (shared)", "consumeCpuUs"),
    ]),
    traffic("scalable-stream", "key-shared", [cpu("Consume, stream (key-shared)", "consumeCpuUs")]),
  ],
};
