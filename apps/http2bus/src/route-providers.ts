import type { Bus, Subscription } from "@pulsekit/bus";
import { describeError } from "@pulsekit/contracts";
import { noop, sleep, systemClock } from "@pulsekit/support";
import * as v from "valibot";
import { Route } from "./route.ts";
import { type BusRoute, busRouteSchema, type ProviderRoute } from "./settings.ts";

const HEARTBEAT_INTERVAL_MS = 10 * 60_000;
const HEARTBEAT_WINDOW_MS = 5000;

const sender = v.object({ body: v.looseObject({ name: v.string() }) });
const publication = v.object({
  versionHash: v.string(),
  ttl: v.nullish(v.number()),
  routes: v.pipe(v.array(busRouteSchema), v.maxLength(1000)),
});

interface Publication {
  readonly versionHash: string;
  readonly ttlMs: number;
  readonly mounts: ReadonlyMap<ProviderRoute, readonly Route[]>;
  /** Set by the first heartbeat round that its agent misses. */
  expiresAt: number | undefined;
  heard: boolean;
}

/** Follows the routes that remote agents publish, by MSB's announce and heartbeat. */
export class RouteProviders {
  readonly #bus: Bus;
  readonly #mounts: readonly ProviderRoute[];
  readonly #publications = new Map<string, Publication>();
  readonly #stopped = new AbortController();
  #announcements: Subscription | undefined;
  #beating: Promise<void> | undefined;

  constructor(bus: Bus, mounts: readonly ProviderRoute[]) {
    this.#bus = bus;
    this.#mounts = mounts;
  }

  async start(signal: AbortSignal): Promise<void> {
    if (this.#mounts.length === 0) return;
    const { channels } = this.#bus;
    this.#announcements = await channels.subscribe("_http2bus:routes:announce", ({ payload }) => this.#learn(payload), {
      tap: true,
      signal,
    });
    this.#beating = this.#beat();
  }

  routesOf(mount: ProviderRoute): readonly Route[] {
    return this.#current(mount.provider.name)?.mounts.get(mount) ?? [];
  }

  async close(): Promise<void> {
    this.#stopped.abort();
    await Promise.all([this.#announcements?.close(), this.#beating]);
  }

  #current(name: string): Publication | undefined {
    const known = this.#publications.get(name);
    return known?.expiresAt !== undefined && known.expiresAt <= Date.now() ? undefined : known;
  }

  async #beat(): Promise<void> {
    const { signal } = this.#stopped;
    while (!signal.aborted) {
      let pauseMs = HEARTBEAT_INTERVAL_MS;
      try {
        await this.#askAgents(signal);
      } catch (error) {
        if (!signal.aborted) this.#bus.logger.warn({ err: error }, `Could not ask for routes: ${describeError(error)}`);
        pauseMs = HEARTBEAT_WINDOW_MS;
      }
      await sleep(systemClock, pauseMs, signal).catch(noop);
    }
  }

  async #askAgents(signal: AbortSignal): Promise<void> {
    for (const known of this.#publications.values()) known.heard = false;
    const options = { responseTimeoutMs: HEARTBEAT_WINDOW_MS, signal };
    for await (const payload of this.#bus.requester.requestMany("_http2bus:routes:heartbeat", {}, options))
      this.#learn(payload);
    for (const known of this.#publications.values()) if (!known.heard) known.expiresAt ??= Date.now() + known.ttlMs;
  }

  #learn(payload: unknown): void {
    if (!v.is(sender, payload)) return;
    const { name } = payload.body;
    const mounts = this.#mounts.filter(({ provider }) => provider.name === name);
    if (mounts.length === 0) return;
    const parsed = v.safeParse(publication, payload.body, { abortEarly: true });
    if (!parsed.success) {
      const [issue] = parsed.issues;
      return this.#bus.logger.warn(
        { provider: name },
        `Ignored the routes of ${name}: ${v.getDotPath(issue)}: ${issue.message}`,
      );
    }
    const { versionHash, ttl, routes } = parsed.output;
    if (versionHash < (this.#current(name)?.versionHash ?? "")) return;
    const compile = (mount: ProviderRoute): Route[] =>
      routes.map((route: BusRoute) => new Route(route, mount.http?.basePath));
    this.#publications.set(name, {
      versionHash,
      ttlMs: ttl ?? 0,
      mounts: new Map(mounts.map((mount) => [mount, compile(mount)])),
      expiresAt: undefined,
      heard: true,
    });
  }
}
