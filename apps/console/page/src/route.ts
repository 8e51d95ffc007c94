// A view's address is in the fragment, so the page works under any path and needs nothing of the server for it.
import { useMemo, useSyncExternalStore } from "react";

type Params = Readonly<Record<string, string | undefined>>;
export type TopicTab = "subscriptions" | "messages" | "dead-letters" | "table" | "settings";

export interface Route {
  readonly path: string;
  readonly params: Params;
}

function parse(hash: string): Route {
  const [, path = "", query = ""] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  return { path, params: Object.fromEntries(new URLSearchParams(query)) };
}

function onChange(listener: () => void): () => void {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

export function useRoute(): Route {
  const hash = useSyncExternalStore(onChange, () => location.hash);
  return useMemo(() => parse(hash), [hash]);
}

export function href(path: string, params: Params = {}): string {
  const given = Object.entries(params).flatMap(([name, value]) => (value === undefined ? [] : [[name, value]]));
  // These two are safe here, and topics and ids are full of them.
  const query = String(new URLSearchParams(given)).replaceAll("%2F", "/").replaceAll("%3A", ":");
  return `#/${path}${query && `?${query}`}`;
}

export function topicHref(topic: string, tab: TopicTab = "subscriptions", params: Params = {}): string {
  return href(`topic/${tab}`, { topic, ...params });
}

/** The present view's address, with some parameters changed. `undefined` removes one. */
export function hrefWith(changes: Params): string {
  const { path, params } = parse(location.hash);
  return href(path, { ...params, ...changes });
}

export function goTo(address: string): void {
  location.hash = address;
}

/** For what is typed: it adds no step to the history, and the field shows it before the next key. */
export function replaceParams(changes: Params): void {
  history.replaceState(null, "", hrefWith(changes));
  dispatchEvent(new HashChangeEvent("hashchange"));
}
