import { type ReactNode, useState } from "react";
import type { Services, ServiceTraffic } from "../../../../src/protocol.ts";
import { MAX_SERIES } from "../../components/chart.tsx";
import { type Column, Grid } from "../../components/grid.tsx";
import { LiveChart } from "../../components/live-chart.tsx";
import { Empty, Warnings } from "../../components/states.tsx";
import { formatCount, formatMs, formatRate, formatSpan, visible } from "../../format.ts";
import { hrefWith } from "../../route.ts";

/** After this long without a heartbeat, which is several rounds, the view is marked as out of date. */
const STALE_MS = 8000;

type Watching = Extract<Services, { state: "watching" }>;
type Instance = Watching["services"][number]["instances"][number];

const measure = (
  title: string,
  of: (row: ServiceTraffic) => number | undefined,
  format: (value: number) => string,
): Column<ServiceTraffic> => ({
  title,
  width: 92,
  numeric: true,
  cell: (row) => {
    const value = of(row);
    return value ? format(value) : <span className="muted">{value === 0 ? format(0) : "–"}</span>;
  },
});

const TRAFFIC: Column<ServiceTraffic>[] = [
  { title: "Namespace", cell: ({ namespace }) => <a href={hrefWith({ namespace })}>{visible(namespace)}</a> },
  measure("Instances", ({ instances }) => instances, formatCount),
  measure("Rate", ({ requestRate }) => requestRate, formatRate),
  measure("Error rate", ({ errorRate }) => errorRate, formatRate),
  measure("Requests", ({ requests }) => requests, formatCount),
  measure("Errors", ({ errors }) => errors, formatCount),
  measure("Rejected", ({ rejected }) => rejected, formatCount),
  measure("p50", ({ p50Ms }) => p50Ms, formatMs),
  measure("p99", ({ p99Ms }) => p99Ms, formatMs),
];

const INSTANCES: Column<Instance>[] = (
  [
    ["Service", "name"],
    ["Version", "version"],
    ["Instance", "instanceId"],
    ["Host", "hostname"],
    ["Process", "pid"],
  ] as const
).map(([title, field]) => ({
  title,
  width: field === "instanceId" ? 220 : 120,
  cell: (instance) => visible(String(instance[field] ?? "")),
}));

interface Props {
  readonly view: Watching;
  readonly samples: readonly Watching[];
  /** When `view` came, by the browser's clock. */
  readonly askedAt: number;
}

/** The traffic and the instances of the services that answer the monitor. */
export function Running({ view, samples, askedAt }: Props): ReactNode {
  // The server's clock may differ from the browser's, so measure the age from when the page first saw each round.
  const [seen, setSeen] = useState({ readAt: view.readAt, at: askedAt });
  if (seen.readAt !== view.readAt) setSeen({ readAt: view.readAt, at: askedAt });
  const ageMs = askedAt - seen.at;
  const warnings =
    ageMs > STALE_MS
      ? [`No heartbeat has gone through for ${formatSpan(ageMs)}, so this is out of date. The console keeps trying.`]
      : [];
  const busiest = view.traffic
    .toSorted((a, b) => b.requests - a.requests)
    .slice(0, MAX_SERIES)
    .map(({ namespace }) => namespace)
    .sort();
  const chart = (title: string, rate: "requestRate" | "errorRate"): ReactNode => (
    <LiveChart
      title={title}
      samples={samples}
      lines={busiest.map((label) => ({
        label,
        of: ({ traffic }: Watching) => traffic.find(({ namespace }) => namespace === label)?.[rate],
      }))}
      format={formatRate}
      height={120}
    />
  );
  return (
    <>
      <Warnings list={warnings} />
      {view.services.length === 0 ? (
        <Empty title="No service has answered">
          Those that were here have stopped. One shows here within seconds of its start.
        </Empty>
      ) : (
        <>
          <div className="charts">
            {chart("Requests a second", "requestRate")}
            {chart("Errors a second", "errorRate")}
          </div>
          <Grid label="Traffic" columns={TRAFFIC} rows={view.traffic} keyOf={({ namespace }) => namespace} />
          <p className="muted">Counts and latency are those of the running instances, since each of them started.</p>
          <Grid label="Instances" columns={INSTANCES} rows={view.services.flatMap(({ instances }) => instances)} />
        </>
      )}
    </>
  );
}
