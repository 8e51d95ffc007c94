import type { ReactNode } from "react";
import type { MessageView } from "../../../../src/protocol.ts";
import { type Column, Grid } from "../../components/grid.tsx";
import { ValueLine } from "../../components/value.tsx";
import { formatBytes, formatTime, visible } from "../../format.ts";
import { hrefWith, useRoute } from "../../route.ts";
import { MessagePanel } from "./message-panel.tsx";

export const KEY_COLUMN: Column<MessageView> = {
  title: "Key",
  width: 140,
  cell: ({ key = "" }) => visible(key.slice(0, 200)),
};
export const VALUE_COLUMN: Column<MessageView> = { title: "Value", cell: ({ value }) => <ValueLine value={value} /> };

export function timeColumn(title: string): Column<MessageView> {
  return {
    title,
    width: 220,
    cell: ({ id, publishTime }) => (
      <a className="time" href={hrefWith({ open: id })}>
        {formatTime(publishTime)}
      </a>
    ),
  };
}

const COLUMNS: Column<MessageView>[] = [
  timeColumn("Published (UTC)"),
  KEY_COLUMN,
  VALUE_COLUMN,
  {
    title: "Size",
    width: 90,
    numeric: true,
    cell: ({ value }) => <span className="muted">{formatBytes(value.bytes)}</span>,
  },
];

interface Props {
  readonly topic: string;
  readonly messages: readonly MessageView[];
  /** Shown in place of an empty list. */
  readonly children: ReactNode;
}

/** Messages, and beside them the one that the address names as `open`. */
export function MessageList({ topic, messages, children }: Props): ReactNode {
  const { open } = useRoute().params;
  return (
    <div className="split">
      <div className="stack">
        {messages.length === 0 ? (
          children
        ) : (
          <Grid
            label="Messages"
            columns={COLUMNS}
            rows={messages}
            keyOf={({ id }) => id}
            isCurrent={({ id }) => id === open}
          />
        )}
      </div>
      {open && <MessagePanel key={open} topic={topic} id={open} listed={messages.find(({ id }) => id === open)} />}
    </div>
  );
}
