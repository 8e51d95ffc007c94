import { PulsekitError, parseTopicName } from "@pulsekit/contracts";
import { isScalableName } from "@pulsekit/support";
import {
  childrenOf,
  type Expression,
  isQueryNode,
  isSelectNode,
  partsOf,
  type SelectNode,
  type Statement,
  type TableRef,
  visibleName,
} from "./ast.ts";

const CATALOG = "pulsar";

/** One place where a query names a topic. */
export interface TopicReference {
  /** The topic's full name. */
  readonly topic: string;
  readonly table: TableRef;
  /** The SELECT whose FROM clause holds it. */
  readonly select: SelectNode;
  /** Whether DESCRIBE wants only its columns. */
  readonly described: boolean;
}

/** A SHOW TABLES. */
export interface ListingReference {
  readonly namespace: string;
  readonly select: SelectNode;
}

export interface References {
  readonly topics: TopicReference[];
  readonly listings: ListingReference[];
  readonly selects: SelectNode[];
  /** The names of all CTEs, in lower case. */
  readonly cteNames: Set<string>;
}

/** Finds the tables of a statement that are topics, as opposed to CTEs, DuckDB's own tables and those in `files`. */
export function findReferences(statement: Statement, namespace: string, files?: ReadonlySet<TableRef>): References {
  const found: References = { topics: [], listings: [], selects: [], cteNames: new Set() };

  const visitSelect = (select: SelectNode, ctes: readonly string[], described: boolean): void => {
    found.selects.push(select);
    for (const table of partsOf(select.from_table)) {
      if (table.type === "SHOW_REF" && !table.query)
        found.listings.push({ namespace: listedNamespace(table, namespace), select });
      const topic = table.type === "BASE_TABLE" && !files?.has(table) ? topicOf(table, ctes, namespace) : undefined;
      if (topic !== undefined) found.topics.push({ topic, table, select, described });
    }
  };

  const visit = (node: object, outerCtes: readonly string[], outerDescribed: boolean): void => {
    const described = outerDescribed || ("show_type" in node && node.show_type === "DESCRIBE");
    let ctes = outerCtes;
    if (isQueryNode(node)) {
      // A CTE sees those before it, and itself only if it is recursive.
      if (node.cte_name) ctes = [...ctes, node.cte_name.toLowerCase()];
      for (const { key, value } of node.cte_map.map) {
        visit(value, ctes, described);
        ctes = [...ctes, key.toLowerCase()];
        found.cteNames.add(key.toLowerCase());
      }
    }
    if (isSelectNode(node)) visitSelect(node, ctes, described);
    for (const child of childrenOf(node))
      if (!isQueryNode(node) || child !== node.cte_map) visit(child, ctes, described);
  };

  visit(statement, [], false);
  return found;
}

/** The topics among `tables` that a column reference may mean. */
export function candidatesFor(
  column: Expression,
  tables: readonly TableRef[],
  topics: readonly TopicReference[],
): TopicReference[] {
  const qualifier = column.column_names?.at(-2)?.toLowerCase();
  return topics.filter(
    ({ table }) => tables.includes(table) && (qualifier ?? visibleName(table)) === visibleName(table),
  );
}

function topicOf(table: TableRef, ctes: readonly string[], defaultNamespace: string): string | undefined {
  const path = table.qualified_name?.path ?? [];
  const name = path.at(-1) ?? "";
  if (path.length === 1) {
    if (ctes.includes(name.toLowerCase())) return undefined;
    if (name.includes("/")) return parseTopicName(name).fullName;
  }
  const namespace = namespaceOf(path.slice(0, -1), defaultNamespace);
  if (namespace === undefined) return undefined;
  // SHOW TABLES FROM a namespace lists its scalable topics by their full names.
  if (!isScalableName(name)) return parseTopicName(`persistent://${namespace}/${name}`).fullName;
  const named = parseTopicName(name);
  if (path.length === 2 && path[0]?.toLowerCase() === CATALOG) return named.fullName;
  if (named.namespace === namespace) return named.fullName;
  throw new PulsekitError("INVALID_QUERY", `${name} is not in ${namespace}. Name it without a namespace before it.`);
}

/** Reads nothing, `pulsar`, `"tenant/namespace"` or `pulsar."tenant/namespace"`. Other qualifiers are DuckDB's. */
function namespaceOf(qualifiers: readonly string[], defaultNamespace: string): string | undefined {
  const inCatalog = qualifiers[0]?.toLowerCase() === CATALOG;
  const [namespace, ...extra] = qualifiers.slice(inCatalog ? 1 : 0);
  if (namespace === undefined) return defaultNamespace;
  if (namespace.includes("/") && extra.length === 0) return namespace;
  if (!inCatalog && !qualifiers.some((part) => part.includes("/"))) return undefined;
  throw new PulsekitError(
    "INVALID_QUERY",
    `${qualifiers.join(".")} is not a namespace. Name a table as ${CATALOG}."tenant/namespace"."topic".`,
  );
}

function listedNamespace(show: TableRef, defaultNamespace: string): string {
  if (show.table_name === '"tables"' || show.table_name === "__show_tables_expanded") return defaultNamespace;
  const namespace =
    show.show_type === "SHOW_FROM"
      ? namespaceOf(show.qualified_name?.path?.slice(0, -1) ?? [], defaultNamespace)
      : undefined;
  if (namespace !== undefined) return namespace;
  throw new PulsekitError(
    "UNSUPPORTED_STATEMENT",
    `SHOW lists only the topics of one namespace: use SHOW TABLES, SHOW TABLES FROM ${CATALOG}."tenant/namespace", or DESCRIBE for a topic's columns.`,
  );
}
