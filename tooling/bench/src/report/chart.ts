import type { Figure, Results, RowResult } from "../results.ts";
import { OURS } from "../suite.ts";
import { describeRatio, formatNumber, labelOf } from "./wording.ts";

const COLUMNS = 2;
const PANEL_WIDTH = 430;
const LABEL_WIDTH = 76;
const MAX_BAR_WIDTH = 230;
const LINE_HEIGHT = 18;
const MARGIN = 16;
const HEAD_HEIGHT = 54;
const TITLE = "CPU for ordinary code, beside the official clients";
const LEGEND =
  "Shorter is better. A bar is the median, and its line the 90% interval. In brackets: a peer's CPU over Pulsekit's.";
const GREY = "#59636e";

/** A panel of bars for each row that asks for one. Each panel has its own linear scale, from zero. */
export function svgChart({ scenarios }: Results): string {
  const rows = scenarios.flatMap(({ rows }) => rows).filter(({ chart, figures }) => chart && OURS in figures);
  const panels: string[] = [];
  let top = MARGIN + HEAD_HEIGHT;
  for (let first = 0; first < rows.length; first += COLUMNS) {
    const line = rows.slice(first, first + COLUMNS);
    for (const [column, row] of line.entries())
      panels.push(`<g transform="translate(${MARGIN + column * PANEL_WIDTH} ${top})">\n${panel(row)}\n</g>`);
    top += LINE_HEIGHT * (2 + Math.max(...line.map(({ figures }) => Object.keys(figures).length)));
  }
  const width = 2 * MARGIN + COLUMNS * PANEL_WIDTH;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${top}" viewBox="0 0 ${width} ${top}" role="img" font-family="sans-serif" font-size="12" fill="#1f2328">
<title>${TITLE}</title>
<rect width="${width}" height="${top}" fill="#fff"/>
<text x="${MARGIN}" y="${MARGIN + 14}" font-size="16" font-weight="bold">${TITLE}</text>
<text x="${MARGIN}" y="${MARGIN + 34}" fill="${GREY}">${LEGEND}</text>
${panels.join("\n")}
</svg>
`;
}

function panel({ title, unit, figures }: RowResult): string {
  const longest = Math.max(...Object.values(figures).map(({ high }) => high));
  const xOf = (value: number): number => LABEL_WIDTH + Math.max(1, Math.round((MAX_BAR_WIDTH * value) / longest));
  const bars = Object.entries(figures).map(([contender, figure], index) =>
    bar(contender, figure, LINE_HEIGHT * (index + 1), xOf),
  );
  const heading = `<tspan font-weight="bold">${escapeXml(title)}</tspan> <tspan fill="${GREY}">(${escapeXml(unit)})</tspan>`;
  return [`<text y="12">${heading}</text>`, ...bars].join("\n");
}

function bar(
  contender: string,
  { median, low, high, ratio }: Figure,
  top: number,
  xOf: (value: number) => number,
): string {
  const note = ratio ? ` <tspan fill="${GREY}">(${describeRatio(ratio, (value) => value)})</tspan>` : "";
  const fill = contender === OURS ? "#218bff" : "#c4ccd4";
  return (
    `<text y="${top + 12}">${escapeXml(labelOf(contender))}</text>` +
    `<rect x="${LABEL_WIDTH}" y="${top + 1}" width="${xOf(median) - LABEL_WIDTH}" height="14" fill="${fill}"/>` +
    `<path d="M${xOf(low)} ${top + 8}H${xOf(high)}" stroke="#1f2328"/>` +
    `<text x="${xOf(high) + 6}" y="${top + 12}">${formatNumber(median)}${note}</text>`
  );
}

function escapeXml(text: string): string {
  return text.replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
}
