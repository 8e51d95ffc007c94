import { OURS, type Row, type Scenario, type Suite, type Target } from "../suite.ts";
import { startNodeWorker } from "../traffic/contenders.ts";
import { prepareWorkload, type Workload } from "../traffic/workload.ts";

const CONTENDERS = [OURS, "npm", "cpp", "java"];
const npm = (times: number): Target => ({ against: "npm", times });

/** The npm client gets `npmCount` messages, so that its rounds last about as long as the others'. */
function traffic(name: string, workload: Workload & { readonly npmCount?: number }, rows: readonly Row[]): Scenario {
  const forNpm = { ...workload, count: workload.npmCount ?? workload.count };
  return {
    name,
    contenders: CONTENDERS,
    rows,
    prepare: (bench) => prepareWorkload(bench, (contender) => (contender === "npm" ? forNpm : workload)),
  };
}

function cpu(work: string, targets: readonly Target[], chart = false): Row[] {
  return [
    { title: `Produce ${work}`, metric: "produceCpuUs", unit: "CPU µs/msg", targets, chart },
    { title: `Consume ${work}`, metric: "consumeCpuUs", unit: "CPU µs/msg", targets, chart },
  ];
}

function rate(work: string, times: number, chart = false): Row[] {
  const row = { unit: "msg/s", better: "higher", targets: [npm(times)], chart } as const;
  return [
    { title: `Produce ${work}`, metric: "produceRate", ...row },
    { title: `Consume ${work}`, metric: "consumeRate", ...row },
  ];
}

function memory(work: string): Row {
  return { title: `Peak memory, ${work}`, metric: "peakMiB", unit: "MiB", targets: [npm(1)] };
}

const batched = { size: 100, count: 300_000, npmCount: 30_000 };
const unbatched = { size: 100, batch: 0, count: 20_000, npmCount: 10_000 };
const kibibyte = { size: 1024, count: 80_000, npmCount: 25_000 };

function noSlower(name: string, work: string, workload: Workload): Scenario {
  return traffic(name, workload, [...rate(work, 1), ...cpu(work, [])]);
}

const latency: Scenario = {
  name: "latency",
  contenders: CONTENDERS,
  rows: [
    { title: "One awaited send, p50", metric: "p50Ms", unit: "ms", targets: [npm(1)] },
    { title: "One awaited send, p99", metric: "p99Ms", unit: "ms", targets: [npm(1)] },
  ],
  // The peers would wait for their batch timers. Ours has none, and keeps batching on as it is by default.
  prepare: (bench) =>
    prepareWorkload(bench, (contender) => ({ size: 100, count: 1000, window: 1, batch: contender === OURS ? 100 : 0 })),
};

const importTime: Scenario = {
  name: "import",
  contenders: [OURS, "npm"],
  rows: [{ title: "Import", metric: "wallMs", unit: "ms", targets: [npm(1)] }],
  prepare: async (bench) => async (contender) =>
    (await startNodeWorker(bench, contender, "import-time")).ask({ contender }),
};

export const suite: Suite = {
  title: "The client",
  order: 1,
  scenarios: [
    traffic("100b-batched-plain", batched, [
      ...cpu("100 B batched", [npm(10), { against: "cpp", times: 1 }], true),
      ...rate("100 B batched", 5, true),
      memory("100 B batched"),
    ]),
    traffic("100b-batched-keyed", { ...batched, keyed: true, count: 200_000, npmCount: 20_000 }, [
      ...cpu("100 B batched, keyed", [npm(10)], true),
      memory("100 B batched, keyed"),
    ]),
    traffic("100b-unbatched-plain", unbatched, [...cpu("100 B unbatched", [npm(5)], true), memory("100 B unbatched")]),
    traffic("100b-unbatched-keyed", { ...unbatched, keyed: true }, [
      ...cpu("100 B unbatched, keyed", [npm(5)]),
      memory("100 B unbatched, keyed"),
    ]),
    traffic("1kib-plain", kibibyte, cpu("1 KiB batched", [npm(5)], true)),
    traffic("1kib-keyed", { ...kibibyte, keyed: true, npmCount: 15_000 }, cpu("1 KiB batched, keyed", [npm(5)])),
    noSlower("lz4", "100 B batched, LZ4", { ...batched, count: 200_000, compression: "lz4" }),
    noSlower("zstd", "100 B batched, zstd", { ...batched, count: 200_000, compression: "zstd" }),
    noSlower("64kib", "64 KiB", { size: 65_536, count: 1500, batch: 0, window: 100, queue: 100 }),
    noSlower("50mb", "50 MB chunked", { size: 50_000_000, count: 2, batch: 0, window: 1, chunking: true }),
    latency,
    importTime,
  ],
};
