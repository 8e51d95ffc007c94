import type { Parameters } from "../parameters.ts";
import { expressionsIn } from "../plan/ast.ts";
import { parse, split } from "../plan/parser.ts";
import { quoteName } from "../quote.ts";
import type { QueryResult, SqlChange } from "../types.ts";
import { changeResult } from "./change-result.ts";
import { warningsToKeep } from "./kept-warnings.ts";
import { invalid, NameResolver } from "./name-resolver.ts";
import type { Alter, Change, Create, Drop } from "./parse-change.ts";
import { hasTopic, resolveQuery, resolveTree, type TemporaryContext } from "./resolve-query.ts";
import {
  notTemporary,
  storedName,
  TABLE_SCHEMA,
  type TemporaryObject,
  type TemporaryView,
} from "./temporary-objects.ts";
import { writeRows } from "./write-rows.ts";

/** Runs the whole change before it resolves, so that a result which nobody reads has still had its effect. */
export function applyChange(context: TemporaryContext, change: Change, params: Parameters = []): Promise<QueryResult> {
  return context.objects.change(context.session.signal, () => {
    if (change.action === "create") return create(context, change, params);
    if (change.action === "drop") return drop(context, change);
    return change.action === "alter" ? alter(context, change) : writeRows(context, change, params);
  });
}

async function create(context: TemporaryContext, change: Create, params: Parameters): Promise<QueryResult> {
  const { session, objects } = context;
  const { kind, name, ifExists, columns, query } = change;
  const existing = objects.get(name);
  if (existing && ifExists === "keep") return changeResult(session, done("none", existing));
  if (existing && (ifExists === "fail" || existing.kind !== kind)) {
    const remedy = existing.kind === kind ? "Use CREATE OR REPLACE, or drop it" : "Drop it first";
    throw invalid(`There is already a ${existing.kind} ${quoteName(existing.name)}. ${remedy}`);
  }
  if (!existing) {
    objects.checkRoom();
    await refuseTopicName(context, name);
  }
  if (kind === "view") return createView(context, change);

  const { sql, report } = query === undefined ? {} : await resolveQuery(context, query);
  const { statements = [], rest = "" } = sql === undefined ? {} : await split(session, sql);
  const source = sql === undefined ? "" : `AS FROM (${statements[0] ?? rest}\n)`;
  const table = { kind, name, warnings: warningsToKeep(report?.warnings ?? []) };
  await session.rows(`CREATE SCHEMA IF NOT EXISTS ${TABLE_SCHEMA}`);
  const result = await session.run(`CREATE OR REPLACE TABLE ${storedName(name)} ${columns} ${source}`, params, () =>
    objects.set(table),
  );
  const [count] = await session.guard(() => result.getRows());
  return changeResult(session, { ...done("create", table), rows: Number(count?.[0] ?? 0) }, report);
}

async function createView(context: TemporaryContext, { name, columns, query = "" }: Create): Promise<QueryResult> {
  const { session, objects } = context;
  const definition = await parse(session, columns ? `FROM (${query}\n) ${quoteName(name)} ${columns}` : query);
  if (expressionsIn(definition, "all").some((part) => part.class === "PARAMETER"))
    throw invalid("A view cannot have parameters. Write the values out, or create a table");
  const names = new NameResolver((wanted) => objects.get(wanted));
  names.resolve(structuredClone(definition));
  const uses = new Set([...names.named].map((object) => object.name.toLowerCase()));
  const view: TemporaryView = { kind: "view", name, definition, uses };
  // Describing it finds unknown topics and columns, and views that read each other, without reading a topic whole.
  const withView = new NameResolver((wanted) =>
    wanted.toLowerCase() === name.toLowerCase() ? view : objects.get(wanted),
  );
  const { sql } = await resolveTree(context, await parse(session, `DESCRIBE FROM temp.${quoteName(name)}`), withView);
  await session.check(sql);
  objects.set(view);
  return changeResult(session, done("create", view));
}

async function drop(context: TemporaryContext, change: Drop): Promise<QueryResult> {
  const { session, objects } = context;
  const object = await findTarget(context, change);
  if (!object) return changeResult(session, done("none", change));
  const forget = (): void => objects.delete(object.name);
  if (object.kind === "view") forget();
  else await session.run(`DROP TABLE ${storedName(object.name)}`, [], forget);
  return changeResult(session, done("drop", object));
}

async function alter(context: TemporaryContext, change: Alter): Promise<QueryResult> {
  const { session, objects } = context;
  const object = await findTarget(context, change);
  if (!object) return changeResult(session, done("none", change));
  const { newName, clause } = change;
  const altered = { ...object, name: newName ?? object.name };
  const other = objects.get(altered.name);
  if (other && other !== object) throw invalid(`There is already a ${other.kind} ${quoteName(other.name)}`);
  if (!other) await refuseTopicName(context, altered.name);
  const record = (): void => {
    objects.delete(object.name);
    objects.set(altered);
  };
  if (object.kind === "view") record();
  else await session.run(`ALTER TABLE ${storedName(object.name)} ${clause}`, [], record);
  return changeResult(session, done("alter", altered));
}

async function findTarget(
  context: TemporaryContext,
  { action, kind, name, optional }: Drop | Alter,
): Promise<TemporaryObject | undefined> {
  const object = context.objects.get(name);
  // IF EXISTS on a topic must not look as if the topic were gone.
  if (!object && (!optional || (await hasTopic(context, name)))) throw notTemporary(name);
  if (object && object.kind !== kind)
    throw invalid(`${quoteName(object.name)} is a ${object.kind}. Use ${`${action} ${object.kind}`.toUpperCase()}`);
  return object;
}

/**
 * Refuses a name that would hide a topic. Temporary names are case-insensitive and topic names are not, so the
 * lower-case spelling is checked too.
 */
async function refuseTopicName(context: TemporaryContext, name: string): Promise<void> {
  for (const spelling of new Set([name, name.toLowerCase()])) {
    if (!(await hasTopic(context, spelling))) continue;
    throw invalid(
      `There is a topic ${quoteName(spelling)} in ${context.namespace}, which a temporary table or view of that name would hide. Choose another name`,
    );
  }
}

function done(action: SqlChange["action"], { kind, name }: Pick<TemporaryObject, "kind" | "name">): SqlChange {
  return { action, kind, name, rows: undefined };
}
