import { quantile } from "./statistics.ts";
import { OURS, type Row, type Sample, type Target } from "./suite.ts";

/** What results.json holds. */
export interface Results {
  readonly setting: string;
  readonly scenarios: readonly ScenarioResult[];
}

export interface ScenarioResult {
  readonly suite: string;
  readonly name: string;
  readonly rows: readonly RowResult[];
  /** Why a contender has no figures. */
  readonly failures: Readonly<Record<string, string>>;
}

export interface RowResult extends Omit<Row, "targets"> {
  readonly figures: Readonly<Record<string, Figure>>;
  readonly targets: readonly (Target & { readonly verdict: Verdict })[];
}

export interface Figure {
  readonly values: readonly number[];
  readonly median: number;
  /** Half the range of the values, as a share of their median. */
  readonly spread: number;
  /** How many times as good as this peer ours is. */
  readonly ratio?: number;
}

export type Verdict = "met" | "missed" | "not measured";

export function summarize(row: Row, samples: ReadonlyMap<string, readonly Sample[]>): RowResult {
  const valuesOf = (contender: string): number[] =>
    (samples.get(contender) ?? []).flatMap((sample) => sample[row.metric] ?? []);
  const ours = quantile(valuesOf(OURS), 0.5);
  const figures: Record<string, Figure> = {};
  for (const contender of samples.keys()) {
    const values = valuesOf(contender);
    if (values.length === 0) continue;
    const median = quantile(values, 0.5);
    const spread = (Math.max(...values) - Math.min(...values)) / 2 / median || 0;
    const ratio = row.better === "higher" ? ours / median : median / ours;
    figures[contender] = { values, median, spread, ...(contender !== OURS && Number.isFinite(ratio) && { ratio }) };
  }
  const targets = (row.targets ?? []).map((target) => ({ ...target, verdict: judge(target, figures) }));
  return { ...row, figures, targets };
}

function judge(target: Target, figures: RowResult["figures"]): Verdict {
  const value = "below" in target ? figures[OURS]?.median : figures[target.against]?.ratio;
  if (value === undefined) return "not measured";
  return ("below" in target ? value < target.below : value >= target.times) ? "met" : "missed";
}
