import type { Figure, Results, RowResult } from "../results.ts";
import { formatNumber, labelOf } from "./wording.ts";

/** One table for each suite. The columns are padded, so it reads as well in a terminal. */
export function markdownReport(results: Results): string {
  const legend = "± is half the range of the rounds. In brackets: how many times as good Pulsekit is.";
  const sections = [...tablesOf(results)].map(([title, text]) => `### ${title}\n\n${text}`);
  return withTally([`${results.setting}\n${legend}`, ...sections]);
}

/** An earlier report with the tables of these results in place of its own. One from another setting says so. */
export function mergedReport(earlier: string, results: Results): string {
  const [head = "", ...sections] = earlier
    .replace(/^Targets: .*/m, "")
    .trim()
    .split(/\n\n(?=### )/);
  const byHeading = new Map(sections.map((section) => [section.split("\n", 1)[0], section]));
  const setting = head.includes(results.setting) ? "" : `${results.setting}\n\n`;
  for (const [title, text] of tablesOf(results)) byHeading.set(`### ${title}`, `### ${title}\n\n${setting}${text}`);
  return withTally([head, ...byHeading.values()]);
}

function tablesOf({ scenarios }: Results): Map<string, string> {
  const rowsOf = (title: string): RowResult[] => scenarios.flatMap(({ suite, rows }) => (suite === title ? rows : []));
  return new Map(scenarios.map(({ suite }) => [suite, table(rowsOf(suite))]));
}

/** It counts the verdicts in the text, since a merged report has no other record of its older tables. */
function withTally(parts: readonly string[]): string {
  const text = parts.join("\n\n");
  const count = (verdict: string): string =>
    `${text.split(new RegExp(`: \\**${verdict}\\**(?:;| +\\|)`)).length - 1} ${verdict}`;
  return `${text}\n\nTargets: ${["met", "missed", "not measured"].map(count).join(", ")}.\n`;
}

function table(rows: readonly RowResult[]): string {
  const contenders = [...new Set(rows.flatMap(({ figures }) => Object.keys(figures)))];
  const head = ["Work", "Unit", ...contenders.map(labelOf), "Target"];
  const body = rows.map(({ title, unit, figures, targets }) => [
    title,
    unit,
    ...contenders.map((contender) => describeFigure(figures[contender])),
    targets.map(describeTarget).join("; "),
  ]);
  const widths = head.map((_, column) => Math.max(...[head, ...body].map((cells) => cells[column]?.length ?? 0)));
  return [head, widths.map((width) => "-".repeat(width)), ...body]
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`)
    .join("\n");
}

function describeFigure(figure: Figure | undefined): string {
  if (!figure) return "";
  const ratio = figure.ratio === undefined ? "" : ` (${formatNumber(figure.ratio)}×)`;
  return `${formatNumber(figure.median)} ±${Math.round(figure.spread * 100)}%${ratio}`;
}

function describeTarget(target: RowResult["targets"][number]): string {
  const goal = "below" in target ? `below ${target.below}` : `${target.times}× ${labelOf(target.against)}`;
  return `${goal}: ${target.verdict === "missed" ? "**missed**" : target.verdict}`;
}
