import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Download, Play, Square } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { QueryAnswer, QueryStep } from "../../../../src/protocol.ts";
import { stream } from "../../api.ts";
import { Empty, ErrorNotice, Loading, Notice, Warnings } from "../../components/states.tsx";
import { download } from "../../download.ts";
import { counted, formatMs, formatTime, localName } from "../../format.ts";
import { useLiveStream, useTitle } from "../../hooks.ts";
import { goTo, href, hrefWith, useRoute } from "../../route.ts";
import { useSession } from "../../session.ts";
import { AnswerChart, AnswerGrid } from "./answer.tsx";
import { complete } from "./completion.ts";
import { Editor, type EditorHandle } from "./editor.tsx";

export function SqlScreen(): ReactNode {
  useTitle("SQL");
  const { q: query = "", live } = useRoute().params;
  const { namespace } = useSession();
  const queries = useQueryClient();
  const editor = useRef<EditorHandle>(null);
  const [runs, setRuns] = useState(0);
  const run = (changes: { live?: string | undefined } = {}): void => {
    const address = hrefWith({ q: editor.current?.query() || undefined, ...changes });
    if (address === hrefWith({})) setRuns(runs + 1);
    else goTo(address);
  };
  return (
    <>
      <div className="toolbar">
        <h1 className="grow">SQL</h1>
        <label className="choice">
          <input
            type="checkbox"
            checked={!!live}
            onChange={({ target }) => run({ live: target.checked ? "1" : undefined })}
          />
          Live
        </label>
        <button type="button" className="primary" onClick={() => run()}>
          <Play size={14} /> Run <kbd>Ctrl+Enter</kbd>
        </button>
      </div>
      <Editor
        ref={editor}
        query={query}
        onRun={() => run()}
        complete={(context) => complete(context, queries, namespace)}
      />
      {query ? (
        <Run key={JSON.stringify([query, live, runs])} query={query} live={!!live} />
      ) : (
        <Empty title="Each topic is a table">
          <p>
            Bare names are those of {namespace}. Add <code>where __compacted_query__ = true</code> for the latest row of
            each key.
          </p>
          <a className="button" href={href("sql", { q: "show tables" })}>
            Show the tables
          </a>
        </Empty>
      )}
    </>
  );
}

interface RunState {
  readonly progress?: { readonly topic: string; readonly messages: number };
  readonly answer?: QueryAnswer;
  readonly answeredAt?: number;
  readonly stale?: string | null;
  /** Whether a live query has been opened again, and has not answered since. */
  readonly isCatchingUp?: boolean;
  readonly error?: unknown;
}

function Run({ query, live }: { query: string; live: boolean }): ReactNode {
  const [state, setState] = useState<RunState>({});
  const [isCancelled, setCancelled] = useState(false);
  const [startedAt] = useState(Date.now);
  const onStep = (step: QueryStep, isFirst = false): void =>
    setState((earlier) => ({
      ...earlier,
      ...(isFirst && { stale: null, isCatchingUp: true }),
      ...step,
      ...("answer" in step && { answeredAt: Date.now(), isCatchingUp: false }),
    }));
  const liveError = useLiveStream("query", live && !isCancelled ? { query, live } : undefined, onStep);
  useEffect(() => {
    if (live || isCancelled) return undefined;
    const stop = new AbortController();
    (async () => {
      for await (const step of stream("query", { query, live }, stop.signal)) onStep(step);
    })().catch((error: unknown) => stop.signal.aborted || setState({ error }));
    return () => stop.abort();
  }, [query, live, isCancelled]);

  const { progress, answer, answeredAt = 0, stale, isCatchingUp, error = liveError } = state;
  const failure = <ErrorNotice error={error} hasOldData={!!answer} isFinal={!live} />;
  if (!answer) {
    if (error) return failure;
    if (isCancelled) return <Notice>The query was cancelled.</Notice>;
    return (
      <div className="toolbar">
        <Loading>
          {progress ? `Read ${counted(progress.messages, "message")} of ${localName(progress.topic)}…` : "Running…"}
        </Loading>
        <button type="button" onClick={() => setCancelled(true)}>
          <Square size={12} /> Cancel
        </button>
      </div>
    );
  }
  const isLive = !stale && !error && !isCatchingUp;
  return (
    <>
      {failure}
      <Warnings list={[...(stale ? [`This answer may be out of date. ${stale}`] : []), ...answer.warnings]} />
      <Answer query={query} answer={answer}>
        {live && <span className={isLive ? "status good" : "status bad"}>{isLive ? "Live" : "Not live"}</span>}
        <p className="muted grow">
          {counted(answer.rows.length, "row")}
          {live
            ? `, changed at ${formatTime(answeredAt).slice(11, 19)} UTC`
            : ` in ${formatMs(answeredAt - startedAt)}`}
        </p>
      </Answer>
    </>
  );
}

function Answer({ query, answer, children }: { query: string; answer: QueryAnswer; children: ReactNode }): ReactNode {
  const isChart = useRoute().params.view === "chart";
  const [stop] = useState(() => new AbortController());
  useEffect(() => () => stop.abort(), [stop]);
  const saving = useMutation({
    async mutationFn(format: "csv" | "json") {
      const [parts, warnings]: [string[], string[]] = [[], []];
      for await (const step of stream("download", { query, format }, stop.signal)) {
        if ("text" in step) parts.push(step.text);
        else warnings.push(...step.warnings);
      }
      download(parts, format === "csv" ? "query.csv" : "query.jsonl");
      return warnings.filter((warning) => !answer.warnings.includes(warning));
    },
  });
  return (
    <>
      <div className="toolbar">
        <nav className="segmented" aria-label="Form of the answer">
          <a href={hrefWith({ view: undefined })} aria-current={isChart ? undefined : "true"}>
            Grid
          </a>
          <a href={hrefWith({ view: "chart" })} aria-current={isChart ? "true" : undefined}>
            Chart
          </a>
        </nav>
        {children}
        {(["csv", "json"] as const).map((format) => (
          <button
            key={format}
            type="button"
            disabled={saving.isPending}
            onClick={() => saving.mutate(format)}
            title="Runs the query again, and saves all of its rows"
          >
            <Download size={14} /> {format === "csv" ? "CSV" : "JSON Lines"}
          </button>
        ))}
      </div>
      {saving.isPending && <Loading>Running the query again for the download…</Loading>}
      <ErrorNotice error={saving.error} isFinal />
      <Warnings list={saving.data} />
      {answer.rows.length === 0 ? (
        <Empty title="No rows">The query ran, and nothing matched.</Empty>
      ) : isChart ? (
        <AnswerChart {...answer} />
      ) : (
        <AnswerGrid {...answer} />
      )}
    </>
  );
}
