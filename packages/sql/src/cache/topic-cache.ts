import { describeError, isPulsekitError } from "@pulsekit/contracts";
import { Condition } from "@pulsekit/support";
import type { QueryContext, ScanPlan } from "../load/topic-scan.ts";
import { CachedTopic } from "./cached-topic.ts";
import { NotCacheable } from "./follower.ts";
import { type CachedSelection, selectRows } from "./select-rows.ts";
import type { SharedTables } from "./shared-table.ts";

const MAX_VIEWS = 100;
/** A topic that could not be cached is not tried again for this long, as each try may cost a whole read. */
const REFUSAL_MS = 10 * 60_000;

export interface CacheSettings {
  readonly cacheLimitBytes: number;
  readonly memoryLimitBytes: number;
}

/** The views of topics that an engine has loaded. */
export class TopicCache {
  readonly #tables: SharedTables;
  readonly #settings: CacheSettings;
  /** The least recently used comes first. */
  readonly #views = new Map<string, CachedTopic>();
  readonly #refusals = new Map<string, { readonly reason: string; readonly until: number }>();
  /** The views that a query is bringing up to date. Other queries wait for their turn. */
  readonly #busy = new Set<string>();
  readonly #freed = new Condition();
  #holders = 0;

  constructor(tables: SharedTables, settings: CacheSettings) {
    this.#tables = tables;
    this.#settings = settings;
  }

  /** What the cache would do for a scan: bring its rows up to date, load them, or nothing. */
  approach({ repeats }: QueryContext, plan: ScanPlan): "catch-up" | "load" | undefined {
    const { found, compacted, narrowing } = plan;
    const { partitions, limit, ids, top, fromTime, toTime, hasKey } = narrowing;
    const name = nameOf(plan);
    if (limit === 0 || this.refusalOf(plan) !== undefined) return undefined;
    // These take a short read of the plain log, which costs no more than catching up.
    if (!compacted && ((hasKey ? undefined : (limit ?? top)) ?? ids ?? fromTime ?? toTime) !== undefined)
      return undefined;
    const view = this.#views.get(name);
    if (view?.isWhole && view.suits(found)) return "catch-up";
    const isNarrow =
      (limit ?? ids ?? top ?? hasKey) !== undefined ||
      (partitions ?? found.partitions).length < found.partitions.length;
    return isNarrow && !repeats ? undefined : "load";
  }

  /** Why the scan's topic could not be cached, if a recent attempt failed. */
  refusalOf(plan: ScanPlan): string | undefined {
    const refusal = this.#refusals.get(nameOf(plan));
    return refusal && performance.now() < refusal.until ? refusal.reason : undefined;
  }

  /** The rows of a scan as the topic is now, or `undefined` if the query has to read them itself. */
  async select(
    context: QueryContext,
    plan: ScanPlan,
    onProgress: (messages: number) => void,
  ): Promise<CachedSelection | undefined> {
    const name = nameOf(plan);
    if (!this.approach(context, plan)) return undefined;
    while (this.#busy.has(name)) await this.#freed.changed(context.session.signal);
    this.#busy.add(name);
    try {
      for (let approach = this.approach(context, plan); approach; approach = this.approach(context, plan)) {
        const view = this.#open(context, plan, approach);
        try {
          return await selectRows(context.session, view, plan, await view.catchUp(context, plan, onProgress));
        } catch (error) {
          const isBroken = isPulsekitError(error, "LOG_REPLACED");
          const isRefused = error instanceof NotCacheable || /Out of Memory Error|IO Error/.test(describeError(error));
          if (isBroken || isRefused || !view.isWhole) this.#forget(name);
          context.session.signal.throwIfAborted();
          if (isRefused) this.#refuse(name, describeError(error));
          else if (!isBroken) throw error;
          // The topic changed during the load itself. Leave it to a read without the cache, which can report that.
          if (approach === "load") break;
        }
      }
      return undefined;
    } finally {
      this.#busy.delete(name);
      if (this.#holders === 0) this.clear();
      this.#freed.notify();
    }
  }

  /** Keeps the views until the returned function is called, and every other holder has released them too. */
  hold(): () => void {
    this.#holders++;
    return () => {
      if (--this.#holders === 0) this.clear();
    };
  }

  /** Lets go of every view that no query is changing. Results that are being read keep their rows. */
  clear(): void {
    for (const name of this.#views.keys()) if (!this.#busy.has(name)) this.#forget(name);
  }

  #open(context: QueryContext, plan: ScanPlan, approach: "catch-up" | "load"): CachedTopic {
    const name = nameOf(plan);
    if (approach === "load") this.#forget(name);
    const view: CachedTopic =
      this.#views.get(name) ??
      new CachedTopic(context, plan, {
        tables: this.#tables,
        maxHeldBytes: this.#settings.memoryLimitBytes / 2,
        checkSize: () => this.#makeRoom(view),
      });
    this.#views.delete(name);
    this.#views.set(name, view);
    if (this.#views.size > MAX_VIEWS) this.#evictOne();
    return view;
  }

  #makeRoom(growing: CachedTopic): void {
    while (!this.#fits(this.#views.values()))
      if (!this.#fits([growing]) || !this.#evictOne()) throw new NotCacheable("The topic is too large");
  }

  #fits(views: Iterable<CachedTopic>): boolean {
    let [tableBytes, indexBytes] = [0, 0];
    for (const view of views) {
      tableBytes += view.rows.states.tableBytes;
      indexBytes += view.indexBytes;
    }
    return tableBytes <= this.#settings.cacheLimitBytes && indexBytes <= this.#settings.memoryLimitBytes;
  }

  #evictOne(): boolean {
    const idle = [...this.#views.keys()].find((name) => !this.#busy.has(name));
    if (idle !== undefined) this.#forget(idle);
    return idle !== undefined;
  }

  #forget(name: string): void {
    this.#views.get(name)?.rows.table.release();
    this.#views.delete(name);
  }

  #refuse(name: string, reason: string): void {
    const now = performance.now();
    for (const [refused, { until }] of this.#refusals) if (until <= now) this.#refusals.delete(refused);
    this.#refusals.set(name, { reason, until: now + REFUSAL_MS });
  }
}

function nameOf({ topic, compacted }: ScanPlan): string {
  return `${compacted ? "compacted" : "plain"} ${topic}`;
}
