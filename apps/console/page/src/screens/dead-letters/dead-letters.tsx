import { RotateCcw, Trash2 } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { LetterChoice, LetterList, LetterSource, LetterView } from "../../../../src/protocol.ts";
import { ChangeButton } from "../../components/change-dialog.tsx";
import { Facts } from "../../components/figures.tsx";
import { type Column, Grid } from "../../components/grid.tsx";
import { Answered, Empty, Notice, Warnings } from "../../components/states.tsx";
import { counted, formatCount, localName, visible } from "../../format.ts";
import { useCall } from "../../hooks.ts";
import { hrefWith, replaceParams, topicHref, useRoute } from "../../route.ts";
import { useSession } from "../../session.ts";
import { KEY_COLUMN, timeColumn, VALUE_COLUMN } from "../messages/message-list.tsx";
import { MessagePanel } from "../messages/message-panel.tsx";
import { type LetterAction, LetterDialog } from "./letter-dialog.tsx";

const NO_REASON = "No reason was recorded";

export function DeadLetters({ topic }: { topic: string }): ReactNode {
  const { subscription, reason } = useRoute().params;
  const source = { topic, subscription, reason };
  const query = useCall("deadLetters", source, { keepShown: true });
  const [pending, setPending] = useState<{ action: LetterAction; choice: LetterChoice }>();
  const [only, ...others] = query.isPlaceholderData ? [] : (query.data?.subscriptions ?? []);
  const chosen = others.length === 0 ? only : undefined;
  useEffect(() => {
    if (chosen !== undefined) replaceParams({ subscription: chosen });
  }, [chosen]);
  return (
    <>
      <Answered query={query} loading="Reading the dead letters…">
        {(list) => (
          <>
            <Warnings list={list.warnings} />
            <Letters
              key={query.dataUpdatedAt}
              {...{ source, list }}
              isReading={query.isFetching}
              refresh={() => void query.refetch()}
              begin={(action, choice) => setPending({ action, choice })}
            />
          </>
        )}
      </Answered>
      {pending && (
        <LetterDialog {...pending} onEnded={() => void query.refetch()} onClose={() => setPending(undefined)} />
      )}
    </>
  );
}

interface Props {
  readonly source: LetterSource;
  readonly list: LetterList;
  readonly isReading: boolean;
  readonly refresh: () => void;
  readonly begin: (action: LetterAction, choice: LetterChoice) => void;
}

function Letters({ source, list, isReading, refresh, begin }: Props): ReactNode {
  const { letters, matching, newestTime } = list;
  const { open } = useRoute().params;
  const { readOnly } = useSession();
  const [selected, setSelected] = useState<ReadonlySet<LetterView>>(new Set());
  const refreshButton = (
    <button type="button" onClick={refresh} disabled={isReading}>
      {isReading ? "Reading…" : "Refresh"}
    </button>
  );
  if (list.total === 0)
    return <NoLetters {...source} subscriptions={list.subscriptions} refreshButton={refreshButton} />;

  const buttons = (some: readonly LetterView[] | undefined, suffix: string): ReactNode => {
    const choice = {
      ...source,
      newestTime,
      count: some?.length ?? matching,
      letters: some?.map(({ topic, id }) => ({ topic, id })),
    };
    const disabled = isReading || choice.count === 0;
    return (
      <div className="buttons">
        <ChangeButton className="primary" disabled={disabled} onClick={() => begin("replay", choice)}>
          <RotateCcw size={14} /> Replay{suffix}…
        </ChangeButton>
        <ChangeButton disabled={disabled} onClick={() => begin("discard", choice)}>
          <Trash2 size={14} /> Discard{suffix}…
        </ChangeButton>
      </div>
    );
  };
  const opened = letters.find(({ id }) => id === open);
  const columns: Column<LetterView>[] = [
    ...(readOnly ? [] : [selectionColumn(letters, selected, setSelected)]),
    timeColumn("Died (UTC)"),
    KEY_COLUMN,
    { title: "Reason", cell: ({ reason }) => visible(reason ?? "") },
    {
      title: "Origin",
      width: 170,
      cell: ({ originTopic = "", originSubscription }) =>
        visible([localName(withoutPartition(originTopic)), originSubscription].filter(Boolean).join(" · ")),
    },
    VALUE_COLUMN,
  ];
  return (
    <div className="split">
      <div className="stack">
        <Reasons {...list} current={source.reason} />
        <div className="toolbar">
          <p className="muted grow">
            {matching > letters.length && `The first ${letters.length} of `}
            {counted(matching, "letter")}
            {source.subscription && ` that ${visible(source.subscription)} gave up on`}
          </p>
          {refreshButton}
          {selected.size > 0
            ? buttons([...selected], ` ${selected.size} selected`)
            : buttons(undefined, ` all ${formatCount(matching)}`)}
        </div>
        {letters.length > 0 && (
          <Grid label="Dead letters" columns={columns} rows={letters} isCurrent={(letter) => letter === opened} />
        )}
      </div>
      {opened && (
        <MessagePanel key={open} title="Dead letter" topic={opened.topic} id={opened.id} listed={opened}>
          <Notice tone="warning">{visible(opened.reason ?? NO_REASON)}</Notice>
          <Origin letter={opened} />
          {buttons([opened], "")}
        </MessagePanel>
      )}
    </div>
  );
}

