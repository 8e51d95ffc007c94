// Some joins and set operations compare columns without an expression that could be rewritten. Instead, the ids on both
// sides are converted to the same spelling.
import { PulsekitError } from "@pulsekit/contracts";
import { MESSAGE_ID } from "../column-names.ts";
import { functionOf, type QueryNode, type TableRef } from "../plan/ast.ts";
import { cteNamed, type IdFinder, type Output, type Scope } from "./id-finder.ts";
import { ID_FUNCTION, ID_TEXT } from "./spellings.ts";
import { become, call, column, select, star, subquery } from "./syntax.ts";

/** Makes a NATURAL join, or one with USING, match ids in any spelling. */
export async function joinByIds(join: TableRef, scope: Scope, finder: IdFinder): Promise<void> {
  const { left, right, ref_type, using_columns = [] } = join;
  if (!left || !right) return;
  const names = ref_type === "NATURAL" ? await sharedNames(left, right, scope, finder) : using_columns;
  for (const name of names) {
    if (!(await finder.hasIds(left, name, scope)) && !(await finder.hasIds(right, name, scope))) continue;
    if (ref_type === "ASOF" && name === names.at(-1))
      throw new PulsekitError(
        "INVALID_QUERY",
        `ASOF JOIN with USING would compare the message ids in ${name} as text. Write the condition with ON, as in a.${name} >= b.${name}.`,
      );
    for (const side of [left, right]) {
      if (side.type === "JOIN" || (name.toLowerCase() === MESSAGE_ID && finder.isTopic(side, scope))) continue;
      const respelt = select([star([{ key: name, value: call(ID_TEXT, column(name)) }])], { ...side });
      become(side, subquery(respelt, aliasOf(side, scope, finder)));
    }
  }
}

/** Makes INTERSECT and EXCEPT match ids in any spelling. */
export async function intersectByIds(node: QueryNode, scope: Scope, finder: IdFinder): Promise<void> {
  const { setop_type: type, children = [] } = node;
  if (type !== "INTERSECT" && type !== "EXCEPT") return;
  const sides: Output[][] = [];
  for (const child of children) sides.push((await finder.outputs(child, scope)) ?? []);
  // Sides of different widths are an error, which DuckDB reports.
  const [first = []] = sides;
  if (sides.some(({ length }) => length !== first.length)) return;
  const isPadded = (output: Output | undefined): boolean =>
    output?.expression !== undefined && functionOf(output.expression) === ID_FUNCTION;
  const respells = first.map((_, index) => {
    const outputs = sides.map((side) => side[index]);
    return outputs.some((output) => output?.isId) && !outputs.every(isPadded);
  });
  if (!respells.includes(true)) return;
  const inner = first.map((_, index) => `c${index}`);
  for (const [place, child] of children.entries()) {
    const names = (await finder.names(child, scope)) ?? sides[place]?.map(({ name }) => name);
    const items = inner.map((name, index) => ({
      ...(respells[index] ? call(ID_TEXT, column(name)) : column(name)),
      alias: names?.[index] ?? "",
    }));
    children[place] = select(items, subquery(child, "compared", inner));
  }
}

async function sharedNames(left: TableRef, right: TableRef, scope: Scope, finder: IdFinder): Promise<string[]> {
  const namesOf = async (side: TableRef): Promise<string[]> =>
    ((await finder.names(select([star()], side), scope)) ?? []).map((name) => name.toLowerCase());
  const others = await namesOf(right);
  return (await namesOf(left)).filter((name) => others.includes(name));
}

/** The name by which a query refers to a table. For a file, that is its name without the folder and the extensions. */
function aliasOf(table: TableRef, scope: Scope, finder: IdFinder): string {
  const { alias, table_name: name = "" } = table;
  const isFile = !cteNamed(table, scope) && !finder.isTopic(table, scope);
  return alias || (isFile ? name.replace(/^.*[/\\]/, "").replace(/\..*/, "") : name);
}
