import { RotateCcw, Trash2 } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { LetterChoice, LetterList, LetterSource, LetterView } from "../../../../src/protocol.ts";
import { ChangeButton } from "../../components/change-dialog.tsx";
import { Answered, Empty, Loading, RefreshButton, Warnings } from "../../components/states.tsx";
import { counted, formatCount, visible } from "../../format.ts";
import { type CallState, useCall } from "../../hooks.ts";
import { hrefWith, replaceParams, useRoute } from "../../route.ts";
import { useSession } from "../../session.ts";
import { type LetterAction, LetterDialog } from "./letter-dialog.tsx";
import { LetterGrid, letterKey } from "./letter-grid.tsx";
import { LetterPanel } from "./letter-panel.tsx";
import { Reasons } from "./reasons.tsx";

const READING = "Reading the dead letters…";

export function DeadLetters({ topic }: { topic: string }): ReactNode {
  const { subscription, reason } = useRoute().params;
  // While the list loads, it shows the reasons of the previous answer. They are right only for the same subscription,
  // so `key` resets the list when the subscription changes.
  return <OfSubscription key={subscription} source={{ topic, subscription, reason }} />;
}

function OfSubscription({ source }: { source: LetterSource }): ReactNode {
  const query = useCall("deadLetters", source, { keepShown: true });
  const [pending, setPending] = useState<{ action: LetterAction; choice: LetterChoice }>();
  const subscriptions = query.data?.subscriptions ?? [];
  const only = subscriptions.length === 1 ? subscriptions[0] : undefined;
  useEffect(() => {
    if (only !== undefined) replaceParams({ subscription: only });
  }, [only]);
  return (
    <>
      <Answered query={query} loading={READING}>
        {(list) => (
          <>
            <Warnings list={list.warnings} />
            {list.total === 0 ? (
              <NoLetters source={source} list={list} query={query} />
            ) : (
              <Letters
                source={source}
                list={list}
                query={query}
                begin={(action, choice) => setPending({ action, choice })}
              />
            )}
          </>
        )}
      </Answered>
      {pending && (
        <LetterDialog {...pending} onEnded={() => void query.refetch()} onClose={() => setPending(undefined)} />
      )}
    </>
  );
}

interface ListProps {
  readonly source: LetterSource;
  readonly list: LetterList;
  readonly query: CallState<LetterList>;
}

interface LettersProps extends ListProps {
  readonly begin: (action: LetterAction, choice: LetterChoice) => void;
}

function Letters({ source, list, query, begin }: LettersProps): ReactNode {
  const { open } = useRoute().params;
  const { readOnly } = useSession();
  const isOfOtherReason = query.isPlaceholderData;
  const letters = isOfOtherReason ? [] : list.letters;
  const opened = letters.find(({ id }) => id === open);
  // A selection outlasts a refresh, but only the letters that are still listed count.
  const [selectedKeys, setSelectedKeys] = useState<ReadonlySet<string>>(new Set());
  const selected = letters.filter((letter) => selectedKeys.has(letterKey(letter)));
  const select = (some: readonly LetterView[]): void => setSelectedKeys(new Set(some.map(letterKey)));

  const buttons = (some: readonly LetterView[] | undefined, suffix: string): ReactNode => {
    const choice = {
      ...source,
      newestTime: list.newestTime,
      count: some?.length ?? list.matching,
      letters: some?.map(({ topic, id }) => ({ topic, id })),
    };
    return (
      <div className="buttons">
        <ChangeButton className="primary" disabled={query.isFetching} onClick={() => begin("replay", choice)}>
          <RotateCcw size={14} /> Replay{suffix}…
        </ChangeButton>
        <ChangeButton disabled={query.isFetching} onClick={() => begin("discard", choice)}>
          <Trash2 size={14} /> Discard{suffix}…
        </ChangeButton>
      </div>
    );
  };
  return (
    <div className="split">
      <div className="stack">
        <Reasons {...list} current={source.reason} />
        {isOfOtherReason && <Loading>{READING}</Loading>}
        {!isOfOtherReason && letters.length === 0 && (
          <Empty title="No letter with this reason is left">
            <a href={hrefWith({ reason: undefined, open: undefined })}>Show the other letters.</a>
          </Empty>
        )}
        {letters.length > 0 && (
          <>
            <div className="toolbar">
              <p className="muted grow">
                {list.matching > letters.length && `The first ${letters.length} of `}
                {counted(list.matching, "letter")}
                {source.subscription && ` that ${visible(source.subscription)} gave up on`}
              </p>
              <RefreshButton query={query} />
              {selected.length > 0
                ? buttons(selected, ` ${selected.length} selected`)
                : buttons(undefined, ` all ${formatCount(list.matching)}`)}
            </div>
            <LetterGrid letters={letters} opened={opened} selection={readOnly ? undefined : { selected, select }} />
          </>
        )}
      </div>
      {opened && (
        <LetterPanel key={open} letter={opened}>
          {buttons([opened], "")}
        </LetterPanel>
      )}
    </div>
  );
}

function NoLetters({ source: { subscription }, list: { subscriptions }, query }: ListProps): ReactNode {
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
      <RefreshButton query={query} />
    </Empty>
  );
}
