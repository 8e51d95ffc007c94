import type { Brokers } from "./brokers.ts";
import type { History } from "./history.ts";
import type { Network } from "./network.ts";
import type { Servers } from "./servers.ts";
import type { TableHistory } from "./table-history.ts";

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
