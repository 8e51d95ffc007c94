import type { Brokers } from "./brokers.ts";
import type { History } from "./history.ts";
import type { Network } from "./network.ts";

/** What the parts of one run share. */
export interface Scene {
  readonly seed: number;
  /** As `tenant/namespace`. */
  readonly namespace: string;
  readonly brokers: Brokers;
  readonly network: Network;
  readonly history: History;
}
