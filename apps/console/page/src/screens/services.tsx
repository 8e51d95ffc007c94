import { Send } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ServiceAnswer, Services, ServiceTraffic } from "../../../src/protocol.ts";
import { call } from "../api.ts";
import { ChangeButton, ChangeDialog } from "../components/change-dialog.tsx";
import { Chart, MAX_SERIES } from "../components/chart.tsx";
import { type Column, Grid } from "../components/grid.tsx";
import { Answered, Empty, Loading, Warnings } from "../components/states.tsx";
import { ValueBlock } from "../components/value.tsx";
import { formatCount, formatMs, formatRate, formatSpan, visible } from "../format.ts";
import { useCall, useSamples, useTitle } from "../hooks.ts";
import { hrefWith, replaceParams, useRoute } from "../route.ts";
import { useSession } from "../session.ts";

const REQUEST_TIMEOUT_MS = 10_000;
/** Several heartbeat rounds. */
const STALE_MS = 8000;

type Watching = Extract<Services, { state: "watching" }>;
type Instance = Watching["services"][number]["instances"][number];

const measure = (
  title: string,
  of: (row: ServiceTraffic) => number | undefined,
  format: (value: number) => string,
): Column<ServiceTraffic> => ({
  title,
  width: 100,
  numeric: true,
  cell: (row) => {
    const value = of(row);
    return value ? format(value) : <span className="muted">{value === 0 ? format(0) : "–"}</span>;
  },
});

const TRAFFIC: Column<ServiceTraffic>[] = [
  { title: "Namespace", cell: ({ namespace }) => <a href={hrefWith({ namespace })}>{visible(namespace)}</a> },
  measure("Instances", ({ instances }) => instances, formatCount),
  measure("Rate", ({ requestRate }) => requestRate, formatRate),
  measure("Error rate", ({ errorRate }) => errorRate, formatRate),
  measure("Requests", ({ requests }) => requests, formatCount),
  measure("Errors", ({ errors }) => errors, formatCount),
  measure("Rejected", ({ rejected }) => rejected, formatCount),
  measure("p50", ({ p50Ms }) => p50Ms, formatMs),
  measure("p99", ({ p99Ms }) => p99Ms, formatMs),
];

const INSTANCES: Column<Instance>[] = (
  [
    ["Service", "name"],
    ["Version", "version"],
    ["Instance", "instanceId"],
    ["Host", "hostname"],
    ["Process", "pid"],
  ] as const
).map(([title, field]) => ({
  title,
  width: field === "instanceId" ? 220 : 120,
  cell: (instance) => visible(String(instance[field] ?? "")),
}));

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

function Running({
  view,
  samples,
  askedAt,
}: {
  view: Watching;
  samples: readonly Watching[];
  askedAt: number;
}): ReactNode {
  // The server's clock may differ from this one, so the age goes by when each round was first seen.
  const [seen, setSeen] = useState({ readAt: view.readAt, at: askedAt });
  if (seen.readAt !== view.readAt) setSeen({ readAt: view.readAt, at: askedAt });
  const ageMs = askedAt - seen.at;
  const warnings =
    ageMs > STALE_MS
      ? [`No heartbeat has gone through for ${formatSpan(ageMs)}, so this is out of date. The console keeps trying.`]
      : [];
  const busiest = view.traffic
    .toSorted((a, b) => b.requests - a.requests)
    .slice(0, MAX_SERIES)
    .map(({ namespace }) => namespace)
    .sort();
  const chart = (title: string, rate: "requestRate" | "errorRate"): ReactNode => (
    <Chart
      title={title}
      x={{ kind: "live", values: samples.map(({ readAt }) => readAt) }}
      series={busiest.map((label) => ({
        label,
        values: samples.map(({ traffic }) => traffic.find(({ namespace }) => namespace === label)?.[rate]),
      }))}
      format={formatRate}
      height={120}
    />
  );
  return (
    <>
      <Warnings list={warnings} />
      {view.services.length === 0 ? (
        <Empty title="No service has answered">
          Those that were here have stopped. One shows here within seconds of its start.
        </Empty>
      ) : (
        <>
          <div className="charts">
            {chart("Requests a second", "requestRate")}
            {chart("Errors a second", "errorRate")}
          </div>
          <Grid label="Traffic" columns={TRAFFIC} rows={view.traffic} keyOf={({ namespace }) => namespace} />
          <p className="muted">Counts and latency are those of the running instances, since each of them started.</p>
          <Grid label="Instances" columns={INSTANCES} rows={view.services.flatMap(({ instances }) => instances)} />
        </>
      )}
    </>
  );
}

function RequestForm({ known }: { known: readonly string[] }): ReactNode {
  const { namespace = "" } = useRoute().params;
  const [payload, setPayload] = useState('{ "body": {} }');
  const [isAsking, setAsking] = useState(false);
  const [answer, setAnswer] = useState<ServiceAnswer>();
  const run = async (): Promise<string> => {
    setAnswer(undefined);
    setAnswer(await call("request", { namespace, payload, timeoutMs: REQUEST_TIMEOUT_MS }));
    return `${namespace} has answered.`;
  };
  return (
    <section className="card">
      <h2>Send a request</h2>
      <div className="columns">
        <form
          className="fields"
          onSubmit={(event) => {
            event.preventDefault();
            setAsking(true);
          }}
        >
          <label>
            Namespace
            <input
              required
              list="namespaces"
              placeholder="prices:v1"
              value={namespace}
              onChange={({ target }) => replaceParams({ namespace: target.value || undefined })}
            />
          </label>
          <datalist id="namespaces">
            {known.map((each) => (
              <option key={each} value={each} />
            ))}
          </datalist>
          <label>
            Payload
            <textarea rows={4} spellCheck={false} value={payload} onChange={({ target }) => setPayload(target.value)} />
          </label>
          <div className="buttons">
            <button type="submit" className="primary">
              <Send size={14} /> Send…
            </button>
          </div>
        </form>
        {answer && (
          <section className="fields" aria-label="Response">
            <h3>
              Response
              {answer.statusCode !== undefined && (
                <span className={answer.statusCode < 400 ? "badge good" : "badge bad"}>{answer.statusCode}</span>
              )}
              <span className="muted">in {formatMs(answer.tookMs)}</span>
            </h3>
            <Warnings
              list={[
                ...answer.warnings,
                ...(answer.response.isCut ? ["Only the start of this large response is shown."] : []),
              ]}
            />
            <ValueBlock value={answer.response} />
          </section>
        )}
      </div>
      {isAsking && (
        <ChangeDialog
          title={`Send this request to ${namespace}?`}
          action="Send"
          run={run}
          onClose={() => setAsking(false)}
        >
          <p>
            The service acts on it as on any other request. The console waits for {REQUEST_TIMEOUT_MS / 1000} seconds.
          </p>
        </ChangeDialog>
      )}
    </section>
  );
}
