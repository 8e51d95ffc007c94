import type { SchemaVersion } from "@pulsekit/admin";
import type { ReactNode } from "react";
import type { TopicState } from "../../../../src/protocol.ts";
import { Facts } from "../../components/figures.tsx";
import { Answered, Notice } from "../../components/states.tsx";
import { JsonBlock } from "../../components/value.tsx";
import { isPersistent, visible } from "../../format.ts";
import { useCall } from "../../hooks.ts";
import { membersOf } from "../../json-text.ts";

interface Props {
  readonly topic: string;
  readonly state: TopicState | undefined;
}

export function Settings({ topic, state }: Props): ReactNode {
  return (
    <div className="stack flowing">
      {state && <RetentionWarning topic={topic} state={state} />}
      <div className="columns">
        <section className="card">
          <h2>Policies in force</h2>
          <Answered query={useCall("policies", { topic })} loading="Reading the policies…">
            {({ values }) => <Facts list={values.map(({ name, json }) => [name, policyText(json)])} />}
          </Answered>
          <p className="muted">
            A limit of -1, or a rate of 0, is no limit. Change them with <code>pulsekit topics</code>,{" "}
            <code>namespaces</code> or <code>apply</code>.
          </p>
        </section>
        <section className="card">
          <h2>Schema versions</h2>
          <Answered query={useCall("schemas", { topic })} loading="Reading the schema registry…">
            {(versions) =>
              versions.length === 0 ? (
                <p className="muted">This topic has no schema, so values are shown as JSON, text or bytes.</p>
              ) : (
                versions
                  .toReversed()
                  .map((each, index) => <Version key={each.version} {...each} isLatest={index === 0} />)
              )
            }
          </Answered>
        </section>
      </div>
    </div>
  );
}

function policyText(json: string): string {
  const members = membersOf(json);
  return members ? [...members].map(([name, value]) => `${name}: ${value}`).join(", ") : json.replaceAll('"', "");
}

function Version({
  version,
  type,
  definition,
  properties,
  isLatest,
}: SchemaVersion & { isLatest: boolean }): ReactNode {
  return (
    <details open={isLatest}>
      <summary>
        Version {version} <span className="badge">{type}</span> {isLatest && <span className="badge good">latest</span>}
      </summary>
      {definition.startsWith("{") ? <JsonBlock json={definition} /> : definition && <pre>{visible(definition)}</pre>}
      <Facts list={Object.entries(properties).map(([name, value]) => [visible(name), visible(value)])} />
    </details>
  );
}

/** Says so if neither a subscription nor a policy keeps the topic's messages. */
export function RetentionWarning({ topic, state }: Props & { state: TopicState }): ReactNode {
  const isUnsubscribed = state.subscriptions.length === 0;
  const { data, error } = useCall("policies", { topic }, { enabled: isUnsubscribed && isPersistent(topic) });
  if (!isPersistent(topic))
    return (
      <Notice tone="warning">This topic is non-persistent: only consumers that are connected get its messages.</Notice>
    );
  if (!isUnsubscribed || !(data || error) || data?.hasRetention) return null;
  return (
    <Notice tone="warning">
      <strong>
        {data?.hasRetention === false ? "Nothing keeps these messages." : "Perhaps nothing keeps these messages."}
      </strong>{" "}
      The topic has no subscription, and{" "}
      {data?.hasRetention === false ? "no retention policy" : "its retention policy could not be read"}. By default
      Pulsar deletes such a topic within two minutes of its last use, unless it is compacted. Set a retention policy, or
      create a subscription.
    </Notice>
  );
}
