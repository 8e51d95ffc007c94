import { PARTITION, PUBLISH_TIME } from "../column-names.ts";
import { type Parameters, parameter } from "../parameters.ts";
import type { Session } from "../session.ts";
import type { SqlParameter } from "../types.ts";
import {
  conjunctsOf,
  type Expression,
  expressionsIn,
  isColumn,
  isSelectNode,
  partsOf,
  type SelectNode,
  type TableRef,
} from "./ast.ts";
import { parse, unparse } from "./parser.ts";
import { candidatesFor, type TopicReference } from "./references.ts";

const ROW_WISE_CLASSES = new Set(
  "BETWEEN CASE CAST COLLATE COLUMN_REF COMPARISON CONJUNCTION CONSTANT LAMBDA OPERATOR PARAMETER STAR TYPE".split(" "),
);
// The parser takes these for columns.
const CLOCKS = new Set(["current_date", "current_timestamp", "localtimestamp"]);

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

  /** The publish time, in epoch milliseconds, before which no row passes the conditions. */
  async earliestPublishTime(reference: TopicReference): Promise<number | undefined> {
    const times: number[] = [];
    for (const condition of filtersOf(reference)) {
      const bound = lowerBound(condition, (column) => this.#means(column, reference, PUBLISH_TIME));
      if (!bound || !isConstant(bound) || !(await this.#isRowWise(bound))) continue;
      const rows = await this.#evaluate("SELECT TRY(epoch_ms(t::TIMESTAMP)) FROM (SELECT 0) _(t)", (select) => {
        const inner = findSelect(select.from_table);
        if (inner) inner.select_list = [bound];
      });
      const time = rows[0]?.[0];
      if (typeof time === "bigint") times.push(Number(time));
    }
    return times.length > 0 ? Math.max(...times) : undefined;
  }

  /** How many rows are enough, if every row that is read becomes one row of the answer. */
  async rowLimit({ table, select }: TopicReference, satisfied: ReadonlySet<Expression>): Promise<number | undefined> {
    const [modifier, ...others] = select.modifiers;
    if (modifier?.limit_type !== "ROW_COUNT" || !modifier.limit || others.length > 0) return undefined;
    if (select.from_table !== table || table.sample || select.sample || select.having || select.qualify)
      return undefined;
    if (select.group_sets.length > 0 || select.aggregate_handling !== "STANDARD_HANDLING") return undefined;
    if (!conjunctsOf(select.where_clause).every((condition) => satisfied.has(condition))) return undefined;
    if (!(await this.#isRowWise(select.select_list))) return undefined;
    const limit = this.#countOf(modifier.limit) + (modifier.offset ? this.#countOf(modifier.offset) : 0);
    return Number.isSafeInteger(limit) ? limit : undefined;
  }

  #countOf({ literal, identifier }: Expression): number {
    const value = identifier === undefined ? literal?.text : parameter(this.#params, identifier);
    return /^\d+$/.test(String(value)) ? Number(value) : Number.NaN;
  }

  #means(column: Expression | undefined, reference: TopicReference, name: string): boolean {
    if (!isColumn(column, name)) return false;
    const [first, other] = candidatesFor(column, partsOf(reference.select.from_table), this.#topics);
    return first === reference && !other;
  }

  /** Whether it gives one repeatable value for each row: no aggregate, window, unnest, subquery or random(). */
  async #isRowWise(root: object): Promise<boolean> {
    for (const { class: kind, function_name = "", is_operator } of expressionsIn(root, "all")) {
      if (ROW_WISE_CLASSES.has(kind) || is_operator) continue;
      if (kind !== "FUNCTION") return false;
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
    // DuckDB cannot bind $2 in a statement that lacks $1, so the piece's parameters get names.
    const named = structuredClone(statement);
    const params: Record<string, SqlParameter> = {};
    for (const part of expressionsIn(named, "all")) {
      if (part.class !== "PARAMETER" || part.identifier === undefined) continue;
      const name = `p${Object.keys(params).length}`;
      params[name] = parameter(this.#params, part.identifier);
      part.identifier = name;
    }
    return this.#session.rows(await unparse(this.#session, named), params);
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

function lowerBound(
  { type, left, right, input, lower }: Expression,
  isTime: (expression: Expression | undefined) => boolean,
): Expression | undefined {
  if (type === "COMPARE_BETWEEN") return isTime(input) ? lower : undefined;
  if (isTime(left) && /^COMPARE_(EQUAL|GREATERTHAN)/.test(type)) return right;
  return isTime(right) && /^COMPARE_(EQUAL|LESSTHAN)/.test(type) ? left : undefined;
}

function isConstant(expression: Expression): boolean {
  return expressionsIn(expression, "all").every(
    ({ column_names }) => !column_names || CLOCKS.has(column_names.join().toLowerCase()),
  );
}

function findSelect({ subquery }: TableRef): SelectNode | undefined {
  return subquery && isSelectNode(subquery.node) ? subquery.node : undefined;
}
