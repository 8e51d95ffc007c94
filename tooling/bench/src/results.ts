import { compare, type Estimate, estimate } from "./statistics.ts";
import { OURS, type Row, type Sample, type Target } from "./suite.ts";

/** What results.json holds. */
export interface Results {
  readonly scenarios: readonly ScenarioResult[];
}

export interface ScenarioResult {
  readonly suite: string;
  readonly name: string;
  /** The broker's release, Node's, and the machine. */
  readonly setting: string;
  readonly rounds: number;
  readonly scale: number;
  readonly rows: readonly RowResult[];
  /** Why a contender has no figures. */
  readonly failures: Readonly<Record<string, string>>;
}

export interface RowResult extends Omit<Row, "targets"> {
  readonly figures: Readonly<Record<string, Figure>>;
  readonly targets: readonly (Target & { readonly verdict: Verdict })[];
}

export interface Figure extends Estimate {
  /** One for each round. */
  readonly values: readonly number[];
  /** How many times as good as this peer ours is, from the ratios within each round. */
  readonly ratio?: Estimate;
}

/** "level" is a result whose interval includes its target's mark. That does not meet the target. */
export type Verdict = "met" | "level" | "missed" | "not measured";

export function summarize(row: Row, samples: ReadonlyMap<string, readonly Sample[]>): RowResult {
  const valuesOf = (contender: string): number[] =>
    (samples.get(contender) ?? []).flatMap((sample) => sample[row.metric] ?? []);
  const ours = valuesOf(OURS);
  const figures: Record<string, Figure> = {};
  for (const contender of samples.keys()) {
    const values = valuesOf(contender);
    if (values.length === 0) continue;
    const ratios = values.map((theirs, round) => {
      const own = ours[round] ?? Number.NaN;
      return row.better === "higher" ? own / theirs : theirs / own;
    });
    const comparable = contender !== OURS && ratios.every(Number.isFinite);
    figures[contender] = { values, ...estimate(values), ...(comparable && { ratio: estimate(ratios) }) };
  }
  const targets = (row.targets ?? []).map((target) => ({ ...target, verdict: judge(target, figures) }));
  return { ...row, figures, targets };
}

function judge(target: Target, figures: RowResult["figures"]): Verdict {
  const result = "below" in target ? figures[OURS] : figures[target.against]?.ratio;
  if (!result) return "not measured";
  if ("below" in target)
    return ({ below: "met", level: "level", above: "missed" } as const)[compare(result, target.below)];
  const level = target.times === 1 && !target.strictly ? "met" : "level";
  return ({ above: "met", level, below: "missed" } as const)[compare(result, target.times)];
}
