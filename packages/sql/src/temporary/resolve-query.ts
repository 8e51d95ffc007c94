import type { TopicCatalog } from "@pulsekit/contracts";
import { systemClock, withTimeout } from "@pulsekit/support";
import type { Statement, TableRef } from "../plan/ast.ts";
import { parse, unparse } from "../plan/parser.ts";
import { quoteName, quoteText } from "../quote.ts";
import type { Session } from "../session.ts";
import type { QueryReport, QueryWarning } from "../types.ts";
import { keptWarnings } from "./kept-warnings.ts";
import { NameResolver, replaceTable } from "./name-resolver.ts";
import { isTemporaryQualifier, type TemporaryObject, type TemporaryObjects } from "./temporary-objects.ts";

/** A query of temporary tables needs no broker, so the check for a topic of the same name does not wait long. */
const LOOKUP_TIMEOUT_MS = 1000;

export interface PreparedQuery {
  readonly sql: string;
  readonly report: QueryReport;
}

export interface TemporaryContext {
  readonly session: Session;
  readonly catalog: TopicCatalog;
  readonly namespace: string;
  readonly objects: TemporaryObjects;
  /** Reads the topics of a query that names no view. */
  readonly readTopics: (text: string) => Promise<PreparedQuery>;
}

/** Prepares a query that may name temporary tables and views as well as topics. */
export async function resolveQuery(context: TemporaryContext, text: string): Promise<PreparedQuery> {
  const statement = await parse(context.session, text);
  return resolveTree(context, statement, new NameResolver((name) => context.objects.get(name)), text);
}

/** `text` is run as it is if the tree needs no change, so that DuckDB's errors quote it. */
export async function resolveTree(
  context: TemporaryContext,
  statement: Statement,
  resolver: NameResolver,
  text?: string,
): Promise<PreparedQuery> {
  resolver.resolve(statement);
  let changed = resolver.used.size > 0;
  for (const listing of resolver.listings) changed = (await addToListing(context, listing)) || changed;
  const resolved = changed || text === undefined ? await unparse(context.session, statement) : text;
  const prepared = await context.readTopics(resolved);
  const hidden = await Promise.all([...resolver.namedBare].map((object) => hiddenTopicWarning(context, object)));
  const warnings = [...prepared.report.warnings, ...[...resolver.used].flatMap(keptWarnings), ...hidden.flat()];
  return { ...prepared, report: { ...prepared.report, warnings } };
}

/** Whether the default namespace has this topic. False if the broker does not answer in time, or fails. */
export async function hasTopic({ catalog, namespace, session }: TemporaryContext, name: string): Promise<boolean> {
  const limit = { clock: systemClock, timeoutMs: LOOKUP_TIMEOUT_MS, signal: session.signal, timedOut: () => undefined };
  try {
    await withTimeout(limit, (signal) =>
      catalog.getPartitions(`persistent://${namespace}/${name}`, { createTopic: false, signal }),
    );
    return true;
  } catch {
    session.signal.throwIfAborted();
    return false;
  }
}

/** Puts the temporary names in a SHOW TABLES that names no namespace, and says whether it did. */
async function addToListing({ session, objects }: TemporaryContext, show: TableRef): Promise<boolean> {
  const alone = show.show_type === "SHOW_FROM" && isTemporaryQualifier(show.qualified_name?.path?.slice(0, -1) ?? []);
  const { names } = objects;
  const withTopics = show.table_name === '"tables"' || show.table_name === "__show_tables_expanded";
  if (!alone && !(withTopics && names.length > 0)) return false;
  const temporary = `SELECT unnest([${names.map(quoteText).join()}]::VARCHAR[]) AS name`;
  replaceTable(show, await parse(session, `${temporary} ${alone ? "" : "UNION ALL FROM (SHOW TABLES)"} ORDER BY name`));
  return true;
}

async function hiddenTopicWarning(context: TemporaryContext, { kind, name }: TemporaryObject): Promise<QueryWarning[]> {
  if (!(await hasTopic(context, name))) return [];
  const quoted = quoteName(name);
  const message = `${quoted} means the temporary ${kind}, but there is now a topic of that name too. Write pulsar.${quoted} for the topic, or temp.${quoted} for the ${kind}.`;
  return [{ code: "HIDDEN_TOPIC", topic: `persistent://${context.namespace}/${name}`, message }];
}
