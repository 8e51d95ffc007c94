// What the suites of the client's traffic are put together from.
import { OURS, type Row, type Scenario, type Target } from "../suite.ts";
import { prepareWorkload, type Workload } from "./workload.ts";

/** The npm client gets `npmCount` messages, so that its passes last about as long as the others'. */
export type Traffic = Workload & { readonly npmCount?: number };

export const BATCHED: Traffic = { size: 100, count: 200_000, npmCount: 20_000 };
export const UNBATCHED: Traffic = { size: 100, batch: 0, count: 15_000, npmCount: 8000 };
export const KIBIBYTE: Traffic = { size: 1024, count: 60_000, npmCount: 15_000 };

export const ALL_PEERS: readonly string[] = ["npm", "cpp", "java"];
/** For a variant of a row that has Java already. No target needs it, and it takes the longest to warm up. */
export const WITHOUT_JAVA: readonly string[] = ["npm", "cpp"];

export const npm = (times: number): Target => ({ against: "npm", times });
export const BETTER_THAN_CPP: Target = { against: "cpp", times: 1, strictly: true };
export const LEVEL_WITH_CPP: Target = { against: "cpp", times: 1 };

/** The peers' work is `base`, and ours is that with `ours` over it. */
export interface TrafficPlan {
  readonly peers: readonly string[];
  readonly base: Traffic;
  readonly ours?: Partial<Workload>;
  readonly rows: readonly Row[];
}

/** Unless the plan names a form, the npm client gets `batchReceive`, which costs it less than `receive` or a listener. */
export function workloadOf({ base, ours }: Pick<TrafficPlan, "base" | "ours">, contender: string): Workload {
  if (contender === "npm") return { form: "batch", ...base, count: base.npmCount ?? base.count };
  return contender === OURS ? { ...base, ...ours } : base;
}

export function traffic(name: string, plan: TrafficPlan): Scenario {
  return {
    name,
    contenders: [OURS, ...plan.peers],
    rows: plan.rows,
    spareRound: true,
    prepare: (bench) => prepareWorkload(bench, (contender) => workloadOf(plan, contender)),
  };
}

type Shown = Pick<Row, "chart" | "readme">;

export function produceCpu(work: string, targets: readonly Target[] = [], shown: Shown = {}): Row {
  return { title: `Produce ${work}`, metric: "produceCpuUs", unit: "CPU µs/msg", targets, ...shown };
}

export function consumeCpu(work: string, targets: readonly Target[] = [], shown: Shown = {}): Row {
  return { title: `Consume ${work}`, metric: "consumeCpuUs", unit: "CPU µs/msg", targets, ...shown };
}

export function cpu(work: string, targets: readonly Target[] = [], shown: Shown = {}): Row[] {
  return [produceCpu(work, targets, shown), consumeCpu(work, targets, shown)];
}

export function rate(work: string, timesNpm: number): Row[] {
  const row = { unit: "msg/s", better: "higher", targets: [npm(timesNpm)] } as const;
  return [
    { title: `Produce ${work}`, metric: "produceRate", ...row },
    { title: `Consume ${work}`, metric: "consumeRate", ...row },
  ];
}

export function memory(work: string): Row {
  return { title: `Peak memory, ${work}`, metric: "peakMiB", unit: "MiB", targets: [npm(1)] };
}
