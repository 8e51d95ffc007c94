import type { SubscriptionLag } from "@pulsekit/admin";
import { type ReactNode, useState } from "react";
import type { TopicState } from "../../../../src/protocol.ts";
import { ChangeButton } from "../../components/change-dialog.tsx";
import { MAX_SERIES } from "../../components/chart.tsx";
import { SearchField } from "../../components/search-field.tsx";
import { Empty } from "../../components/states.tsx";
import { counted, formatCount, formatLag, formatSpan, isPersistent, isScalable, visible } from "../../format.ts";
import { hrefWith, topicHref, useRoute } from "../../route.ts";
import { Peek } from "./peek.tsx";
import { ResetDialog } from "./reset-dialog.tsx";
import { Segments } from "./segments.tsx";
import { RetentionWarning } from "./settings.tsx";
import { StuckBadge, StuckNotice } from "./stuck.tsx";
import { TopicCharts } from "./topic-charts.tsx";

const MAX_SHOWN = 50;
const MAX_CONSUMERS = 20;

interface Props {
  readonly topic: string;
  readonly state: TopicState;
  readonly samples: readonly TopicState[];
}

export function Subscriptions({ topic, state, samples }: Props): ReactNode {
  const { peek, q = "" } = useRoute().params;
  const found = state.subscriptions.filter(({ subscription }) => subscription.toLowerCase().includes(q.toLowerCase()));
  // The subscriptions that lag most come first. The order then stays fixed, so that no card moves under the pointer.
  const [places] = useState(() => new Map(state.subscriptions.map(({ subscription }, place) => [subscription, place])));
  const placeOf = ({ subscription }: SubscriptionLag): number => places.get(subscription) ?? places.size;
  const shown = found
    .slice(0, MAX_SHOWN)
    .sort((a, b) => placeOf(a) - placeOf(b) || a.subscription.localeCompare(b.subscription));
  // The dialog's state is kept here, because the subscription's card may leave the list while the dialog is open.
  const [resetting, setResetting] = useState<SubscriptionLag>();
  const latest = state.subscriptions.find(({ subscription }) => subscription === resetting?.subscription);
  return (
    <div className="split">
      <div className="stack flowing">
        <RetentionWarning topic={topic} state={state} />
        <TopicCharts topic={topic} samples={samples} names={found.map(({ subscription }) => subscription)} />
        {state.subscriptions.length === 0 && (
          <Empty title="This topic has no subscriptions">A consumer makes one when it first connects.</Empty>
        )}
        {(state.subscriptions.length > MAX_SERIES || q) && <SearchField label="Search subscriptions" />}
        {state.subscriptions.length > 0 && found.length === 0 && (
          <Empty title="No subscription has that in its name">Try a shorter search.</Empty>
        )}
        {shown.map((lag) => (
          <Subscription key={lag.subscription} topic={topic} lag={lag} onReset={() => setResetting(lag)} />
        ))}
        {found.length > MAX_SHOWN && (
          <p className="muted">
            These are the {MAX_SHOWN} that lag most, of {found.length}. Search for the others.
          </p>
        )}
        {isScalable(topic) && <Segments topic={topic} />}
      </div>
      {peek && <Peek key={peek} topic={topic} subscription={peek} />}
      {resetting && <ResetDialog topic={topic} lag={latest ?? resetting} onClose={() => setResetting(undefined)} />}
    </div>
  );
}

function Subscription({
  topic,
  lag,
  onReset,
}: {
  topic: string;
  lag: SubscriptionLag;
  onReset: () => void;
}): ReactNode {
  const { subscription, type, oldestAgeMs, backlogEntries, consumers } = lag;
  const lettersHref = topicHref(topic, "dead-letters", {
    subscription: topic.endsWith("-DLQ") ? undefined : subscription,
  });
  return (
    <section className="card subscription" aria-label={`Subscription ${subscription}`}>
      <div className="toolbar">
        <h2 className="grow">
          {visible(subscription)}
          {type !== "None" && <span className="badge">{type.replace("_", "-").toLowerCase()}</span>}
          <StuckBadge lag={lag} />
        </h2>
        <dl className="summary">
          <div title={lag.isEstimate ? "An estimate, as the broker's stats count a batch as one" : undefined}>
            <dt>Lag</dt>
            <dd>{formatLag(lag)}</dd>
          </div>
          <div>
            <dt>Oldest</dt>
            <dd>{oldestAgeMs === null ? (backlogEntries > 0 ? "unknown" : "–") : formatSpan(oldestAgeMs)}</dd>
          </div>
        </dl>
        {isPersistent(topic) && (
          <div className="buttons">
            {!isScalable(topic) && (
              <a className="button" href={hrefWith({ peek: subscription })}>
                Peek
              </a>
            )}
            <a className="button" href={lettersHref}>
              Dead letters
            </a>
            <ChangeButton onClick={onReset}>Reset…</ChangeButton>
          </div>
        )}
      </div>
      <StuckNotice lag={lag} />
      {consumers.length > 0 && <Consumers {...lag} />}
    </section>
  );
}

function Consumers({ consumers }: SubscriptionLag): ReactNode {
  return (
    <table className="plain">
      <thead>
        <tr>
          <th>
            {consumers.length > MAX_CONSUMERS
              ? `${MAX_CONSUMERS} of ${counted(consumers.length, "consumer")}`
              : "Consumer"}
          </th>
          <th>Address</th>
          <th>Client</th>
          <th className="numeric">Permits</th>
          <th className="numeric">Unacked</th>
        </tr>
      </thead>
      <tbody>
        {consumers
          .slice(0, MAX_CONSUMERS)
          .map(({ name, address, clientVersion, availablePermits, unackedMessages }, index) => (
            <tr key={index}>
              <td title={name}>{visible(name)}</td>
              <td title={address ?? undefined}>{address}</td>
              <td>{visible(clientVersion ?? "")}</td>
              <td className="numeric">{formatCount(availablePermits)}</td>
              <td className="numeric">{formatCount(unackedMessages)}</td>
            </tr>
          ))}
      </tbody>
    </table>
  );
}
