import { PulsekitError } from "@pulsekit/contracts";
import { counted } from "@pulsekit/support";
import { inLogOrder } from "../ids/in-log-order.ts";
import { withHiddenColumns } from "../load/payloads/hidden-columns.ts";
import { type QueryContext, type ScanPlan, TopicScan } from "../load/topic-scan.ts";
import { planQuery } from "../plan/plan-query.ts";
import { prepareQuery } from "../prepare-query.ts";
import { quoteText } from "../quote.ts";
import type { Session } from "../session.ts";
import type { QueryReport } from "../types.ts";
import { describeCache, describeScan, type Step } from "./describe-scan.ts";

/** The query that follows EXPLAIN or EXPLAIN ANALYZE. */
interface Explained {
  readonly query: string;
  readonly analyze: boolean;
}

/** Takes EXPLAIN off a statement. Gives `undefined` if it has none. */
export async function parseExplain(session: Session, statement: string): Promise<Explained | undefined> {
  if (typeof statement !== "string" || !/explain/i.test(statement) || statement.includes("\0")) return undefined;
  const [first, second, third] = await session.rows(
    "SELECT start, lower(word) FROM sql_tokenize($1::VARCHAR) WHERE token_type <> 'COMMENT' ORDER BY start LIMIT 3",
    [statement],
  );
  if (first?.[1] !== "explain") return undefined;
  const analyze = /^analy[sz]e$/.test(String(second?.[1]));
  const start = analyze ? third : second;
  if (!start || (start[1] === "(" && /^(format|analy[sz]e)$/.test(String(third?.[1]))))
    throw new PulsekitError(
      "INVALID_QUERY",
      "Write EXPLAIN or EXPLAIN ANALYZE, and then a query. It takes no options.",
    );
  return { query: Buffer.from(statement).toString("utf8", Number(start[0])), analyze };
}

/** Returns the SQL for the rows of an EXPLAIN. It reads the topics and runs the query only with `analyze`. */
export async function explainQuery(
  context: QueryContext,
  query: string,
  analyze: boolean,
): Promise<{ sql: string; report: QueryReport }> {
  const { session, options } = context;
  const { sql, scans: plans, listings } = await planQuery(context, query);
  const cacheSteps = plans.map((plan) => describeCache(context, plan));
  const run = analyze ? await runQuery(context, query) : undefined;
  const scans = await withHiddenColumns(plans, async (revealed) => {
    const planned = revealed.map((plan) => new TopicScan(context, plan));
    // Inferred columns are unknown until the topic is read, so such a query cannot be checked here.
    if (listings.length > 0 || planned.some(({ inferred }) => inferred)) return planned;
    for (const scan of planned) await scan.declare();
    await session.check(await inLogOrder(session, sql, plans, options.params), options.params);
    return planned;
  });

  const rows = scans.flatMap(({ plan, summary, inferred }, index) => {
    const steps = [
      ...(cacheSteps[index] ?? []),
      ...describeScan(plan, { decodes: summary.payloads, infers: inferred }),
    ];
    const staged = run?.report.scans[index]?.rows ?? 0;
    const read = `Read ${counted(run?.messages.get(plan.view) ?? 0, "message")}, and kept ${counted(staged, "row")}`;
    return [...steps, ...(run ? [["result", read] as const] : [])].map((step) => rowOf(plan, step));
  });
  if (scans.length === 0) rows.push(rowOf(undefined, ["read", "No topic"]));
  if (run) rows.push(rowOf(undefined, ["result", `${counted(run.rows, "row")} in ${Math.round(run.elapsedMs)} ms`]));
  return {
    sql: `FROM (VALUES ${rows.join()}) _(topic, step, plan)`,
    report: run?.report ?? { scans: [], warnings: [] },
  };
}

async function runQuery(
  context: QueryContext,
  query: string,
): Promise<{ report: QueryReport; messages: Map<string, number>; rows: number; elapsedMs: number }> {
  const { session, options } = context;
  const start = performance.now();
  const messages = new Map<string, number>();
  const { sql, report } = await prepareQuery(
    { ...context, onRead: ({ view }, count) => messages.set(view, count) },
    query,
  );
  const stream = await session.stream(sql, options.params);
  let rows = 0;
  for (;;) {
    const chunk = await session.guard(() => stream.fetchChunk());
    if (!chunk?.rowCount) return { report, messages, rows, elapsedMs: performance.now() - start };
    rows += chunk.rowCount;
  }
}

function rowOf(scan: ScanPlan | undefined, [step, plan]: Step): string {
  return `(${scan ? quoteText(scan.topic) : "NULL::VARCHAR"}, ${quoteText(step)}, ${quoteText(plan)})`;
}
