import { setTimeout as sleep } from "node:timers/promises";
import { createAdmin } from "@pulsekit/admin";
import { type Client, isPulsekitError } from "@pulsekit/client";
import { readCompacted } from "@pulsekit/compacted-reader";
import { openSql, type Sql, type SqlRow } from "@pulsekit/sql";
import type { TableView } from "@pulsekit/tableview";
import type { Scene } from "./scene.ts";
import { StoredView } from "./stored-view.ts";
import type { Judge, Row } from "./table-history.ts";

const READ_PAUSE_MS = 4000;
const COMPACTION_PAUSE_MS = 8000;
const COMPACTION_LIMIT_MS = 60_000;

const SUMS = `select __partition__ as partition, __key__ as key, count(*) as count, sum(amount) as sum from "table" group by all`;
const LATEST_SUMS = `select __key__ as key, sum(amount) as sum from "table" where __compacted_query__ = true group by all`;

/** Counts answers: those that were checked in full, and for each error or warning code, those that reported it. */
export type Tally = Record<string, number>;

/** An error or a warning by which an answer says that it may not be right. */
interface Doubt {
  readonly code: string;
  readonly message: string;
}

/** Reads the table, and passes the answer to `judge` unless the read itself reports that it may be wrong. */
type Read = (judge: Judge) => Promise<Doubt | undefined>;

/** Reads the table in every way, again and again, while the broker compacts it. */
export class Queries {
  readonly answers: Record<string, Tally> = {};
  readonly stored: StoredView;
  compactions = 0;
  readonly #scene: Scene;
  readonly #client: Client;
  readonly #sql: Sql;
  readonly #topic: string;
  readonly #reads: Record<string, Read>;
  readonly #stopped = new AbortController();
  #loops: Promise<void>[] = [];

  static async open(scene: Scene, client: Client, view: TableView): Promise<Queries> {
    return new Queries(scene, client, view, await openSql(client, { namespace: scene.namespace }));
  }

  private constructor(scene: Scene, client: Client, view: TableView, sql: Sql) {
    this.#scene = scene;
    this.#client = client;
    this.#sql = sql;
    this.stored = new StoredView(scene);
    this.#topic = `${scene.namespace}/table`;
    this.#reads = {
      "compacted read": (judge) => this.#readCompacted(judge),
      "SQL sum": (judge) =>
        this.#query(SUMS, (rows) =>
          judge.sums(
            rows.map(({ key, partition, count, sum }) => ({
              key: key as string,
              partition: Number(partition),
              count: Number(count),
              sum: Number(sum),
            })),
          ),
        ),
      "compacted SQL sum": (judge) =>
        this.#query(LATEST_SUMS, (rows) =>
          judge.latest(
            "compacted sum",
            rows.map(({ key, sum }) => ({ key: key as string, amount: Number(sum) })),
          ),
        ),
      "refreshed view": async (judge) => {
        await view.refresh();
        judge.latest(
          "view",
          [...view.entries()].map(([key, value]) => ({ key, value })),
        );
        return undefined;
      },
      "restarted stored view": async (judge) => {
        const doubt = await this.stored.restartAndRead();
        if (doubt) return doubt;
        judge.latest(
          "stored view",
          [...this.stored.rows].map(([key, value]) => ({ key, value })),
        );
        return undefined;
      },
    };
  }

  /** Call it once the table has rows, as a query of an empty one has no column to sum. */
  start(): void {
    const reading = Object.entries(this.#reads).map(([name, read]) => this.#keepReading(name, read));
    this.#loops = [...reading, this.#keepCompacting()];
  }

  /** Resolves when the reads that are under way have ended by themselves. */
  async stop(): Promise<void> {
    this.#stopped.abort();
    await Promise.all(this.#loops);
  }

  /**
   * Runs each read before and after a last compaction. With no faults and no sends, each read has one right answer, and
   * must report no error or warning.
   */
  async audit(): Promise<void> {
    const { brokers, history } = this.#scene;
    const readAll = async (when: string): Promise<void> => {
      for (const [name, read] of Object.entries(this.#reads)) {
        const doubt = await this.#ask(`the ${name} ${when}`, read);
        if (doubt) history.report("error", `the ${name} ${when} said ${doubt.code}: ${doubt.message}`);
      }
    };
    await readAll("at the end");
    await brokers.admin((admin) => admin.topics.compact(this.#topic));
    this.compactions++;
    await readAll("after the last compaction");
  }

  async close(): Promise<void> {
    await Promise.all([this.#sql.close(), this.stored.close()]);
  }

  async #keepReading(name: string, read: Read): Promise<void> {
    const tally: Tally = {};
    this.answers[name] = tally;
    let round = 0;
    do {
      const start = performance.now();
      const doubt = await this.#ask(`${name} ${++round}`, read);
      const tookMs = Math.round(performance.now() - start);
      if (doubt) this.#scene.log(`${name} ${round} said after ${tookMs} ms: ${doubt.code}: ${doubt.message}`);
      const outcome = doubt?.code ?? "judged";
      tally[outcome] = (tally[outcome] ?? 0) + 1;
    } while (await this.#pause(READ_PAUSE_MS));
  }

  async #keepCompacting(): Promise<void> {
    do {
      const signal = AbortSignal.any([this.#stopped.signal, AbortSignal.timeout(COMPACTION_LIMIT_MS)]);
      await createAdmin(this.#scene.brokers.adminUrl)
        .topics.compact(this.#topic, { signal })
        .then(
          () => this.compactions++,
          (error: unknown) => this.#stopped.signal.aborted || this.#scene.log(`a compaction failed: ${String(error)}`),
        );
    } while (await this.#pause(COMPACTION_PAUSE_MS));
  }

  /** Waits for `ms`. Resolves with false once the reads have been stopped. */
  #pause(ms: number): Promise<boolean> {
    return sleep(ms, true, { signal: this.#stopped.signal }).catch(() => false);
  }

  async #ask(name: string, read: Read): Promise<Doubt | undefined> {
    const { table, history } = this.#scene;
    try {
      return await read(table.begin(name));
    } catch (error) {
      if (isPulsekitError(error)) return error;
      history.report("error", `${name} threw an error without a code: ${String(error)}`);
      return { code: "none", message: String(error) };
    }
  }

  async #readCompacted(judge: Judge): Promise<Doubt | undefined> {
    const rows: Row[] = [];
    const warnings: Doubt[] = [];
    let unreadable: Doubt | undefined;
    const onWarning = (warning: Doubt): void => void warnings.push(warning);
    for await (const message of readCompacted(this.#client, { topic: this.#topic, onWarning })) {
      const { key = "", error } = message;
      unreadable ??= error;
      rows.push(error ? { key, unreadable: true } : { key, value: message.value ?? Buffer.alloc(0) });
    }
    if (warnings.length === 0) judge.latest("compacted read", rows);
    return warnings[0] ?? unreadable;
  }

  async #query(statement: string, judge: (rows: SqlRow[]) => void): Promise<Doubt | undefined> {
    const result = await this.#sql.query(statement);
    const rows = await result.toArray();
    // EMPTY_TOPIC does not say that the answer may be wrong. It states that the topic is empty, which is checked too.
    const doubt = result.warnings.find(({ code }) => code !== "EMPTY_TOPIC");
    if (!doubt) judge(rows);
    return doubt;
  }
}
