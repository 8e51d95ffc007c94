import type { PulsekitError } from "@pulsekit/contracts";
import { type Clock, isRetriable, noop, sleep } from "@pulsekit/support";
import { clientError } from "../errors.ts";
import type { Timing } from "../timing.ts";
import { Cluster, type ClusterSettings } from "./cluster.ts";

export interface FailoverSettings {
  readonly secondaries: readonly ClusterSettings[];
  readonly checkIntervalMs: number;
  readonly switchAfterMs: number;
  readonly switchBackAfterMs: number;
}

/** The primary cluster and any standbys, and which of them is in use. */
export class ClusterSet {
  readonly #primary: Cluster;
  readonly #all: readonly Cluster[];
  readonly #failover: FailoverSettings | undefined;
  readonly #clock: Clock;
  #current: Cluster;

  constructor(primary: ClusterSettings & Pick<Timing, "pollClock">, failover: FailoverSettings | undefined) {
    this.#primary = new Cluster(primary);
    this.#all = [this.#primary, ...(failover?.secondaries ?? []).map((settings) => new Cluster(settings))];
    this.#current = this.#primary;
    this.#failover = failover;
    this.#clock = primary.pollClock;
  }

  get current(): Cluster {
    return this.#current;
  }

  get connectionCount(): number {
    return this.#all.reduce((count, cluster) => count + cluster.pool.size, 0);
  }

  /**
   * Chooses the first cluster whose brokers answer, or else the first that accepts a connection. Then keeps checking
   * the clusters until `stop` aborts.
   */
  async open(signal: AbortSignal, stop: AbortSignal): Promise<void> {
    if (!this.#failover) return this.#primary.lookup.reach(signal);
    const reached: Cluster[] = [];
    let primaryError: unknown;
    let serving: Cluster | undefined;
    for (const cluster of this.#all) {
      try {
        await cluster.lookup.reach(signal);
        reached.push(cluster);
        serving = await this.#firstAnswering([cluster], signal);
        if (serving) break;
      } catch (error) {
        if (cluster !== this.#primary) continue;
        if (!isRetriable(error)) throw error;
        primaryError = error;
      }
    }
    signal.throwIfAborted();
    const chosen = serving ?? reached[0];
    if (!chosen) throw primaryError;
    this.#current = chosen;
    this.#watch(this.#failover, stop).catch(noop);
  }

  close(cause: PulsekitError): void {
    for (const cluster of this.#all) cluster.close(cause);
  }

  async #watch(
    { checkIntervalMs, switchAfterMs, switchBackAfterMs }: FailoverSettings,
    stop: AbortSignal,
  ): Promise<void> {
    let downSince: number | undefined;
    let primaryUpSince: number | undefined;
    for (;;) {
      await sleep(this.#clock, checkIntervalMs, stop);
      const current = this.#current;
      const now = this.#clock.now();
      downSince = (await this.#firstAnswering([current], stop)) ? undefined : (downSince ?? now);
      primaryUpSince =
        current !== this.#primary && (await this.#firstAnswering([this.#primary], stop))
          ? (primaryUpSince ?? now)
          : undefined;

      let next: Cluster | undefined;
      if (primaryUpSince !== undefined && now - primaryUpSince >= switchBackAfterMs) next = this.#primary;
      else if (downSince !== undefined && now - downSince >= switchAfterMs)
        next = await this.#firstAnswering(this.#all, stop);
      if (!next || next === current) continue;
      this.#current = next;
      downSince = undefined;
      current.pool.disconnect(
        clientError("CONNECTION_LOST", `Switched from ${current.url} to ${next.url}`, { retriable: true }),
      );
    }
  }

  async #firstAnswering(clusters: readonly Cluster[], signal: AbortSignal): Promise<Cluster | undefined> {
    for (const cluster of clusters) {
      if (await cluster.lookup.probe(signal).then(() => true, noop)) return cluster;
    }
    return undefined;
  }
}
