import type { Results, RowResult } from "../results.ts";
import { OURS } from "../suite.ts";
import { formatNumber, labelOf } from "./wording.ts";

const COLUMNS = 2;
const PANEL_WIDTH = 440;
const LABEL_WIDTH = 80;
const MAX_BAR_WIDTH = 280;
const LINE_HEIGHT = 18;
const MARGIN = 16;

/** A panel of bars for each row that asks for one. Each panel has its own linear scale, from zero. */
export function svgChart(results: Results): string {
  const rows = chartedRows(results);
  const panelHeight = LINE_HEIGHT * (2 + Math.max(0, ...rows.map(({ figures }) => Object.keys(figures).length)));
  const width = 2 * MARGIN + COLUMNS * PANEL_WIDTH;
  const height = 2 * MARGIN + Math.ceil(rows.length / COLUMNS) * panelHeight;
  const panels = rows.map((row, index) => {
    const [x, y] = [MARGIN + (index % COLUMNS) * PANEL_WIDTH, MARGIN + Math.floor(index / COLUMNS) * panelHeight];
    return `<g transform="translate(${x} ${y})">\n${panel(row)}\n</g>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img" font-family="sans-serif" font-size="12" fill="#1f2328">
<title>Pulsekit beside other clients</title>
<rect width="${width}" height="${height}" fill="#fff"/>
${panels.join("\n")}
</svg>
`;
}

/** An earlier chart with the panels of these results in place of those that have the same heading. */
export function mergedChart(earlier: string, results: Results): string {
  const panels = new Map(
    chartedRows(results)
      .map(panel)
      .map((text) => [text.split("\n", 1)[0], text]),
  );
  return earlier.replace(/^(<text y="12">.*)[^]*?(?=\n<\/g>)/gm, (old, heading: string) => panels.get(heading) ?? old);
}

function chartedRows({ scenarios }: Results): RowResult[] {
  return scenarios.flatMap(({ rows }) => rows).filter(({ chart, figures }) => chart && OURS in figures);
}

function panel({ title, unit, figures, better = "lower" }: RowResult): string {
  const longest = Math.max(...Object.values(figures).map(({ median }) => median));
  const bars = Object.entries(figures).map(([contender, { median }], index) => {
    const top = LINE_HEIGHT * (index + 1);
    const length = Math.max(1, Math.round((MAX_BAR_WIDTH * median) / longest));
    return (
      `<text y="${top + 12}">${escapeXml(labelOf(contender))}</text>` +
      `<rect x="${LABEL_WIDTH}" y="${top + 1}" width="${length}" height="14" fill="${contender === OURS ? "#0969da" : "#afb8c1"}"/>` +
      `<text x="${LABEL_WIDTH + length + 6}" y="${top + 12}">${formatNumber(median)}</text>`
    );
  });
  const note = `${escapeXml(unit)}, ${better} is better`;
  const heading = `<text y="12"><tspan font-weight="bold">${escapeXml(title)}</tspan> (${note})</text>`;
  return [heading, ...bars].join("\n");
}

function escapeXml(text: string): string {
  return text.replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
}
