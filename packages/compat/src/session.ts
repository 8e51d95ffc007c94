import type { ListenerLanes } from "./consumer/listener-lanes.ts";

/** What a client shares with its producers, consumers and readers. */
export interface Session {
  readonly lanes: ListenerLanes;
  readonly operationTimeoutMs: number;
  /** Aborts when the client starts to close. */
  readonly closed: AbortSignal;
  /** Functions to call when the client starts to close. */
  readonly onClose: Set<() => void>;
}
