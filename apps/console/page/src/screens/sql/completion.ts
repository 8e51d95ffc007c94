import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { QueryClient } from "@tanstack/react-query";
import { call } from "../../api.ts";
import { quoted, tableName } from "./table-name.ts";

const TABLE_PLACE = /\b(?:from|join|describe|summarize)\s+("[^"]*|[\w-]*)$/i;
const NAMED_TABLE = /\b(?:from|join)\s+((?:(?:"(?:[^"]|"")+"|\w+)\.?)+)/gi;
const MAX_TABLES = 4;
/** Cache the answers for a while, because finding the columns of a topic without a schema means reading the topic. */
const KEPT = { staleTime: 60_000, gcTime: 60_000 };
/**
 * How long to wait for a slow topic's columns, during which no keywords are offered either. A late answer is kept for
 * the next key press.
 */
const WAIT_MS = 1500;

/** Offers topics where a table belongs, and elsewhere the columns of the tables that the text names. */
export async function complete(
  context: CompletionContext,
  queries: QueryClient,
  namespace: string,
): Promise<CompletionResult | null> {
  const { state, pos, explicit } = context;
  if (/^String$|Comment$/.test(syntaxTree(state).resolveInner(pos, -1).name)) return null;
  const typedTable = TABLE_PLACE.exec(state.sliceDoc(Math.max(0, pos - 1000), pos))?.[1];
  const word = typedTable ?? context.matchBefore(/\w*/)?.text ?? "";
  if (typedTable === undefined && word === "" && !explicit && !context.matchBefore(/\./)) return null;

  const lookUp = typedTable === undefined ? columnsOf(queries, state.doc.toString()) : topicsOf(queries, namespace);
  const options = await Promise.race([lookUp, new Promise<undefined>((resolve) => setTimeout(resolve, WAIT_MS))]);
  if (!options) return null;
  // The editor adds the closing quote as soon as a quote is opened, so replace that too.
  const to = word.startsWith('"') && state.sliceDoc(pos, pos + 1) === '"' ? pos + 1 : pos;
  const apply =
    ({ label }: Completion): Completion["apply"] =>
    (view, _, from, end) =>
      view.dispatch({
        changes: { from, to: end + to - pos, insert: label },
        selection: { anchor: from + label.length },
      });
  return {
    from: pos - word.length,
    options: options.map((option) => ({ ...option, apply: apply(option), boost: 1 })),
    validFor: typedTable === undefined ? /^\w*$/ : /^("[^"]*|[\w-]*)$/,
  };
}

async function topicsOf(queries: QueryClient, namespace: string): Promise<Completion[]> {
  const overview = await queries
    .fetchQuery({ queryKey: ["completion"], queryFn: () => call("overview", {}), ...KEPT })
    .catch(() => undefined);
  return overview?.topics.map(({ topic }) => ({ label: tableName(topic, namespace), detail: "topic" })) ?? [];
}

async function columnsOf(queries: QueryClient, text: string): Promise<Completion[]> {
  const tables = [...new Set(Array.from(text.matchAll(NAMED_TABLE), ([, table = ""]) => table))].slice(0, MAX_TABLES);
  const lists = tables.map((table) =>
    // Ignore failures: the name may be half typed, or belong to a subquery.
    queries.fetchQuery({
      queryKey: ["completion", table],
      queryFn: () => call("columns", { table }).catch(() => []),
      ...KEPT,
    }),
  );
  return (await Promise.all(lists))
    .flat()
    .map(({ name, type }) => ({ label: quoted(name), detail: type.toLowerCase() }));
}
