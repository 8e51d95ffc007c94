import { KEY, MESSAGE_ID, PARTITION, PUBLISH_TIME } from "../column-names.ts";
import { ID_FUNCTION } from "../ids/spellings.ts";
import { type Parameters, parameter } from "../parameters.ts";
import type { IdRange, Narrowing, TimeWindow, TopRows } from "../read/narrowing.ts";
import type { Session } from "../session.ts";
import {
  argumentsOf,
  conjunctsOf,
  type Expression,
  expressionsIn,
  functionOf,
  isColumn,
  isSelectNode,
  type Order,
  outputName,
  partsOf,
  placeIn,
  type SelectNode,
  type TableRef,
} from "./ast.ts";
import { boundsOf } from "./bounds.ts";
import { idRangesOf, intersect, withoutIdFunction } from "./id-ranges.ts";
import { type KeyTest, keyTestOf } from "./key-test.ts";
import { parse } from "./parser.ts";
import { candidatesFor, type TopicReference } from "./references.ts";
import { runPiece } from "./run-piece.ts";

const ROW_WISE_CLASSES = new Set(
  "BETWEEN CASE CAST COLLATE COLUMN_REF COMPARISON CONJUNCTION CONSTANT LAMBDA OPERATOR PARAMETER STAR TYPE".split(" "),
);
// The parser takes these for columns.
const CLOCKS = new Set(["current_date", "current_timestamp", "localtimestamp"]);

// Listing all of DuckDB's functions is slow, so these common scalar functions are accepted without that list.
const COMMON_FUNCTIONS = new Set([
  ID_FUNCTION,
  ..."hash lower upper length now to_days to_hours to_minutes to_seconds trunc list_value contains".split(" "),
]);

export interface RowLimit {
  readonly count: number;
  /** Absent if any rows will do. */
  readonly order: TopRows["end"] | undefined;
}

/** Works out how little of a topic can be read for the same answer. When in doubt, it says all of it. */
export class Pushdown {
  readonly #session: Session;
  readonly #params: Parameters;
  readonly #topics: readonly TopicReference[];
  #scalarFunctions: Promise<Set<string>> | undefined;

  constructor(session: Session, params: Parameters, topics: readonly TopicReference[]) {
    this.#session = session;
    this.#params = params;
    this.#topics = topics;
  }

