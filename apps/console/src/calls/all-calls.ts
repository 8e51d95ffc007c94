import { shownUrl } from "@pulsekit/support";
import { type Call, type CallName, type Handlers, nothing } from "../call.ts";
import { DEFAULT_NAMESPACE, type Settings } from "../options.ts";
import { deadLetterCalls } from "./dead-letters.ts";
import { messageCalls } from "./messages.ts";
import { overviewCalls } from "./overview.ts";
import { serviceCalls } from "./services.ts";
import { sqlCalls } from "./sql.ts";
import { subscriptionCalls } from "./subscriptions.ts";
import { tableCalls } from "./tables.ts";
import { topicCalls } from "./topics.ts";

export interface ConsoleCalls {
  readonly byName: ReadonlyMap<string, Call>;
  clusterName(): string;
  close(): Promise<void>;
}

/** Creates every call that the page can make. Aborting `closed` stops the work that goes on between requests. */
export function openCalls(settings: Settings, closed: AbortSignal): ConsoleCalls {
  const { client, admin, name, namespaces } = settings;
  const namespace = namespaces?.[0] ?? DEFAULT_NAMESPACE;
  const clusterName = (): string => {
    const url = shownUrl(client.stats().url);
    return name === undefined ? url : `${name} (${url})`;
  };
  const [topics, tables, sql, services] = [
    topicCalls(settings),
    tableCalls(settings),
    sqlCalls(settings, namespace),
    serviceCalls(settings),
  ] as const;
  const handlers: Handlers<CallName> = {
    session: {
      kind: "stats",
      input: nothing,
      run: async (_, { readOnly }) => ({ cluster: clusterName(), readOnly, namespace }),
    },
    health: {
      kind: "stats",
      input: nothing,
      run: async (_, { signal }) => ({ version: await admin.version({ signal }) }),
    },
    ...overviewCalls(settings, closed),
    ...subscriptionCalls(settings),
    ...messageCalls(settings),
    ...deadLetterCalls(settings),
    ...topics.handlers,
    ...tables.handlers,
    ...sql.handlers,
    ...services.handlers,
  };
  return {
    byName: new Map<string, Call>(Object.entries(handlers)),
    clusterName,
    async close() {
      await Promise.all([topics, tables, sql, services].map(({ shared }) => shared.close()));
    },
  };
}
