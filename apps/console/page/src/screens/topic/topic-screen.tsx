import { Database } from "lucide-react";
import type { ReactNode } from "react";
import type { TopicState } from "../../../../src/protocol.ts";
import { Answered, Empty } from "../../components/states.tsx";
import {
  counted,
  formatBytes,
  formatLag,
  formatRate,
  isPersistent,
  isScalable,
  localName,
  visible,
} from "../../format.ts";
import { useCall, useSamples, useTitle } from "../../hooks.ts";
import { href, type TopicTab, topicHref } from "../../route.ts";
import { useSession } from "../../session.ts";
import { DeadLetters } from "../dead-letters/dead-letters.tsx";
import { Messages } from "../messages/messages.tsx";
import { tableName } from "../sql/table-name.ts";
import { Settings } from "./settings.tsx";
import { Subscriptions } from "./subscriptions.tsx";
import { Table } from "./table.tsx";

const TABS: Readonly<Record<TopicTab, string>> = {
  subscriptions: "Subscriptions",
  messages: "Messages",
  "dead-letters": "Dead letters",
  table: "Table",
  settings: "Policies and schema",
};
/** The tabs that are hidden for a non-persistent topic, which stores no messages. */
const OF_STORED_MESSAGES = ["dead-letters", "table"];

export function TopicScreen({ topic, tab }: { topic: string; tab: string }): ReactNode {
  const { namespace } = useSession();
  const state = useCall("topic", { topic }, { everyMs: 1500 });
  const samples = useSamples(state.data);
  const name = localName(topic);
  useTitle(name);
  const tabs = Object.entries(TABS).filter(([each]) => isPersistent(topic) || !OF_STORED_MESSAGES.includes(each));
  const content: Readonly<Record<string, () => ReactNode>> = {
    subscriptions: () => (
      <Answered query={state} loading="Reading the topic's stats…">
        {(data) => <Subscriptions topic={topic} state={data} samples={samples} />}
      </Answered>
    ),
    messages: () => <Messages topic={topic} />,
    "dead-letters": () => <DeadLetters topic={topic} />,
    table: () => <Table topic={topic} />,
    settings: () => <Settings topic={topic} state={state.data} />,
  };
  return (
    <>
      <div className="toolbar">
        <div className="grow">
          <p className="crumbs">
            <a href={href("")}>Topics</a>
            {name !== topic && ` / ${visible(topic.slice(0, -name.length - 1))}`}
          </p>
          <h1>
            {visible(name)}
            {isScalable(topic) && <span className="badge">scalable</span>}
            {!!state.data?.partitions && <span className="badge">{counted(state.data.partitions, "partition")}</span>}
          </h1>
        </div>
        {state.data && !state.error && <Summary topic={topic} state={state.data} />}
        <a className="button" href={href("sql", { q: `select *\nfrom ${tableName(topic, namespace)}\nlimit 100` })}>
          <Database size={14} /> Query
        </a>
      </div>
      <nav className="tabs" aria-label="Views of the topic">
        {tabs.map(([each, title]) => (
          <a key={each} href={topicHref(topic, each as TopicTab)} aria-current={each === tab ? "page" : undefined}>
            {title}
          </a>
        ))}
      </nav>
      {Object.hasOwn(content, tab) ? content[tab]?.() : <Empty title="There is no such view">Choose one above.</Empty>}
    </>
  );
}

function Summary({ topic, state }: { topic: string; state: TopicState }): ReactNode {
  const { rateIn, rateOut, isAverage, storedBytes } = state;
  const [worst] = state.subscriptions;
  // The first reading has only the broker's average rate, which may be 0 for a busy topic, so do not show it. A
  // scalable topic has only averages, so they are shown.
  const rateText = (rate: number): string => (isAverage && !isScalable(topic) ? "…" : formatRate(rate));
  const figures = {
    In: rateText(rateIn),
    Out: rateText(rateOut),
    Stored: formatBytes(storedBytes),
    ...(worst && { "Worst lag": formatLag(worst) }),
  };
  return (
    <dl className="summary">
      {Object.entries(figures).map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
