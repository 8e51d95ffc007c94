import { type ReactNode, useMemo } from "react";
import type { Overview as OverviewData, TopicFigures, TopicRow } from "../../../src/protocol.ts";
import { Figures } from "../components/figures.tsx";
import { type Column, Grid } from "../components/grid.tsx";
import { SearchField } from "../components/search-field.tsx";
import { Answered, Empty, Warnings } from "../components/states.tsx";
import {
  counted,
  formatBytes,
  formatCount,
  formatLag,
  formatRate,
  formatSpan,
  isScalable,
  visible,
} from "../format.ts";
import { useCall, useTitle } from "../hooks.ts";
import { hrefWith, topicHref, useRoute } from "../route.ts";
import { StuckBadge } from "./topic/stuck.tsx";

/** Figures that are younger than this are shown as live. */
const FRESH_MS = 10_000;

const MEASURES = {
  in: ({ rateIn }) => rateIn,
  out: ({ rateOut }) => rateOut,
  size: ({ storedBytes }) => storedBytes,
  lag: ({ worst }) => worst?.backlogMessages ?? 0,
  age: ({ worst }) => worst?.oldestAgeMs ?? 0,
} satisfies Record<string, (figures: TopicFigures) => number>;
type Measure = keyof typeof MEASURES;

type Row = TopicRow | { readonly heading: string; readonly count: number };

export function useOverview() {
  return useCall("overview", {}, { everyMs: 1500 });
}

export function Overview(): ReactNode {
  useTitle("Topics");
  return (
    <>
      <div className="toolbar">
        <h1 className="grow">Topics</h1>
        <SearchField label="Search topics" />
      </div>
      <Answered query={useOverview()} loading="Listing the topics…">
        {(overview) => <TopicList {...overview} />}
      </Answered>
    </>
  );
}

function TopicList({ topics, warnings, now }: OverviewData): ReactNode {
  const { q = "", sort: sortParam = "" } = useRoute().params;
  const sort = Object.hasOwn(MEASURES, sortParam) ? (sortParam as Measure) : undefined;
  const found = useMemo(() => {
    const words = q.toLowerCase().split(/\s+/);
    return topics.filter(({ topic }) => words.every((word) => topic.toLowerCase().includes(word)));
  }, [topics, q]);
  const rows = useMemo(() => (sort ? largestFirst(found, sort) : byNamespace(found)), [found, sort]);
  return (
    <>
      <Warnings list={warnings} />
      {found.length === 0 ? (
        <NoTopics search={q.trim()} />
      ) : (
        <>
          <Totals topics={found} now={now} />
          <Grid<Row>
            label="Topics"
            rows={rows}
            columns={columnsOf(sort) as Column<Row>[]}
            keyOf={(row) => ("heading" in row ? row.heading : row.topic)}
            headingOf={(row) =>
              "heading" in row && (
                <>
                  {row.heading} <span className="muted">{counted(row.count, "topic")}</span>
                </>
              )
            }
          />
        </>
      )}
    </>
  );
}

function NoTopics({ search }: { search: string }): ReactNode {
  if (search === "")
    return (
      <Empty title="There are no topics to show">
        Publish something, for example with <code>pulsekit produce orders --file orders.csv</code>, and it shows here.
      </Empty>
    );
  return (
    <Empty title="No topic has that in its name">
      Non-persistent topics and single partitions are not listed.{" "}
      <a href={topicHref(search)}>Open {search} by its name.</a>
    </Empty>
  );
}

