import type { ReactNode } from "react";
import { withGaps } from "../gaps.ts";
import { Chart } from "./chart.tsx";

interface Props<Sample> {
  readonly title: string;
  readonly samples: readonly Sample[];
  readonly lines: readonly { readonly label: string; readonly of: (sample: Sample) => number | undefined }[];
  readonly format: (value: number) => string;
  readonly height?: number;
}

/** A chart of polled values. It leaves a gap where no values arrived. */
export function LiveChart<Sample extends { readonly readAt: number }>({
  samples,
  lines,
  ...chart
}: Props<Sample>): ReactNode {
  const byTime = new Map(samples.map((sample) => [sample.readAt, sample]));
  const times = withGaps([...byTime.keys()]);
  const readings = times.map((time) => byTime.get(time));
  const series = lines.map(({ label, of }) => ({ label, values: readings.map((sample) => sample && of(sample)) }));
  return <Chart {...chart} x={{ kind: "live", values: times }} series={series} />;
}
