import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import UPlot from "uplot";
import { formatBrief, formatTime, shortened, visible } from "../format.ts";

/** These colours stand out on both themes, so a canvas need not be drawn again when the theme changes. */
const COLORS = ["#5b6cf0", "#14a38b", "#e08a1e", "#d6508f", "#2f9fd8", "#9a6be0", "#7f9c1f", "#d9574a"];
const AXIS = { stroke: "#7d8596", font: "11px Inter, sans-serif", ticks: { show: false } };
const GRID = { stroke: "#7d859626", width: 1 };
const LABEL_LENGTH = 21;
const LEAST_SPAN_MS = 30_000;
export const MAX_SERIES = COLORS.length;

export interface Series {
  readonly label: string;
  readonly values: readonly (number | null | undefined)[];
}

export type XAxis =
  /** "live" is a time axis that keeps growing. Its chart's legend shows the latest values. */
  | { readonly kind: "live" | "time" | "number"; readonly values: readonly number[] }
  | { readonly kind: "bars"; readonly values: readonly string[] };

interface ChartProps {
  readonly title: string;
  readonly x: XAxis;
  readonly series: readonly Series[];
  readonly format?: (value: number) => string;
  readonly height?: number;
}

export function Chart({ title, x, series: all, format = formatBrief, height = 150 }: ChartProps): ReactNode {
  const series = all.slice(0, MAX_SERIES);
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<UPlot>(undefined);
  const [hovered, setHovered] = useState<number | null>(null);
  const labelAt = useEffectEvent((index: number) =>
    x.kind === "bars" ? shortened(visible(x.values[index] ?? ""), 16) : "",
  );

  useEffect(() => {
    const element = box.current as HTMLElement;
    const options = optionsFor(x.kind, series.length, (index) => labelAt(index));
    const hooks = { setCursor: [({ cursor }: UPlot) => setHovered(cursor.idx ?? null)] };
    const made = new UPlot({ ...options, hooks, width: element.clientWidth, height }, [[]], element);
    const resizing = new ResizeObserver(() => made.setSize({ width: element.clientWidth, height }));
    resizing.observe(element);
    plot.current = made;
    return () => {
      resizing.disconnect();
      made.destroy();
    };
  }, [x.kind, series.length, height]);

  useEffect(() => {
    const xs = x.kind === "bars" ? x.values.map((_, index) => index) : [...x.values];
    plot.current?.setData([xs, ...series.map(({ values }) => values.map((value) => value ?? null))]);
  }, [x, all]);

  const shown = hovered ?? (x.kind === "live" ? x.values.length - 1 : -1);
  const at = hovered === null ? undefined : x.values[hovered];
  return (
    <figure className="card chart">
      <figcaption>
        <strong>{title}</strong>
        <span className="muted">{typeof at === "number" && x.kind !== "number" ? `${formatTime(at)} UTC` : at}</span>
        <ul>
          {series.map(({ label, values }, index) => (
            <li key={index}>
              <i style={{ background: COLORS[index] }} />
              <span title={label}>{shortened(visible(label), LABEL_LENGTH)}</span>
              <b>{typeof values[shown] === "number" && format(values[shown])}</b>
            </li>
          ))}
        </ul>
      </figcaption>
      <div ref={box} role="img" aria-label={`Chart: ${title}`} style={{ height }} />
    </figure>
  );
}

function optionsFor(
  kind: XAxis["kind"],
  count: number,
  labelAt: (index: number) => string,
): Omit<UPlot.Options, "width" | "height"> {
  const isTime = kind === "live" || kind === "time";
  const ranges: Partial<Record<XAxis["kind"], UPlot.Range.Function>> = {
    live: ({ data: [times] }) => {
      const last = times[times.length - 1] ?? Date.now();
      return [Math.min(times[0] ?? last, last - LEAST_SPAN_MS), last];
    },
    bars: ({ data: [indexes] }) => [-0.5, indexes.length - 0.5],
  };
  const labels: Partial<Record<XAxis["kind"], Partial<UPlot.Axis>>> = {
    live: { values: (_, times) => times.map((time) => formatTime(time).slice(11, 19)), space: 90 },
    bars: { values: (_, indexes) => indexes.map(labelAt), incrs: [1, 2, 5, 10, 20, 50, 100], space: 70 },
  };
  return {
    ms: 1,
    tzDate: (time) => UPlot.tzDate(new Date(time), "Etc/UTC"),
    legend: { show: false },
    padding: [10, 24, 0, 0],
    cursor: { y: false, drag: { x: false }, points: { show: kind === "bars" ? false : undefined } },
    scales: {
      x: { time: isTime, range: ranges[kind] },
      y: { range: (_, min, max) => [Math.min(0, min * 1.1), max > 0 ? max * 1.1 : 1] },
    },
    axes: [
      { ...AXIS, grid: { show: false }, size: kind === "time" ? 40 : 26, ...labels[kind] },
      { ...AXIS, grid: GRID, size: 46, values: (_, values) => values.map(formatBrief) },
    ],
    series: [
      {},
      ...COLORS.slice(0, count).map((color, index): UPlot.Series => {
        if (kind !== "bars")
          return {
            stroke: color,
            width: 1.75,
            fill: `${color}14`,
            points: { show: kind === "live" ? false : undefined },
          };
        return { fill: color, width: 0, points: { show: false }, paths: barsOf(index, count) };
      }),
    ],
  };
}

/** The bars of one series, which stand beside those of the others. */
function barsOf(index: number, count: number): UPlot.Series.PathBuilder | undefined {
  const width = 0.7 / count;
  const scale = 1 as UPlot.Series.BarsPathBuilderFacetUnit;
  return UPlot.paths.bars?.({
    disp: {
      x0: { unit: scale, values: ({ data }) => Array.from(data[0], (x) => x - 0.35 + index * width) },
      size: { unit: scale, values: () => [width] },
    },
  });
}
