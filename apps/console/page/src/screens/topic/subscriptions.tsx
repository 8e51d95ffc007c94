import type { SubscriptionLag } from "@pulsekit/admin";
import { type ReactNode, useState } from "react";
import type { TopicState } from "../../../../src/protocol.ts";
import { call } from "../../api.ts";
import { ChangeButton, ChangeDialog } from "../../components/change-dialog.tsx";
import { MAX_SERIES } from "../../components/chart.tsx";
import { SearchField } from "../../components/search-field.tsx";
import { Empty } from "../../components/states.tsx";
import {
  counted,
  formatCount,
  formatLag,
  formatRate,
  formatSpan,
  isScalable,
  localName,
  visible,
} from "../../format.ts";
import { hrefWith, topicHref, useRoute } from "../../route.ts";
import { Peek } from "./peek.tsx";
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
  // The worst are picked, and then sorted by name, so that a card does not move under the pointer.
  const shown = found.slice(0, MAX_SHOWN).sort((a, b) => a.subscription.localeCompare(b.subscription));
  return (
    <div className="split">
      <div className="stack flowing">
        <RetentionWarning topic={topic} state={state} />
        <TopicCharts topic={topic} samples={samples} names={found.map(({ subscription }) => subscription)} />
        {state.subscriptions.length === 0 && (
          <Empty title="This topic has no subscriptions">A consumer makes one when it first connects.</Empty>
        )}
        {(state.subscriptions.length > MAX_SERIES || q) && <SearchField label="Search subscriptions" />}
        {shown.map((lag) => (
          <Subscription key={lag.subscription} topic={topic} lag={lag} />
        ))}
        {found.length > MAX_SHOWN && (
          <p className="muted">
            These are the {MAX_SHOWN} that lag most, of {found.length}. Search for the others.
          </p>
        )}
        {isScalable(topic) && <Segments topic={topic} />}
      </div>
      {peek && <Peek key={peek} topic={topic} subscription={peek} />}
    </div>
  );
}

function Subscription({ topic, lag }: { topic: string; lag: SubscriptionLag }): ReactNode {
  const { subscription, type, oldestAgeMs, backlogEntries, consumers } = lag;
  const [isResetting, setResetting] = useState(false);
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
        <div className="buttons">
          {!isScalable(topic) && (
            <a className="button" href={hrefWith({ peek: subscription })}>
              Peek
            </a>
          )}
          <a className="button" href={lettersHref}>
            Dead letters
          </a>
          <ChangeButton onClick={() => setResetting(true)}>Reset…</ChangeButton>
        </div>
      </div>
      <StuckNotice lag={lag} />
      {consumers.length > 0 && <Consumers {...lag} />}
      {isResetting && <ResetDialog topic={topic} lag={lag} onClose={() => setResetting(false)} />}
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
              <td>{visible(name)}</td>
              <td>{address}</td>
              <td>{visible(clientVersion ?? "")}</td>
              <td className="numeric">{formatCount(availablePermits)}</td>
              <td className="numeric">{formatCount(unackedMessages)}</td>
            </tr>
          ))}
      </tbody>
    </table>
  );
}

function ResetDialog({ topic, lag, onClose }: { topic: string; lag: SubscriptionLag; onClose: () => void }): ReactNode {
  const { subscription } = lag;
  const [target, setTarget] = useState("place");
  const [place, setPlace] = useState("");
  const choices = {
    place: "A time or a message. All before it counts as acked, and all from it on is delivered again.",
    earliest: "The start. Everything that the topic still has is delivered again.",
    latest: `The end. This skips the whole backlog, ${formatLag(lag)} now, for good.`,
  };
  const run = async (): Promise<string> => {
    await call("reset", { topic, subscription, to: target === "place" ? place : target });
    return `${subscription} has been reset.`;
  };
  return (
    <ChangeDialog
      title={`Reset ${subscription} on ${localName(topic)}?`}
      action="Reset"
      isDestructive
      run={run}
      onClose={onClose}
    >
      <fieldset>
        <legend>Where it goes on</legend>
        {Object.entries(choices).map(([value, text]) => (
          <label key={value} className="choice">
            <input type="radio" name="target" checked={target === value} onChange={() => setTarget(value)} />
            {text}
          </label>
        ))}
      </fieldset>
      {target === "place" && (
        <label>
          Time (UTC) or message id
          <input
            required
            value={place}
            placeholder="15m, 2027-03-02 14:30 or 12:40:-1"
            onChange={(event) => setPlace(event.target.value)}
          />
        </label>
      )}
    </ChangeDialog>
  );
}
