import type { Figure, Results, RowResult, ScenarioResult, Verdict } from "../results.ts";
import { MIN_ROUNDS } from "../statistics.ts";
import { OURS, type Target } from "../suite.ts";
import { describeRatio, formatNumber, labelOf } from "./wording.ts";

const VERDICTS: Readonly<Record<Verdict, string>> = {
  met: "met",
  level: "**level, so not met**",
  missed: "**missed**",
  "not measured": "not measured",
};

/** One table for each suite. The columns are padded, so it reads as well in a terminal. */
export function markdownReport(results: Results): string {
  const legend = "In brackets: how many times as good Pulsekit is, and that ratio's 90% interval.";
  return withTally([legend, ...sectionsOf(results).values()]);
}

/** The tables of `titles` in that order, from these results or else from an earlier report. */
export function mergedReport(earlier: string, results: Results, titles: readonly string[]): string {
  const older = earlier
    .replace(/^Targets: .*/m, "")
    .split(/^(?=### )/m)
    .map((section) => section.trim());
  const newer = sectionsOf(results);
  return withTally(
    titles.flatMap((title) => newer.get(title) ?? older.find((section) => section.startsWith(`### ${title}\n`)) ?? []),
  );
}

/** The ratios of the rows that ask for a place in the README. */
export function readmeTable({ scenarios }: Results): string {
  const rows = scenarios.flatMap(({ rows }) => rows).filter(({ readme }) => readme);
  const peers = contendersOf(rows).filter((contender) => contender !== OURS);
  const body = rows.map(({ title, figures }) => [
    title,
    ...peers.map((peer) => {
      const ratio = figures[peer]?.ratio;
      return ratio ? describeRatio(ratio, (value, interval) => `${value} (${interval})`) : "";
    }),
  ]);
  return `${padded(["Work", ...peers.map(labelOf)], body)}\n`;
}

function sectionsOf({ scenarios }: Results): Map<string, string> {
  const sectionOf = (title: string): string => {
    const own = scenarios.filter(({ suite }) => suite === title);
    return `### ${title}\n\n${describeRuns(own)}\n\n${table(own.flatMap(({ rows }) => rows))}`;
  };
  return new Map(scenarios.map(({ suite }) => [suite, sectionOf(suite)]));
}

/** If a table comes from runs that differ, each sentence names its scenarios. */
function describeRuns(scenarios: readonly ScenarioResult[]): string {
  const names = new Map<string, string[]>();
  for (const { name, setting, rounds, scale } of scenarios) {
    const sizes = scale === 1 ? "" : ` at ${scale} of the usual sizes`;
    const caveat = rounds < MIN_ROUNDS ? ", too few for a 90% interval" : "";
    const text = `${setting}. Medians of ${rounds} rounds${sizes}${caveat}`;
    names.set(text, [...(names.get(text) ?? []), name]);
  }
  return [...names].map(([text, own]) => (names.size === 1 ? `${text}.` : `${text}: ${own.join(", ")}.`)).join("\n");
}

/** It counts the verdicts in the text, since a merged report has no other record of its older tables. */
function withTally(parts: readonly string[]): string {
  const text = parts.join("\n\n");
  const counts = Object.entries(VERDICTS).map(
    ([verdict, words]) => `${text.split(`: ${words}`).length - 1} ${verdict}`,
  );
  return `${text}\n\nTargets: ${counts.join(", ")}.\n`;
}

function contendersOf(rows: readonly RowResult[]): string[] {
  return [...new Set(rows.flatMap(({ figures }) => Object.keys(figures)))];
}

function table(rows: readonly RowResult[]): string {
  const contenders = contendersOf(rows);
  const body = rows.map(({ title, unit, figures, targets }) => [
    title,
    unit,
    ...contenders.map((contender) => describeFigure(figures[contender])),
    targets.map((target) => `${describeGoal(target)}: ${VERDICTS[target.verdict]}`).join("; "),
  ]);
  return padded(["Work", "Unit", ...contenders.map(labelOf), "Target"], body);
}

function padded(head: readonly string[], body: readonly string[][]): string {
  const widths = head.map((_, column) => Math.max(...[head, ...body].map((cells) => cells[column]?.length ?? 0)));
  return [head, widths.map((width) => "-".repeat(width)), ...body]
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`)
    .join("\n");
}

function describeFigure(figure: Figure | undefined): string {
  if (!figure) return "";
  const { median, low, high, ratio } = figure;
  const text = `${formatNumber(median)} ±${Math.round((50 * (high - low)) / median) || 0}%`;
  return ratio ? `${text} (${describeRatio(ratio, (value, interval) => `${value}, ${interval}`)})` : text;
}

function describeGoal(target: Target): string {
  if ("below" in target) return `below ${target.below}`;
  const peer = labelOf(target.against);
  if (target.times !== 1) return `${target.times}× ${peer}`;
  return target.strictly ? `better than ${peer}` : `at least level with ${peer}`;
}
