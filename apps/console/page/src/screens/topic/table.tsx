import { type ReactNode, useMemo } from "react";
import type { TablePage, TableRow } from "../../../../src/protocol.ts";
import { type Column, Grid } from "../../components/grid.tsx";
import { Panel } from "../../components/panel.tsx";
import { SearchField } from "../../components/search-field.tsx";
import { Answered, Empty, Loading, RefreshButton, Warnings } from "../../components/states.tsx";
import { ValueLine } from "../../components/value.tsx";
import { counted, formatCount, formatTime, visible } from "../../format.ts";
import { useCall } from "../../hooks.ts";
import { membersOf } from "../../json-text.ts";
import { hrefWith, topicHref, useRoute } from "../../route.ts";
import { MessageCard } from "../messages/message-card.tsx";

const MAX_FIELD_COLUMNS = 20;
const HISTORY_LENGTH = 50;

type Row = TableRow & { readonly members: Map<string, string> | undefined };

/** The latest row of each key. */
export function Table({ topic }: { topic: string }): ReactNode {
  const { q: search = "", key, offset: offsetParam } = useRoute().params;
  const offset = Math.max(0, Math.floor(Number(offsetParam)) || 0);
  const query = useCall("table", { topic, search, offset }, { everyMs: 1000, keepShown: true });
  return (
    <div className="split">
      <div className="stack">
        <div className="toolbar">
          <SearchField label="Search keys" />
          {query.data && query.data.state !== "loading" && !query.error && <Pages page={query.data} offset={offset} />}
        </div>
        <Answered query={query} loading="Opening the table…">
          {(page) =>
            query.isPlaceholderData ? <Loading>Looking for the keys…</Loading> : <Rows page={page} current={key} />
          }
        </Answered>
      </div>
      {key !== undefined && <History key={key} topic={topic} rowKey={key} />}
    </div>
  );
}

function Pages({ page: { state, matching, pageSize, rows }, offset }: { page: TablePage; offset: number }): ReactNode {
  const link = (text: string, to: number): ReactNode => (
    <a className="button" href={hrefWith({ offset: to > 0 ? String(to) : undefined })}>
      {text}
    </a>
  );
  return (
    <>
      <span className={state === "live" ? "status good grow" : "status bad grow"}>
        {state === "live" ? "Live" : "Disconnected, so rows may be out of date"}
      </span>
      <span className="muted">
        {matching > pageSize &&
          rows.length > 0 &&
          `${formatCount(offset + 1)}–${formatCount(offset + rows.length)} of `}
        {counted(matching, "key")}
      </span>
      {offset > 0 && link("Previous", offset - pageSize)}
      {offset + pageSize < matching && link("Next", offset + pageSize)}
    </>
  );
}

function Rows({ page, current }: { page: TablePage; current: string | undefined }): ReactNode {
  const rows = useMemo(
    () =>
      page.rows.map((row) => ({
        ...row,
        members: row.value.form === "json" && !row.value.isCut ? membersOf(row.value.text) : undefined,
      })),
    [page.rows],
  );
  if (page.state === "loading") return <Loading>Reading the topic: {counted(page.keys, "key")} so far…</Loading>;
  return (
    <>
      <Warnings list={page.warnings} />
      {page.keys === 0 && (
        <Empty title="The table is empty">
          Only messages that have a key make rows, and only while the topic keeps them.
        </Empty>
      )}
      {page.keys > 0 && rows.length === 0 && (
        <Empty title="No key matches">Try a shorter search. To search the values, use SQL.</Empty>
      )}
      {rows.length > 0 && (
        <Grid
          label="Rows"
          columns={columnsOf(rows)}
          rows={rows}
          keyOf={({ key }) => key}
          isCurrent={({ key }) => key === current}
        />
      )}
    </>
  );
}

/** A column for each field if every value is an object, and one for the whole value otherwise. */
function columnsOf(rows: readonly Row[]): Column<Row>[] {
  const names = rows.every(({ members, value }) => members && !value.problem)
    ? [...new Set(rows.flatMap(({ members }) => [...(members?.keys() ?? [])]))]
    : [];
  const fields = (names.length > MAX_FIELD_COLUMNS ? [] : names).map((name): Column<Row> => {
    const cells = rows.map(({ members }) => members?.get(name) ?? "");
    const longest = Math.max(name.length, ...cells.map(({ length }) => length));
    return {
      title: visible(name),
      width: Math.min(360, Math.max(100, Math.ceil(longest / 4) * 32 + 24)),
      numeric: cells.every((cell) => /^(-?[\d.]+|null|)$/.test(cell)),
      cell: ({ members }) => visible(members?.get(name) ?? ""),
    };
  });
  const whole: Column<Row> = { title: "Value", cell: ({ value }) => <ValueLine value={value} /> };
  return [
    { title: "Key", width: 180, cell: ({ key }) => <a href={hrefWith({ key })}>{visible(key) || "(empty)"}</a> },
    ...(fields.length > 0 ? fields : [whole]),
    {
      title: "Updated (UTC)",
      width: 220,
      numeric: true,
      cell: ({ publishTime }) => <span className="muted">{formatTime(publishTime)}</span>,
    },
  ];
}

function History({ topic, rowKey: key }: { topic: string; rowKey: string }): ReactNode {
  const filter = { key, property: "", text: "" };
  const query = useCall("messages", { topic, from: "latest", count: HISTORY_LENGTH, filter }, { enabled: key !== "" });
  return (
    <Panel title={`History of ${visible(key)}`} closeHref={hrefWith({ key: undefined })}>
      <div className="toolbar">
        <p className="muted grow">The newest first, as far as the topic keeps them.</p>
        {key !== "" && <RefreshButton query={query} />}
      </div>
      {key === "" ? (
        <Empty title="The key is empty">Use SQL to find the messages that have an empty key.</Empty>
      ) : (
        <Answered query={query} loading="Reading back through the topic…">
          {({ messages, warnings }) => (
            <>
              <Warnings list={warnings} />
              {messages.length === 0 && (
                <Empty title="No history is left">Only the compacted view still has this key.</Empty>
              )}
              {messages.map((message) => (
                <MessageCard key={message.id} topic={topic} message={message} />
              ))}
              {messages.length === HISTORY_LENGTH && (
                <a href={topicHref(topic, "messages", { key, count: "1000" })}>Show more in Messages</a>
              )}
            </>
          )}
        </Answered>
      )}
    </Panel>
  );
}
