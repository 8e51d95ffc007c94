import { existsSync } from "node:fs";
import { isPulsekitError, PulsekitError, parseTopicName } from "@pulsekit/contracts";
import { findTopic } from "../load/find-topic.ts";
import type { QueryContext } from "../load/topic-scan.ts";
import { childrenOf, isQueryNode, isSelectNode, partsOf, type Statement, type TableRef } from "./ast.ts";

const FILE_NAME = /\.(parquet|(csv|tsv|json|jsonl|ndjson)(\.gz|\.zst)?)$/i;
/** A pattern, a URL or a path in the home folder, whose files only DuckDB can find. */
const NOT_A_PLAIN_PATH = /[*?[]|^~|:\/\//;

/** Finds the tables that are files, such as `'airports.parquet'`. A topic of the same name takes precedence. */
export async function findFiles(context: QueryContext, statement: Statement): Promise<Set<TableRef>> {
  const files = new Set<TableRef>();
  const cteNames = new Set<string>();
  const tables: TableRef[] = [];
  const visit = (node: object): void => {
    if (isQueryNode(node)) for (const { key } of node.cte_map.map) cteNames.add(key.toLowerCase());
    if (isSelectNode(node)) tables.push(...partsOf(node.from_table).filter(({ type }) => type === "BASE_TABLE"));
    for (const child of childrenOf(node)) visit(child);
  };
  visit(statement);
  for (const table of tables) {
    const [name = "", other] = table.qualified_name?.path ?? [];
    if (other !== undefined || !FILE_NAME.test(name) || cteNames.has(name.toLowerCase())) continue;
    if (await isFile(context, name)) files.add(table);
  }
  return files;
}

async function isFile({ catalog, namespace, session }: QueryContext, name: string): Promise<boolean> {
  if (/^((non-)?persistent:|(topic|segment):\/\/)/.test(name)) return false;
  const topic = topicNamed(name, namespace);
  const failure =
    topic === undefined
      ? undefined
      : await findTopic(catalog, topic, session.signal).then(
          () => false as const,
          (error: unknown) => error,
        );
  if (failure === false) return false;
  const isMissing = failure === undefined || isPulsekitError(failure, "TOPIC_NOT_FOUND");
  const [row] = await session.rows("SELECT current_setting('enable_external_access')");
  const hasAccess = row?.[0] === true;
  const isThere = hasAccess && (NOT_A_PLAIN_PATH.test(name) || existsSync(name));
  // A file's folder can look like a namespace, and the broker may refuse to say whether the topic exists there.
  const isRefused = isPulsekitError(failure) && !failure.retriable;
  if (isThere && (isMissing || isRefused)) return true;
  if (!isMissing) throw failure;
  const advice = hasAccess
    ? `There is no file ${name}, and no topic of that name.`
    : `There is no topic ${name}. To read the file of that name, give openSql the option fileAccess: true.`;
  const near = /Did you mean .*?"\?/.exec(isPulsekitError(failure) ? failure.message : "")?.[0];
  throw new PulsekitError("TOPIC_NOT_FOUND", near ? `${advice} ${near}` : advice, { cause: failure });
}

function topicNamed(name: string, namespace: string): string | undefined {
  // A path from the root, or from this folder or its parent, names no tenant.
  if (/^\.{0,2}\//.test(name)) return undefined;
  try {
    return parseTopicName(name.includes("/") ? name : `persistent://${namespace}/${name}`).fullName;
  } catch {
    return undefined;
  }
}
