import { PulsekitError } from "@pulsekit/contracts";
import { COMPACTED_FLAG } from "../column-names.ts";
import type { Parameters } from "../parameters.ts";
import { type Expression, expressionsIn, isColumn, partsOf, type QueryNode, type TableRef } from "../plan/ast.ts";
import { parse } from "../plan/parser.ts";
import { quoteName } from "../quote.ts";
import { StreamedResult } from "../result/streamed-result.ts";
import type { QueryResult } from "../types.ts";
import { changeResult } from "./change-result.ts";
import { warningsToKeep } from "./kept-warnings.ts";
import { NameResolver } from "./name-resolver.ts";
import type { Write } from "./parse-change.ts";
import { resolveTree, type TemporaryContext } from "./resolve-query.ts";
import { isTemporaryQualifier, notTemporary, TABLE_PATH, type TemporaryTable } from "./temporary-objects.ts";

interface WriteNode extends QueryNode {
  /** An INSERT has only the name here, and its path in `qualified_name`. */
  readonly table: TableRef | string;
  readonly qualified_name?: { readonly path?: string[] };
  readonly from_table?: TableRef | null;
  readonly using_clauses?: TableRef[];
  readonly condition?: Expression | null;
}

/** Runs an INSERT, UPDATE or DELETE. DuckDB gives a syntax tree for these only as the body of a CTE. */
export async function writeRows(context: TemporaryContext, write: Write, params: Parameters): Promise<QueryResult> {
  const { session, objects } = context;
  const { action, text, returning } = write;
  const statement = await parse(
    session,
    returning
      ? `WITH changed AS (${text}\n) FROM changed`
      : `WITH changed AS (${text}\nRETURNING 1) SELECT count(*) FROM changed`,
  );
  const node = statement.node.cte_map.map[0]?.value.query_node as WriteNode;
  const table = targetOf(context, node);
  refuseJoinedTopics(context, node);
  const [catalog, schema] = TABLE_PATH;
  if (typeof node.table === "string")
    Object.assign(node, { catalog, schema, table: table.name, qualified_name: { path: [...TABLE_PATH, table.name] } });

  const { sql, report } = await resolveTree(context, statement, new NameResolver((name) => objects.get(name), node));
  const emptied = action === "delete" && !node.condition && node.using_clauses?.length === 0;
  const warnings = emptied ? [] : warningsToKeep([...table.warnings, ...report.warnings]);
  const result = await session.run(sql, params, () => objects.set({ ...table, warnings }));
  const change = { action, kind: table.kind, name: table.name };
  if (returning) return new StreamedResult(session, result, report, { ...change, rows: result.rowCount });
  const [count] = await session.guard(() => result.getRows());
  return changeResult(session, { ...change, rows: Number(count?.[0]) }, emptied ? undefined : report);
}

function targetOf(context: TemporaryContext, node: WriteNode): TemporaryTable {
  const path = (typeof node.table === "string" ? node : node.table).qualified_name?.path ?? [];
  const object = find(context, path);
  if (!object) throw notTemporary(path.join("."));
  if (object.kind === "table") return object;
  throw new PulsekitError("UNSUPPORTED_STATEMENT", `${quoteName(object.name)} is a view, which cannot be changed.`);
}

/** Refuses a topic that an UPDATE or DELETE joins directly, because only a SELECT can say how a topic is read. */
function refuseJoinedTopics(context: TemporaryContext, node: WriteNode): void {
  const ctes = node.cte_map.map.map(({ key }) => key.toLowerCase());
  const joined = [node.from_table ?? [], node.using_clauses ?? []].flat().flatMap(partsOf);
  if (joined.length > 0 && expressionsIn(node, "own").some((part) => isColumn(part, COMPACTED_FLAG))) {
    throw new PulsekitError(
      "UNCLEAR_COMPACTED_FLAG",
      `UPDATE and DELETE cannot choose how a topic is read. Put ${COMPACTED_FLAG} in the subquery that names the topic.`,
    );
  }
  for (const { type, qualified_name, table_name = "" } of joined) {
    if (type !== "BASE_TABLE" || ctes.includes(table_name.toLowerCase())) continue;
    if (find(context, qualified_name?.path ?? [])) continue;
    const name = quoteName(table_name);
    throw new PulsekitError(
      "UNSUPPORTED_STATEMENT",
      `UPDATE and DELETE read a topic only in a subquery. In place of ${name}, write one such as (FROM ${name} WHERE ${COMPACTED_FLAG} = true).`,
    );
  }
}

function find({ objects }: TemporaryContext, path: readonly string[]): ReturnType<typeof objects.get> {
  return path.length === 1 || isTemporaryQualifier(path.slice(0, -1)) ? objects.get(path.at(-1) ?? "") : undefined;
}
