import { type ReactNode, useMemo } from "react";
import type { QueryAnswer } from "../../../../src/protocol.ts";
import { Chart, MAX_SERIES, type XAxis } from "../../components/chart.tsx";
import { type Column, Grid } from "../../components/grid.tsx";
import { Empty, Warnings } from "../../components/states.tsx";
import { visible } from "../../format.ts";

const NUMERIC_TYPE = /^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\(\d+,\d+\))$/;
const TIME_TYPE = /^(DATE|TIMESTAMP[\w ]*)$/;
const MAX_BARS = 100;
const MEASURED_ROWS = 200;

type Row = QueryAnswer["rows"][number];

export function AnswerGrid({ columns, rows }: QueryAnswer): ReactNode {
  const shown = useMemo(
    () =>
      columns.map(({ name, type }, index): Column<Row> => {
        const longest = Math.max(
          name.length + type.length,
          ...rows.slice(0, MEASURED_ROWS).map((row) => row[index]?.length ?? 0),
        );
        return {
          title: name,
          header: (
            <>
              {visible(name)} <small>{visible(type.toLowerCase())}</small>
            </>
          ),
          width: Math.min(480, 8 * longest + 32),
          numeric: NUMERIC_TYPE.test(type),
          cell(row) {
            const cell = row[index] ?? null;
            return cell === null ? (
              <span className="badge">NULL</span>
            ) : (
              <span title={cell.length > 50 ? cell : undefined}>{visible(cell.slice(0, 300))}</span>
            );
          },
        };
      }),
    [columns, rows],
  );
  return <Grid label="Answer" columns={shown} rows={rows} />;
}

/** The first column goes along the axis, and each later numeric one is a series. */
export function AnswerChart({ columns, rows: all }: QueryAnswer): ReactNode {
  const [first, ...others] = columns;
  const numeric = others.flatMap(({ name, type }, index) =>
    NUMERIC_TYPE.test(type) ? [{ name, index: index + 1 }] : [],
  );
  if (!first || numeric.length === 0)
    return (
      <Empty title="There is nothing to draw">
        Select a label or a time first, and then one or more numbers, as in{" "}
        <code>select city, count(*) from orders group by all</code>.
      </Empty>
    );
  const kind = axisOf(first.type, all);
  const xOf = ([cell]: Row): number => (kind === "time" ? utcTime(cell ?? "") : (numberOf(cell) ?? Number.NaN));
  const rows =
    kind === "bars"
      ? all.slice(0, MAX_BARS)
      : all.filter((row) => !Number.isNaN(xOf(row))).sort((a, b) => xOf(a) - xOf(b));
  const x: XAxis =
    kind === "bars" ? { kind, values: rows.map(([cell]) => cell ?? "NULL") } : { kind, values: rows.map(xOf) };
  const series = numeric.map(({ name, index }) => ({ label: name, values: rows.map((row) => numberOf(row[index])) }));
  const warnings = [
    ...(rows.length < all.length ? [`The chart has ${rows.length} of the ${all.length} rows.`] : []),
    ...(series.length > MAX_SERIES ? [`The chart has the first ${MAX_SERIES} numeric columns.`] : []),
  ];
  return (
    <>
      <Warnings list={warnings} />
      <Chart title={`By ${visible(first.name)}`} x={x} series={series} format={String} height={340} />
    </>
  );
}

function axisOf(type: string, rows: readonly Row[]): "time" | "number" | "bars" {
  if (TIME_TYPE.test(type)) return "time";
  if (!NUMERIC_TYPE.test(type)) return "bars";
  const numbers = rows.flatMap(([cell]) => numberOf(cell) ?? []);
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  // Numbers that differ only in their last digits, as 64-bit ids do, become labels. The step between two ticks of their
  // axis would be lost in rounding, and uPlot would add ticks until the tab froze.
  return most - least > 1e-12 * Math.max(-least, most) ? "number" : "bars";
}

function numberOf(cell: string | null | undefined): number | null {
  return cell && Number.isFinite(Number(cell)) ? Number(cell) : null;
}

function utcTime(text: string): number {
  const iso = text.replace(" ", "T").replace(/\+00$/, "Z");
  return Date.parse(/T[\d:.]+$/.test(iso) ? `${iso}Z` : iso);
}