function Totals({ topics, now }: Omit<OverviewData, "warnings">): ReactNode {
  const measured = topics.flatMap(({ figures }) => figures ?? []);
  const sum = (measure: Measure): number => measured.reduce((total, each) => total + MEASURES[measure](each), 0);
  const ageMs = now - measured.reduce((oldest, { readAt }) => Math.min(oldest, readAt), now);
  const [behind] = largestFirst(topics, "lag");
  const worst = behind?.figures?.worst;
  const partial = measured.length < topics.length && `in the ${formatCount(measured.length)} with stats so far`;
  return (
    <Figures
      list={[
        {
          label: "Topics",
          value: formatCount(topics.length),
          note: ageMs > FRESH_MS && `figures up to ${formatSpan(ageMs)} old`,
        },
        { label: "Messages in", value: formatRate(sum("in")), note: partial },
        { label: "Messages out", value: formatRate(sum("out")), note: partial },
        { label: "Stored", value: formatBytes(sum("size")), note: partial },
        {
          label: "Worst lag",
          value: worst ? formatLag(worst) : "0",
          note: worst?.backlogMessages ? (
            <a href={topicHref(worst.topic)}>{visible(`${worst.subscription} on ${behind?.name}`)}</a>
          ) : (
            partial
          ),
        },
      ]}
    />
  );
}

function largestFirst(topics: readonly TopicRow[], measure: Measure): TopicRow[] {
  const of = ({ figures }: TopicRow): number => (figures ? MEASURES[measure](figures) : -1);
  return topics.toSorted((a, b) => of(b) - of(a));
}

const { compare } = new Intl.Collator("en", { numeric: true });

const isInternal = ({ name }: TopicRow): number => Number(name.startsWith("_"));

function byNamespace(topics: readonly TopicRow[]): Row[] {
  const groups = new Map<string, TopicRow[]>();
  for (const row of topics.toSorted(
    (a, b) => compare(a.namespace, b.namespace) || isInternal(a) - isInternal(b) || compare(a.name, b.name),
  )) {
    if (!groups.has(row.namespace)) groups.set(row.namespace, []);
    groups.get(row.namespace)?.push(row);
  }
  return [...groups].flatMap(([heading, rows]) => [{ heading, count: rows.length }, ...rows]);
}

function columnsOf(sort: Measure | undefined): Column<TopicRow>[] {
  const measured = (
    title: string,
    measure: Measure,
    width: number,
    text: (figures: TopicFigures) => ReactNode,
  ): Column<TopicRow> => ({
    title,
    width,
    numeric: true,
    sort: { href: hrefWith({ sort: measure }), direction: sort === measure ? "descending" : undefined },
    cell: ({ figures }) =>
      figures && <span className={MEASURES[measure](figures) === 0 ? "muted" : ""}>{text(figures)}</span>,
  });
  return [
    {
      title: "Topic",
      sort: { href: hrefWith({ sort: undefined }), direction: sort ? undefined : "ascending" },
      cell: ({ topic, namespace, name }) => (
        <>
          <a href={topicHref(topic, name.endsWith("-DLQ") ? "dead-letters" : "subscriptions")} title={topic}>
            {sort && <span className="muted">{namespace}/</span>}
            {visible(name)}
          </a>
          {isScalable(topic) && <span className="badge">scalable</span>}
        </>
      ),
    },
    measured("Worst lag", "lag", 110, ({ worst, subscriptions }) =>
      worst ? formatLag(worst) : subscriptions > 0 && "0",
    ),
    measured(
      "Oldest",
      "age",
      90,
      ({ worst }) => typeof worst?.oldestAgeMs === "number" && formatSpan(worst.oldestAgeMs),
    ),
    { title: "Subscription", width: 250, cell: worstSubscription },
    measured("In", "in", 90, ({ rateIn }) => formatRate(rateIn)),
    measured("Out", "out", 90, ({ rateOut }) => formatRate(rateOut)),
    measured("Stored", "size", 100, ({ storedBytes }) => formatBytes(storedBytes)),
  ];
}

function worstSubscription({ figures, problem }: TopicRow): ReactNode {
  if (problem)
    return (
      <span className="badge bad" title={problem}>
        no stats
      </span>
    );
  if (!figures) return <span className="muted">reading…</span>;
  const { worst, subscriptions } = figures;
  if (!worst?.backlogMessages)
    return <span className="muted">{subscriptions === 0 ? "none" : `${subscriptions} caught up`}</span>;
  return (
    <div className="badged">
      <span className="line" title={worst.subscription}>
        {visible(worst.subscription)}
      </span>
      <StuckBadge lag={worst} />
    </div>
  );
}
