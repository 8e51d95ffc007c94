import { type ReactNode, useState } from "react";
import { call } from "../../api.ts";
import { ChangeButton, ChangeDialog } from "../../components/change-dialog.tsx";
import { Answered, Empty, Loading } from "../../components/states.tsx";
import { useCall, useSamples, useTitle } from "../../hooks.ts";
import { useSession } from "../../session.ts";
import { RequestForm } from "./request-form.tsx";
import { Running } from "./running.tsx";

export function ServicesScreen(): ReactNode {
  useTitle("Services");
  const query = useCall("services", {}, { everyMs: 1000 });
  const samples = useSamples(query.data?.state === "watching" ? query.data : undefined);
  return (
    <>
      <h1>Services</h1>
      <div className="stack flowing">
        <Answered query={query} loading="Looking for services…">
          {(data) => {
            if (data.state === "watching")
              return <Running view={data} samples={samples} askedAt={query.dataUpdatedAt} />;
            if (data.state === "needs-topics") return <NeedsTopics topics={data.topics} />;
            if (data.state === "starting") return <Loading>Waiting for the services to answer a heartbeat…</Loading>;
            return (
              <Empty title={`No service has reported in ${data.namespace}`}>
                Start one with <code>pulsekit run</code>. If yours are elsewhere, start the console with{" "}
                <code>--pulsar-namespace</code> or <code>--no-durable</code>.
              </Empty>
            );
          }}
        </Answered>
        {!useSession().readOnly && (
          <RequestForm known={samples.at(-1)?.traffic.map(({ namespace }) => namespace) ?? []} />
        )}
      </div>
    </>
  );
}

function NeedsTopics({ topics }: { topics: readonly string[] }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const names = topics.map((topic) => (
    <p key={topic}>
      <code>{topic}</code>
    </p>
  ));
  const run = (): Promise<string> => call("watchServices", {}).then(() => "The console is watching the services.");
  return (
    <Empty title="The services need a topic to answer on">
      <p>
        The console asks them to report every two seconds while this screen is open. Looking creates nothing, and this
        is missing:
      </p>
      {names}
      {useSession().readOnly && (
        <p>
          This console is read-only. Create it with <code>pulsekit topics create</code>.
        </p>
      )}
      <ChangeButton className="primary" onClick={() => setAsking(true)}>
        Create it and watch…
      </ChangeButton>
      {isAsking && (
        <ChangeDialog title="Create what the monitor needs?" action="Create" run={run} onClose={() => setAsking(false)}>
          {names}
        </ChangeDialog>
      )}
    </Empty>
  );
}
