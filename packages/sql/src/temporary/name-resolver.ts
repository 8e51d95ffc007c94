import { PulsekitError } from "@pulsekit/contracts";
import { childrenOf, isQueryNode, isSelectNode, type Statement, type TableRef } from "../plan/ast.ts";
import { quoteName } from "../quote.ts";
import { mergeView } from "./merge-view.ts";
import { isTemporaryQualifier, TABLE_PATH, type TemporaryObject, type TemporaryView } from "./temporary-objects.ts";

/** Without a limit, a chain of views that each name the previous view twice would double the statement at each step. */
const MAX_VIEW_USES = 200;
const WRITING_NODE = /^(INSERT|UPDATE|DELETE|MERGE|COPY)/;

interface Scope {
  /** In lower case. */
  readonly ctes: readonly string[];
  /** The CTEs of the queries around a view, which must not capture its names. */
  readonly foreignCtes: readonly string[];
  /** The views whose definitions this is inside, outermost first. */
  readonly views: readonly TemporaryView[];
}

/**
 * Rewrites a syntax tree so that only topics are left for planning. A table gets its stored name. A view becomes its
 * definition, so that its topics are read, flagged and narrowed like any others.
 */
export class NameResolver {
  /** Every table and view that is read, also through views. */
  readonly used: Set<TemporaryObject> = new Set();
  /** The tables and views that the statement itself names. `namedBare` has those that it names without `temp.`. */
  readonly named: Set<TemporaryObject> = new Set();
  readonly namedBare: Set<TemporaryObject> = new Set();
  /** Each SHOW TABLES. */
  readonly listings: TableRef[] = [];
  readonly #find: (name: string) => TemporaryObject | undefined;
  readonly #write: object | undefined;
  #viewUses = 0;

  /** `write` is the one INSERT, UPDATE or DELETE that the tree may hold. */
  constructor(find: (name: string) => TemporaryObject | undefined, write?: object) {
    this.#find = find;
    this.#write = write;
  }

  resolve(statement: Statement): void {
    this.#visit(statement, { ctes: [], foreignCtes: [], views: [] });
  }

  #visit(node: object, outer: Scope): void {
    let scope = outer;
    const declare = (cte: string): void => {
      scope = { ...scope, ctes: [...scope.ctes, cte.toLowerCase()] };
    };
    if (isQueryNode(node)) {
      if (node !== this.#write && WRITING_NODE.test(node.type)) {
        throw new PulsekitError(
          "UNSUPPORTED_STATEMENT",
          "Only queries can stand in a WITH clause. Run INSERT, UPDATE or DELETE as a statement of its own.",
        );
      }
      if (node.cte_name) declare(node.cte_name);
      for (const { key, value } of node.cte_map.map) {
        this.#visit(value, scope);
        declare(key);
      }
    }
    if (isTable(node, "BASE_TABLE")) return this.#resolveTable(node, scope);
    if (isTable(node, "SHOW_REF") && !node.query) this.listings.push(node);
    const fromName = isSelectNode(node) && node.from_table.type === "BASE_TABLE";
    for (const child of childrenOf(node)) if (!isQueryNode(node) || child !== node.cte_map) this.#visit(child, scope);
    if (fromName) mergeView(node);
  }

  #resolveTable(table: TableRef, scope: Scope): void {
    const path = table.qualified_name?.path ?? [];
    const name = path.at(-1) ?? "";
    const key = name.toLowerCase();
    const bare = path.length === 1;
    if (bare ? scope.ctes.includes(key) : !isTemporaryQualifier(path.slice(0, -1))) return;
    const owner = scope.views.at(-1);
    if (owner && !owner.uses.has(key)) {
      if (bare && scope.foreignCtes.includes(key)) rename(table, ["pulsar", name]);
      return;
    }
    const object = this.#find(name);
    if (!object) {
      if (owner) throw invalid(`The view ${quoteName(owner.name)} reads ${quoteName(name)}, which no longer exists`);
      if (bare) return;
      throw invalid(`There is no temporary table or view ${quoteName(name)}. SHOW TABLES FROM temp lists them`);
    }
    this.used.add(object);
    if (!owner) this.named.add(object);
    if (!owner && bare) this.namedBare.add(object);
    if (object.kind === "table") rename(table, [...TABLE_PATH, object.name]);
    else this.#inline(table, object, scope);
  }

  #inline(table: TableRef, view: TemporaryView, { ctes, foreignCtes, views }: Scope): void {
    if (views.includes(view)) throw invalid(`The view ${quoteName(view.name)} would read itself`);
    if (++this.#viewUses > MAX_VIEW_USES)
      throw invalid(`A statement can use views ${MAX_VIEW_USES} times, counting those inside other views`);
    const subquery = structuredClone(view.definition);
    this.#visit(subquery, { ctes: [], foreignCtes: [...foreignCtes, ...ctes], views: [...views, view] });
    replaceTable(table, subquery);
  }
}

/** Makes a table a subquery, under the name that it had. */
export function replaceTable(table: TableRef, subquery: Statement): void {
  const { sample, column_name_alias = [] } = table;
  const alias = table.alias || (table.type === "BASE_TABLE" ? table.table_name : "");
  for (const key of Object.keys(table)) Reflect.deleteProperty(table, key);
  Object.assign(table, { type: "SUBQUERY", alias, sample, subquery, column_name_alias });
}

function rename(table: TableRef, path: string[]): void {
  Object.assign(table, {
    alias: table.alias || table.table_name,
    catalog_name: path.at(-3) ?? "",
    schema_name: path.at(-2) ?? "",
    table_name: path.at(-1),
    qualified_name: { path },
  });
}

function isTable(node: object, type: string): node is TableRef {
  return "type" in node && node.type === type;
}

export function invalid(problem: string): PulsekitError {
  return new PulsekitError("INVALID_QUERY", `${problem}.`);
}
