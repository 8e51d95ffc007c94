// A view's address is in the URL's fragment, so the page works under any path and needs no routes on the server.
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
  // Leave / and : unescaped. They are safe in a fragment, and topic names and message ids are full of them.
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

/**
 * Changes parameters as the user types. It adds no entry to the history, and the field is updated before the next key.
 */
export function replaceParams(changes: Params): void {
  history.replaceState(null, "", hrefWith(changes));
  dispatchEvent(new HashChangeEvent("hashchange"));
}
