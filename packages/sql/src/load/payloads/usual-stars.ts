import { isPulsekitError } from "@pulsekit/contracts";
import type { Parameters } from "../../parameters.ts";
import { childrenOf, expressionsIn, isSelectNode, partsOf, type SelectNode, visibleName } from "../../plan/ast.ts";
import { parse, unparse } from "../../plan/parser.ts";
import type { Session } from "../../session.ts";

interface Scan {
  readonly plan: { readonly view: string };
  readonly hiddenColumns: readonly string[];
}

/**
 * Excludes the hidden columns that a query names from each `*` over their topics, so that a condition on `__value__`
 * does not add a column to the answer. Leaves the query unchanged if it needs those columns in the `*`, as when an
 * outer SELECT names one of them.
 */
export async function withUsualStars(
  session: Session,
  sql: string,
  scans: readonly Scan[],
  params: Parameters | undefined,
): Promise<string> {
  if (scans.every(({ hiddenColumns }) => hiddenColumns.length === 0)) return sql;
  const statement = await parse(session, sql);
  let changed = false;
  for (const select of selectsIn(statement)) {
    const stars = expressionsIn(select.select_list, "own").filter((star) => star.class === "STAR" && !star.expr);
    for (const part of partsOf(select.from_table)) {
      const table = visibleName(part);
      for (const column of scans.find(({ plan }) => plan.view === part.table_name)?.hiddenColumns ?? []) {
        for (const star of stars) {
          if (star.relation_name && star.relation_name.toLowerCase() !== table) continue;
          star.qualified_exclude_list?.push({ catalog: "", schema: "", table, column });
          changed = true;
        }
      }
    }
  }
  if (!changed) return sql;
  try {
    const usual = await unparse(session, statement);
    await session.check(usual, params);
    return usual;
  } catch (error) {
    if (!isPulsekitError(error, "INVALID_QUERY")) throw error;
    return sql;
  }
}

function selectsIn(node: object): SelectNode[] {
  return [...(isSelectNode(node) ? [node] : []), ...childrenOf(node).flatMap(selectsIn)];
}
