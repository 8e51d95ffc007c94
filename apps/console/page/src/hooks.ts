import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useState, useSyncExternalStore } from "react";
import type { Calls, Streams } from "../../src/protocol.ts";
import { CallError, call, mayPass, stream } from "./api.ts";

const RETRY_MS = 2000;
const SAMPLED_MS = 5 * 60_000;
/**
 * After this long without an answer, polled figures are marked as out of date. A broker that hangs gives no error for
 * up to a minute, and its last figures must not look live in the meantime.
 */
const LATE_MS = 10_000;
const LATE = new CallError({ code: "TIMEOUT", message: `No answer has come for ${LATE_MS / 1000} seconds.` });

interface CallOptions {
  /** Asks again this often, while the tab is visible. */
  readonly everyMs?: number;
  readonly enabled?: boolean;
  /** When the input changes, keeps showing the previous answer until the new one arrives. */
  readonly keepShown?: boolean;
}

export type CallState<Output> = UseQueryResult<Output> & { readonly isPolled: boolean };

/** Makes a call and returns its state. After a temporary failure, it retries until it gets an answer. */
export function useCall<Name extends keyof Calls>(
  name: Name,
  input: Calls[Name]["input"],
  { everyMs, enabled = true, keepShown }: CallOptions = {},
): CallState<Calls[Name]["output"]> {
  const query = useQuery<Calls[Name]["output"]>({
    queryKey: [name, input],
    queryFn: ({ signal }) => call(name, input, signal),
    refetchInterval: ({ state }) => everyMs ?? (mayPass(state.error) && RETRY_MS),
    placeholderData: keepShown ? keepPreviousData : undefined,
    enabled,
  });
  // Until there is an answer, each retry clears the query's error. Remember it, so that the notice does not flicker.
  const key = JSON.stringify(input);
  const [failed, setFailed] = useState<{ key: string; error: Error }>();
  if (query.error && query.error !== failed?.error) setFailed({ key, error: query.error });
  const error = query.error ?? (query.isPending && failed?.key === key ? failed.error : null);
  const isPolled = everyMs !== undefined;
  const isLate = useHasLasted(isPolled && query.isFetching && query.data !== undefined, LATE_MS);
  return { ...query, isPolled, error: error ?? (isLate ? LATE : null) } as CallState<Calls[Name]["output"]>;
}

/** Whether the condition has held for this long. */
function useHasLasted(condition: boolean, ms: number): boolean {
  const [hasLasted, setHasLasted] = useState(false);
  useEffect(() => {
    if (!condition) return undefined;
    const timer = setTimeout(setHasLasted, ms, true);
    return () => {
      clearTimeout(timer);
      setHasLasted(false);
    };
  }, [condition, ms]);
  return hasLasted;
}

/**
 * Follows an endless stream, and opens it again after a temporary failure. The stream is closed while the tab is
 * hidden, which frees the server's readers and one of the browser's few connections. `isFirst` is true for the first
 * step each time that the stream is opened.
 */
export function useLiveStream<Name extends keyof Streams>(
  name: Name,
  input: Streams[Name]["input"] | undefined,
  onStep: (step: Streams[Name]["output"], isFirst: boolean) => void,
): unknown {
  const [error, setError] = useState<unknown>();
  const isVisible = useSyncExternalStore(onVisibilityChange, () => !document.hidden);
  const key = isVisible && input ? JSON.stringify(input) : undefined;
  const handle = useEffectEvent(onStep);
  useEffect(() => {
    if (key === undefined) return undefined;
    const stop = new AbortController();
    let retry: number | undefined;
    const follow = async (): Promise<void> => {
      try {
        let isFirst = true;
        for await (const step of stream(name, JSON.parse(key) as Streams[Name]["input"], stop.signal)) {
          setError(undefined);
          handle(step, isFirst);
          isFirst = false;
        }
      } catch (failure) {
        if (stop.signal.aborted) return;
        setError(failure);
        if (mayPass(failure)) retry = window.setTimeout(() => void follow(), RETRY_MS);
      }
    };
    void follow();
    return () => {
      stop.abort();
      clearTimeout(retry);
    };
  }, [name, key]);
  return error;
}

function onVisibilityChange(listener: () => void): () => void {
  document.addEventListener("visibilitychange", listener);
  return () => document.removeEventListener("visibilitychange", listener);
}

/** The last few minutes of a polled value, for a chart. */
export function useSamples<Sample extends { readonly readAt: number }>(latest: Sample | undefined): Sample[] {
  const [samples, setSamples] = useState<Sample[]>([]);
  if (latest && latest.readAt !== samples.at(-1)?.readAt) {
    // The server's clock may be set back, and a chart needs its times in order.
    const kept = samples.filter(({ readAt }) => readAt < latest.readAt && readAt > latest.readAt - SAMPLED_MS);
    setSamples([...kept, latest]);
  }
  return samples;
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Pulsekit`;
  }, [title]);
}
