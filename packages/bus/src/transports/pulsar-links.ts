import { describeError, type Logger, type Resource } from "@pulsekit/contracts";

/** Pulsekit's consumers, readers and producers have `stats`. An object without it counts as connected. */
export interface Connectivity extends Resource {
  stats?(): { readonly connected: boolean };
}

export function isConnected(link: Connectivity): boolean {
  return link.stats?.().connected ?? true;
}

/** The open subscriptions and producers of one connection, by which its health is judged. */
export class PulsarLinks {
  readonly subscriptions: Set<{ readonly connected: boolean }> = new Set();
  readonly producers: Set<Connectivity> = new Set();
  readonly #logger: Logger;
  #failed = false;

  constructor(logger: Logger) {
    this.#logger = logger;
  }

  get healthy(): boolean {
    if (this.#failed) return false;
    if (this.subscriptions.size > 0) return [...this.subscriptions].every(({ connected }) => connected);
    // One topic may refuse its producer, for example at a backlog quota. That does not mean that the broker is gone.
    return this.producers.size === 0 || [...this.producers].some(isConnected);
  }

  /** Records that a subscription has failed permanently. */
  failed(topic: string, error: unknown): void {
    this.#failed = true;
    this.#logger.error({ topic, err: error }, `Stopped receiving from ${topic}: ${describeError(error)}`);
  }
}