function NoLetters({
  subscription,
  subscriptions,
  refreshButton,
}: LetterSource & { subscriptions: readonly string[]; refreshButton: ReactNode }): ReactNode {
  if (subscriptions.length > 0)
    return (
      <Empty title="These subscriptions have dead letters">
        <div className="buttons">
          {subscriptions.map((each) => (
            <a key={each} className="button" href={hrefWith({ subscription: each })}>
              {visible(each)}
            </a>
          ))}
        </div>
      </Empty>
    );
  return (
    <Empty title={`No dead letters are waiting${subscription ? ` for ${visible(subscription)}` : ""}`}>
      <p>If a consumer sends them to a topic with a name of its own, open that topic.</p>
      {refreshButton}
    </Empty>
  );
}

function Reasons({ groups, total, current }: LetterList & { current: string | undefined }): ReactNode {
  const rows = [{ reason: undefined, count: total }, ...groups];
  return (
    <nav className="card reasons" aria-label="Reasons">
      {rows.map(({ reason, count }) => (
        <a
          key={String(JSON.stringify(reason))}
          href={hrefWith({ reason, open: undefined })}
          aria-current={reason === current ? "true" : undefined}
        >
          <span className="line">{reason === undefined ? "All reasons" : visible(reason) || NO_REASON}</span>
          <span className="range">{reason !== undefined && <i style={{ width: `${(100 * count) / total}%` }} />}</span>
          <b>{formatCount(count)}</b>
        </a>
      ))}
    </nav>
  );
}

function Origin({ letter: { originTopic, originSubscription, originId } }: { letter: LetterView }): ReactNode {
  const original = originTopic && originId && (
    <a href={topicHref(originTopic, "messages", { from: originId, open: originId })}>{visible(originId)}</a>
  );
  return (
    <Facts
      list={[
        [
          "Came from",
          originTopic && (
            <a key="topic" href={topicHref(withoutPartition(originTopic))}>
              {visible(originTopic)}
            </a>
          ),
        ],
        ["Subscription", originSubscription && visible(originSubscription)],
        ["Original", original],
      ]}
    />
  );
}

function selectionColumn(
  letters: readonly LetterView[],
  selected: ReadonlySet<LetterView>,
  select: (letters: ReadonlySet<LetterView>) => void,
): Column<LetterView> {
  const toggle = (letter: LetterView): void =>
    select(new Set(selected.has(letter) ? [...selected].filter((each) => each !== letter) : [...selected, letter]));
  const isAll = selected.size === letters.length;
  return {
    title: "Selected",
    width: 40,
    header: (
      <input
        type="checkbox"
        aria-label="Select all that are listed"
        checked={isAll}
        onChange={() => select(new Set(isAll ? [] : letters))}
      />
    ),
    cell: (letter) => (
      <input
        type="checkbox"
        aria-label={`Select ${letter.key ?? letter.id}`}
        checked={selected.has(letter)}
        onChange={() => toggle(letter)}
      />
    ),
  };
}

function withoutPartition(topic: string): string {
  return topic.replace(/-partition-\d+$/, "");
}
