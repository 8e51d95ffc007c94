import { randomBytes } from "node:crypto";
import { Brokers } from "./brokers.ts";
import { History } from "./history.ts";
import { Network } from "./network.ts";
import { type Deployment, Servers } from "./servers.ts";
import { TableHistory } from "./table-history.ts";

export interface SceneOptions extends Deployment {
  readonly seed: number;
  /** Called with the network before any client connects. */
  readonly tamper?: (network: Network) => void;
  readonly log?: (line: string) => void;
  /** Aborts when the servers are about to be closed, so that none is started again. */
  readonly closing?: AbortSignal;
}

/** What the parts of one run share. */
export interface Scene {
  readonly seed: number;
  /** As `tenant/namespace`. */
  readonly namespace: string;
  readonly brokers: Brokers;
  readonly servers: Servers;
  readonly network: Network;
  readonly history: History;
  readonly table: TableHistory;
  readonly log: (line: string) => void;
}

/** Gives `work` a new namespace with deduplication, fault proxies and an empty history. */
export async function inScene<T>(options: SceneOptions, work: (scene: Scene) => Promise<T>): Promise<T> {
  const { seed, log = () => {} } = options;
  const servers = new Servers(options, log);
  options.closing?.addEventListener("abort", () => servers.close());
  let network: Network | undefined;
  try {
    const namespace = `public/chaos-${randomBytes(4).toString("hex")}`;
    const brokers = new Brokers(servers);
    await brokers.admin((admin) => admin.namespaces.create(namespace));
    await brokers.admin((admin) => admin.namespaces.setDeduplication(namespace, true));
    network = await Network.start(
      options.brokers.map(({ url }) => url),
      options.proxy?.url,
    );
    options.tamper?.(network);
    const history = new History((text) => log(`VIOLATION ${text}`));
    return await work({ seed, namespace, brokers, servers, network, history, table: new TableHistory(history), log });
  } finally {
    servers.close();
    await network?.close();
  }
}