  /** The conditions that depend on nothing but this reference's partition. */
  async partitionConditions(reference: TopicReference): Promise<Expression[]> {
    const found: Expression[] = [];
    for (const condition of filtersOf(reference)) {
      const columns = expressionsIn(condition, "all").filter((part) => part.column_names || part.class === "STAR");
      const relevant = columns.length > 0 && columns.every((column) => this.#means(column, reference, PARTITION));
      if (relevant && (await this.#isRowWise(condition))) found.push(condition);
    }
    return found;
  }

  /** Those of `indexes` that meet the conditions. DuckDB evaluates them, so its rules for types and NULL hold. */
  async matchingPartitions(conditions: readonly Expression[], indexes: readonly number[]): Promise<number[]> {
    let matching = [...indexes];
    for (const condition of conditions) {
      const unqualified = structuredClone(condition);
      for (const part of expressionsIn(unqualified, "all")) if (part.column_names) part.column_names = [PARTITION];
      const rows = await this.#evaluate(`FROM unnest([${matching.join()}]::INTEGER[]) t(${PARTITION})`, (select) => {
        select.where_clause = unqualified;
      });
      matching = rows.map(([index]) => Number(index));
    }
    return matching;
  }

  /** The ids that can meet the conditions on `__message_id__`. Adds those conditions to `satisfied`. */
  idRanges(reference: TopicReference, satisfied: Set<Expression>): IdRange[] | undefined {
    let ranges: IdRange[] | undefined;
    for (const condition of filtersOf(reference)) {
      const found = idRangesOf(condition, (column) => this.#means(column, reference, MESSAGE_ID), this.#params);
      if (!found) continue;
      satisfied.add(condition);
      ranges = ranges ? intersect(ranges, found) : found;
    }
    return ranges;
  }

  /** A test for the keys that meet the conditions on `__key__`. Adds those conditions to `satisfied`. */
  keyTest(reference: TopicReference, satisfied: Set<Expression>): Narrowing["hasKey"] {
    const tests: KeyTest[] = [];
    for (const condition of filtersOf(reference)) {
      const test = keyTestOf(condition, (column) => this.#means(column, reference, KEY), this.#params);
      if (!test) continue;
      satisfied.add(condition);
      tests.push(test);
    }
    return tests.length > 0 ? (key) => tests.every((test) => test(key)) : undefined;
  }

  /** The publish times outside which no row passes the conditions. */
  async timeWindow(reference: TopicReference): Promise<TimeWindow> {
    const times: Record<"from" | "to", number[]> = { from: [], to: [] };
    for (const condition of filtersOf(reference)) {
      const bounds = boundsOf(condition, (column) => this.#means(column, reference, PUBLISH_TIME));
      for (const { side, value } of bounds) {
        if (!isConstant(value) || !(await this.#isRowWise(value))) continue;
        const template = "SELECT TRY(epoch_ms(t::TIMESTAMP)) FROM (SELECT 0) _(t)";
        const rows = await this.#evaluate(template, (select) => {
          const inner = findSelect(select.from_table);
          if (inner) inner.select_list = [value];
        });
        const time = rows[0]?.[0];
        if (typeof time === "bigint") times[side].push(Number(time));
      }
    }
    return {
      from: times.from.length > 0 ? Math.max(...times.from) : undefined,
      to: times.to.length > 0 ? Math.min(...times.to) : undefined,
    };
  }

  /** How many rows are enough, and in what order, if every row that is read becomes one row of the answer. */
  async rowLimit(reference: TopicReference, satisfied: ReadonlySet<Expression>): Promise<RowLimit | undefined> {
    const { table, select } = reference;
    if (select.from_table !== table || table.sample || select.sample || select.having || select.qualify)
      return undefined;
    if (select.group_sets.length > 0 || select.aggregate_handling !== "STANDARD_HANDLING") return undefined;
    if (!conjunctsOf(select.where_clause).every((condition) => satisfied.has(condition))) return undefined;
    if (select.modifiers.length === 0) return this.#extremeId(reference);
    const orders = select.modifiers[0]?.orders;
    const [modifier, ...others] = select.modifiers.slice(orders ? 1 : 0);
    if (modifier?.limit_type !== "ROW_COUNT" || !modifier.limit || others.length > 0) return undefined;
    const count = this.#countOf(modifier.limit) + (modifier.offset ? this.#countOf(modifier.offset) : 0);
    const order = orders?.[0] && this.#orderOf(orders[0], reference);
    if (!Number.isSafeInteger(count) || (orders && !order)) return undefined;
    return (await this.#isRowWise([select.select_list, orders ?? []])) ? { count, order } : undefined;
  }

  /** A SELECT of nothing but the lowest or the highest id needs one row. */
  #extremeId(reference: TopicReference): RowLimit | undefined {
    const [item, other] = reference.select.select_list;
    if (item?.class !== "FUNCTION" || item.filter || other || reference.table.column_name_alias?.length)
      return undefined;
    const [column, count] = argumentsOf(item);
    if (count || !this.#means(column, reference, MESSAGE_ID) || !/^m(in|ax)$/.test(functionOf(item))) return undefined;
    return { count: 1, order: functionOf(item) === "min" ? "first" : "last" };
  }

  #orderOf({ type, null_order, expression }: Order, reference: TopicReference): RowLimit["order"] {
    const { select_list: items } = reference.select;
    const stars = expressionsIn(items, "own").filter((part) => part.class === "STAR");
    const renames = stars.some((star) => star.columns || star.replace_list?.length || star.rename_list?.length);
    if (renames || reference.table.column_name_alias?.length) return undefined;
    const place = placeIn(expression);
    const name = expression.column_names?.length === 1 ? outputName(expression) : undefined;
    const named = items.filter((item) => outputName(item) === name);
    if (named.length > 1 || (place !== undefined && items.slice(0, place).some((item) => stars.includes(item))))
      return undefined;
    const column = place === undefined ? (named[0] ?? expression) : items[place];
    if (column && this.#means(withoutIdFunction(column), reference, MESSAGE_ID))
      return type === "DESCENDING" ? "last" : "first";
    const isNewest = type === "DESCENDING" && !null_order.includes("FIRST");
    return isNewest && this.#means(column, reference, PUBLISH_TIME) ? "newest" : undefined;
  }

  #countOf({ literal, identifier }: Expression): number {
    const value = identifier === undefined ? literal?.text : parameter(this.#params, identifier);
    return /^\d+$/.test(String(value)) ? Number(value) : Number.NaN;
  }

  #means(column: Expression | undefined, reference: TopicReference, name: string): boolean {
    if (!isColumn(column, name)) return false;
    const tables = partsOf(reference.select.from_table);
    // A column that a join merges from both sides can have the other side's type or collation.
    const merges = ({ ref_type, using_columns = [] }: TableRef): boolean =>
      ref_type === "NATURAL" || using_columns.some((merged) => merged.toLowerCase() === name);
    if (column.column_names?.length === 1 && tables.some(merges)) return false;
    const [first, other] = candidatesFor(column, tables, this.#topics);
    return first === reference && !other;
  }

  /** Whether it gives one repeatable value for each row: no aggregate, window, unnest, subquery or random(). */
  async #isRowWise(root: object): Promise<boolean> {
    for (const { class: kind, function_name = "", is_operator } of expressionsIn(root, "all")) {
      if (ROW_WISE_CLASSES.has(kind) || is_operator) continue;
      if (kind !== "FUNCTION") return false;
      if (COMMON_FUNCTIONS.has(function_name.toLowerCase())) continue;
      this.#scalarFunctions ??= this.#session
        .rows(
          `SELECT function_name FROM duckdb_functions() GROUP BY 1
           HAVING bool_and(function_type = 'scalar' AND stability <> 'VOLATILE')`,
        )
        .then((rows) => new Set(rows.map(([name]) => String(name))));
      if (!(await this.#scalarFunctions).has(function_name.toLowerCase())) return false;
    }
    return true;
  }

  /** Runs `template` with a piece of the user's query put in. An error there is one that the query would meet too. */
  async #evaluate(template: string, fill: (select: SelectNode) => void): Promise<unknown[][]> {
    const statement = await parse(this.#session, template);
    if (isSelectNode(statement.node)) fill(statement.node);
    return runPiece(this.#session, statement, this.#params);
  }
}

/** The conditions of WHERE, if leaving out the rows that fail them cannot change what other rows are joined to. */
function filtersOf({ table, select }: TopicReference): Expression[] {
  const renamed = (table.column_name_alias?.length ?? 0) > 0;
  return renamed || select.sample || !keepsRowsApart(select.from_table, table) ? [] : conjunctsOf(select.where_clause);
}

function keepsRowsApart(from: TableRef, table: TableRef): boolean {
  if (from.sample) return false;
  if (from === table) return true;
  const { left, right, join_type = "", ref_type = "" } = from;
  if (!left || !right || !["REGULAR", "CROSS", "NATURAL"].includes(ref_type)) return false;
  return (
    (["INNER", "LEFT", "SEMI", "ANTI"].includes(join_type) && keepsRowsApart(left, table)) ||
    (["INNER", "RIGHT"].includes(join_type) && keepsRowsApart(right, table))
  );
}

function isConstant(expression: Expression): boolean {
  return expressionsIn(expression, "all").every(
    ({ column_names }) => !column_names || CLOCKS.has(column_names.join().toLowerCase()),
  );
}

function findSelect({ subquery }: TableRef): SelectNode | undefined {
  return subquery && isSelectNode(subquery.node) ? subquery.node : undefined;
}
