import { functionOf, isQueryNode, type TableRef } from "../plan/ast.ts";
import { parse, unparse } from "../plan/parser.ts";
import type { Session } from "../session.ts";
import type { IdFinder, Scope } from "./id-finder.ts";
import { ID_FUNCTION, ID_TEXT } from "./spellings.ts";
import { become, subquery } from "./syntax.ts";

/**
 * Makes the `min` and `max` of a SUMMARIZE use log order. A sortable copy of each column of ids is summarised too, and
 * the copy's `min` and `max` replace those of the original.
 */
export async function summarizeIds(session: Session, table: TableRef, scope: Scope, finder: IdFinder): Promise<void> {
  const { show_type, query } = table;
  if (show_type !== "SUMMARY" || !query || !isQueryNode(query)) return;
  const outputs = (await finder.outputs(query, scope)) ?? [];
  const places = outputs.flatMap(({ isId, expression }, index) =>
    isId && !(expression && functionOf(expression) === ID_FUNCTION) ? [index + 1] : [],
  );
  if (places.length === 0) return;
  const copies = places.map((place) => `coalesce(try(${ID_FUNCTION}(#${place})), #${place}::VARCHAR)`);
  const fromCopy = (name: string): string => {
    const choices = places.map(
      (place, index) =>
        `WHEN ${place} THEN ${ID_TEXT}(any_value(${name}) FILTER (place = ${outputs.length + index + 1}) OVER ())`,
    );
    return `CASE place ${choices.join(" ")} ELSE ${name} END AS ${name}`;
  };
  const summary = `SUMMARIZE SELECT *, ${copies.join()} FROM (${await unparse(session, { node: query })})`;
  const { node } = await parse(
    session,
    `SELECT * EXCLUDE (place) REPLACE (${fromCopy("min")}, ${fromCopy("max")})
     FROM (SELECT *, row_number() OVER () AS place FROM (${summary}))
     QUALIFY place <= ${outputs.length} ORDER BY place`,
  );
  become(table, subquery(node, table.alias));
}
