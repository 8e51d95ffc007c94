import { CircleAlert, Info, LoaderCircle, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { codeOf, mayPass } from "../api.ts";
import { visible } from "../format.ts";

const ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert };
const ADVICE: Readonly<Record<string, string>> = {
  NOT_AUTHORIZED: "Ask for that permission, or start the console with another role.",
  AUTHENTICATION_FAILED: "Start the console again with credentials that the cluster accepts.",
  TOPIC_NOT_FOUND: "Check the name. Pulsar also deletes a topic that nobody uses.",
  TOOK_TOO_LONG: "Start from a time, or ask for less.",
};

export function Notice({ tone = "info", children }: { tone?: keyof typeof ICONS; children: ReactNode }): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={`notice ${tone}`} role={tone === "error" ? "alert" : undefined}>
      <Icon size={16} />
      <div>{children}</div>
    </div>
  );
}

export function Warnings({ list }: { list: readonly string[] | undefined }): ReactNode {
  if (!list?.length) return null;
  return (
    <Notice tone="warning">
      {list.map((warning) => (
        <p key={warning}>{visible(warning)}</p>
      ))}
    </Notice>
  );
}

interface ErrorProps {
  readonly error: unknown;
  /** Whether the data shown below the notice was loaded before the error. */
  readonly hasOldData?: boolean;
  /** For a call that the page does not repeat by itself. */
  readonly isFinal?: boolean;
  readonly children?: ReactNode;
}

export function ErrorNotice({ error, hasOldData, isFinal, children }: ErrorProps): ReactNode {
  if (!error) return null;
  const message = error instanceof Error ? error.message : "Something failed.";
  const advice = [
    hasOldData && "What you see may be out of date.",
    mayPass(error) && !isFinal && "The console keeps trying.",
    // The client's errors already include this advice. The admin API's errors do not.
    !message.includes("Check the name") && ADVICE[codeOf(error) ?? ""],
  ].filter(Boolean);
  return (
    <Notice tone="error">
      <p>{visible(message)}</p>
      {advice.length > 0 && <p>{advice.join(" ")}</p>}
      {children}
    </Notice>
  );
}

export function Loading({ children }: { children: ReactNode }): ReactNode {
  return (
    <output className="loading">
      <LoaderCircle size={16} />
      {children}
    </output>
  );
}

export function Empty({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <strong>{title}</strong>
      <div>{children}</div>
    </div>
  );
}

interface Refreshable {
  readonly isFetching: boolean;
  readonly refetch: () => unknown;
}

/** The button uses `aria-disabled`, because `disabled` would take the keyboard focus away from it. */
export function RefreshButton({ query, text = "Refresh" }: { query: Refreshable; text?: string }): ReactNode {
  const { isFetching, refetch } = query;
  return (
    <button type="button" className="refresh" aria-disabled={isFetching} onClick={() => isFetching || refetch()}>
      {isFetching ? "Reading…" : text}
    </button>
  );
}

interface AnsweredProps<Data> {
  readonly query: Refreshable & {
    readonly data: Data | undefined;
    readonly error: unknown;
    readonly isPolled: boolean;
  };
  readonly loading: string;
  readonly children: (data: Data) => ReactNode;
}

/** Shows a call's error or a loading indicator, and its latest answer if there is one. */
export function Answered<Data>({ query, loading, children }: AnsweredProps<Data>): ReactNode {
  const { data, error, isPolled } = query;
  return (
    <>
      <ErrorNotice error={error} hasOldData={data !== undefined}>
        {data === undefined && !isPolled && !mayPass(error) && <RefreshButton query={query} text="Try again" />}
      </ErrorNotice>
      {data === undefined ? !error && <Loading>{loading}</Loading> : children(data)}
    </>
  );
}
