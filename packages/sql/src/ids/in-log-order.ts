import type { Parameters } from "../parameters.ts";
import {
  childrenOf,
  type Expression,
  isExpression,
  isQueryNode,
  isSelectNode,
  partsOf,
  type QueryNode,
} from "../plan/ast.ts";
import { parse, unparse } from "../plan/parser.ts";
import type { Session } from "../session.ts";
import { IdComparisons } from "./compare-ids.ts";
import { expandColumns } from "./expand-columns.ts";
import { IdFinder, type Scope, scopeOf } from "./id-finder.ts";
import { intersectByIds, joinByIds } from "./join-by-ids.ts";
import { orderByIds } from "./order-by-ids.ts";
import { ID_FUNCTION } from "./spellings.ts";
import { summarizeIds } from "./summarize-ids.ts";
import { select } from "./syntax.ts";

/** With any of these keywords, a query can compare or sort `__message_id__` without naming it. */
const MAY_COMPARE_IDS = new RegExp(`${ID_FUNCTION}|\\b(order|summarize|natural|intersect|except|columns)\\b`, "i");

/**
 * Rewrites a query so that message ids compare and sort in log order, whatever their spelling. `__message_id__` stays
 * text, so each such use is rewritten. The query's tables must exist. `scans` has the views that stand for topics.
 */
export async function inLogOrder(
  session: Session,
  sql: string,
  scans: readonly { readonly view: string }[],
  params: Parameters = [],
): Promise<string> {
  if (!MAY_COMPARE_IDS.test(sql)) return sql;
  const statement = await parse(session, sql);
  const before = JSON.stringify(statement);
  const finder = new IdFinder(session, params, statement, new Set(scans.map(({ view }) => view)));
  await new Rewriter(session, params, finder).query(statement.node, { ctes: [] });
  return JSON.stringify(statement) === before ? sql : unparse(session, statement);
}

/** Works from the inside out, so that any subquery that it asks DuckDB to describe has already been rewritten. */
class Rewriter {
  readonly #session: Session;
  readonly #finder: IdFinder;
  readonly #comparisons: IdComparisons;

  constructor(session: Session, params: Parameters, finder: IdFinder) {
    this.#session = session;
    this.#finder = finder;
    this.#comparisons = new IdComparisons(finder, params);
  }

  async query(node: QueryNode, outer: Scope): Promise<void> {
    const scope = scopeOf(node, outer);
    for (const { value, scope: defined } of scope.ctes.slice(
      outer.ctes.length,
      outer.ctes.length + node.cte_map.map.length,
    ))
      await this.query(value.query_node, defined);
    const done: object[] = [node.cte_map];
    if (isSelectNode(node)) {
      await this.#visit(node.from_table, scope);
      for (const table of partsOf(node.from_table)) {
        await joinByIds(table, scope, this.#finder);
        await summarizeIds(this.#session, table, scope, this.#finder);
      }
      await expandColumns(node, scope, this.#finder);
      for (const item of node.select_list) await this.#selectItem(item, scope);
      done.push(node.from_table, node.select_list);
    }
    for (const child of childrenOf(node)) if (!done.includes(child)) await this.#visit(child, scope);
    await intersectByIds(node, scope, this.#finder);
    await orderByIds(node, outer, this.#finder, this.#comparisons);
  }

  async #visit(node: object, scope: Scope): Promise<void> {
    if (isQueryNode(node)) return this.query(node, scope);
    for (const child of childrenOf(node)) await this.#visit(child, scope);
    if (isExpression(node)) await this.#comparisons.rewrite(node, scope);
  }

  /** A column without an alias is named after its expression, which must be the one that the user wrote. */
  async #selectItem(item: Expression, scope: Scope): Promise<void> {
    const written = structuredClone(item);
    await this.#visit(item, scope);
    if (item.alias || item.class === "STAR" || JSON.stringify(item) === JSON.stringify(written)) return;
    item.alias = (await unparse(this.#session, { node: select([written]) })).replace(/^SELECT /, "");
  }
}
