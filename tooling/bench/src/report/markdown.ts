import type { Figure, Results, RowResult } from "../results.ts";
import { formatNumber, labelOf } from "./wording.ts";

/** One table for each suite. The columns are padded, so it reads as well in a terminal. */
export function markdownReport({ setting, scenarios }: Results): string {
  const sections = [...new Set(scenarios.map(({ suite }) => suite))].map((title) => {
    const rows = scenarios.filter(({ suite }) => suite === title).flatMap(({ rows }) => rows);
    return `### ${title}\n\n${table(rows)}`;
  });
  const verdicts = scenarios
    .flatMap(({ rows }) => rows)
    .flatMap(({ targets }) => targets.map(({ verdict }) => verdict));
  const count = (wanted: string): number => verdicts.filter((verdict) => verdict === wanted).length;
  const legend = "± is half the range of the rounds. In brackets: how many times as good Pulsekit is.";
  const tally = `Targets: ${count("met")} met, ${count("missed")} missed, ${count("not measured")} not measured.`;
  return `${[`${setting}\n${legend}`, ...sections, tally].join("\n\n")}\n`;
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
