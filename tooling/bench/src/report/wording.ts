import { compare, type Estimate } from "../statistics.ts";
import { OURS } from "../suite.ts";

const LABELS: Readonly<Record<string, string>> = {
  [OURS]: "Pulsekit",
  npm: "npm client",
  cpp: "C++",
  java: "Java",
  "java-v5": "Java v5",
  partitioned: "Pulsekit, partitioned",
  nats: "NATS",
  "nats-tuned": "NATS, noAsyncTraces",
  memory: "Pulsekit, in memory",
  lmdb: "bare LMDB",
};

export function labelOf(contender: string): string {
  return LABELS[contender] ?? contender;
}

/** Three significant digits, which is more than any of these measurements repeats to. */
export function formatNumber(value: number): string {
  return value.toLocaleString("en-US", { maximumSignificantDigits: 3 });
}

/** A ratio whose interval includes 1 is "level". */
export function describeRatio(ratio: Estimate, layOut: (value: string, interval: string) => string): string {
  const value = compare(ratio, 1) === "level" ? "level" : `${formatNumber(ratio.median)}×`;
  return layOut(value, `${formatNumber(ratio.low)}–${formatNumber(ratio.high)}`);
}
