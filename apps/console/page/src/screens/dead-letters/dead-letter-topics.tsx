import type { ReactNode } from "react";
import type { TopicRow } from "../../../../src/protocol.ts";
import { type Column, Grid } from "../../components/grid.tsx";
import { Answered, Empty, Warnings } from "../../components/states.tsx";
import { formatLag, formatRate, formatSpan, visible } from "../../format.ts";
import { useTitle } from "../../hooks.ts";
import { topicHref } from "../../route.ts";
import { useOverview } from "../overview.tsx";

const COLUMNS: Column<TopicRow>[] = [
  {
    title: "Dead-letter topic",
    cell: ({ topic, name }) => <a href={topicHref(topic, "dead-letters")}>{visible(name)}</a>,
  },
  { title: "Namespace", cell: ({ namespace }) => namespace },
  {
    title: "Backlog",
    width: 150,
    numeric: true,
    cell: ({ figures, problem }) => {
      if (figures?.worst) return formatLag(figures.worst);
      return (
        <span className="muted" title={problem}>
          {figures ? (figures.subscriptions > 0 ? "0" : "no subscription") : "unknown"}
        </span>
      );
    },
  },
  {
    title: "Oldest",
    width: 120,
    numeric: true,
    cell: ({ figures }) => typeof figures?.worst?.oldestAgeMs === "number" && formatSpan(figures.worst.oldestAgeMs),
  },
  { title: "Arriving", width: 120, numeric: true, cell: ({ figures }) => figures && formatRate(figures.rateIn) },
];

/** Lists the topics whose names end in -DLQ, as Pulsar's default names do, with the largest backlog first. */
export function DeadLetterTopics(): ReactNode {
  useTitle("Dead letters");
  const waiting = ({ figures }: TopicRow): number => figures?.worst?.backlogMessages ?? 0;
  return (
    <>
      <h1>Dead letters</h1>
      <Answered query={useOverview()} loading="Listing the topics…">
        {({ topics, warnings }) => {
          const rows = topics.filter(({ name }) => name.endsWith("-DLQ")).sort((a, b) => waiting(b) - waiting(a));
          return (
            <>
              <Warnings list={warnings} />
              {rows.length === 0 ? (
                <Empty title="No topic has dead letters">
                  A consumer with the option deadLetter makes its topic when it first gives up on a message.
                </Empty>
              ) : (
                <Grid label="Dead-letter topics" columns={COLUMNS} rows={rows} keyOf={({ topic }) => topic} />
              )}
              <p className="muted">
                These are the topics whose names end in -DLQ. For one with another name, open it from Topics and choose
                Dead letters.
              </p>
            </>
          );
        }}
      </Answered>
    </>
  );
}
