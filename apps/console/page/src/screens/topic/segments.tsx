import type { SegmentLayout } from "@pulsekit/admin";
import type { ReactNode } from "react";
import { type Column, Grid } from "../../components/grid.tsx";
import { Answered } from "../../components/states.tsx";
import { formatTime } from "../../format.ts";
import { useCall } from "../../hooks.ts";

const HASHES = 65_536;

const COLUMNS: Column<SegmentLayout>[] = [
  { title: "Segment", width: 90, cell: ({ id }) => id },
  {
    title: "State",
    width: 100,
    cell: ({ sealed }) => <span className={sealed ? "badge" : "badge good"}>{sealed ? "sealed" : "active"}</span>,
  },
  {
    title: "Share of the keys",
    cell: ({ hashStart, hashEnd, sealed }) => (
      <span
        className="range"
        role="img"
        aria-label={`Hashes ${hashStart} to ${hashEnd}`}
        title={`Hashes ${hashStart} to ${hashEnd}`}
      >
        <i
          className={sealed ? "sealed" : ""}
          style={{ left: percent(hashStart), width: percent(hashEnd - hashStart + 1) }}
        />
      </span>
    ),
  },
  { title: "Buckets", width: 90, numeric: true, cell: ({ buckets }) => buckets },
  {
    title: "Parents",
    width: 110,
    cell: ({ parents, migratedFrom }) => (migratedFrom ? "migrated" : parents.join(", ")),
  },
  { title: "Created (UTC)", width: 180, cell: ({ createdAt }) => formatTime(createdAt).slice(0, 19) },
];

function percent(hashes: number): string {
  return `${(100 * hashes) / HASHES}%`;
}

export function Segments({ topic }: { topic: string }): ReactNode {
  return (
    <>
      <h2>Segments</h2>
      <Answered query={useCall("segments", { topic }, { everyMs: 5000 })} loading="Reading the layout…">
        {(segments) => <Grid label="Segments" columns={COLUMNS} rows={segments} />}
      </Answered>
    </>
  );
}
