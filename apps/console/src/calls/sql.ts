import { PulsekitError } from "@pulsekit/contracts";
import type { LiveSql, QueryOptions, QueryResult } from "@pulsekit/sql";
import { quoteCsv, withoutFormula } from "@pulsekit/support";
import * as v from "valibot";
import { badInput, type Context, name, type SharingHandlers } from "../call.ts";
import type { Settings } from "../options.ts";
import type { QueryAnswer, QueryStep } from "../protocol.ts";
import { SharedResources } from "../shared-resources.ts";
import { shownError } from "../warnings.ts";

const MAX_ROWS = 10_000;
const MAX_CELL_LENGTH = 10_000;
const MAX_ANSWER_LENGTH = 16 * 2 ** 20;
const MAX_DOWNLOAD_LENGTH = 256 * 2 ** 20;
const CACHE_BYTES = 2 ** 30;
const LIVE_INTERVAL_MS = 1000;
const QUERY_START = /^(\(|(select|from|with|values|table|pivot|unpivot|show|describe|desc|summarize|explain)\b)/i;

type Rows = Pick<QueryResult, "columns" | "warnings" | "cells">;

export function sqlCalls(
  { client, decryption }: Settings,
  namespace: string,
): SharingHandlers<"query" | "download" | "columns"> {
  const shared = new SharedResources({
    what: "SQL engines",
    most: 1,
    idleMs: 600_000,
    async open() {
      // DuckDB is large, and many consoles never need it.
      const { openSql } = await import("@pulsekit/sql");
      return openSql(client, { namespace, decryption, fileAccess: false, cache: true, cacheLimitBytes: CACHE_BYTES });
    },
  });
  const withRows = <T>(
    text: string,
    options: QueryOptions & { signal: AbortSignal },
    read: (rows: QueryResult) => Promise<T>,
  ) =>
    shared.use("", options.signal, async (sql) => {
      const result = await sql.query(await onlyQuery(sql, text), options);
      return read(result).finally(() => result.close());
    });
  return {
    shared,
    handlers: {
      query: {
        kind: "read",
        endless: true,
        input: v.object({ query: v.string(), live: v.boolean() }),
        run({ query, live }, context) {
          const { signal, send } = context;
          if (live) return shared.use("", signal, (sql) => watch(sql, query, context));
          const onProgress: QueryOptions["onProgress"] = (progress) => void send({ progress });
          return withRows(query, { signal, onProgress }, async (rows) => send({ answer: await answerOf(rows) }));
        },
      },
      download: {
        kind: "read",
        endless: true,
        input: v.object({ query: v.string(), format: v.picklist(["csv", "json"]) }),
        run: ({ query, format }, { signal, send }) =>
          withRows(query, { signal }, async (rows) => {
            let length = 0;
            for await (const text of format === "csv" ? asCsv(rows) : asJson(rows)) {
              length += text.length;
              if (length > MAX_DOWNLOAD_LENGTH)
                throw new PulsekitError("ANSWER_TOO_LARGE", "A download may have 256 MiB. Use pulsekit sql for more.");
              await send({ text });
            }
            await send({ warnings: rows.warnings.map(({ message }) => shownError(message)) });
          }),
      },
      columns: {
        kind: "read",
        input: v.object({ table: name }),
        run: ({ table }, { signal }) =>
          withRows(`describe ${table}`, { signal }, async (rows) =>
            (await rows.toArray()).flatMap(({ column_name: name, column_type: type }) =>
              typeof name === "string" && typeof type === "string" ? [{ name, type }] : [],
            ),
          ),
      },
    },
  };
}

/**
 * Accepts exactly one query, and no other statement. All users share the SQL engine, so one user's view or table could
 * hide a topic of the same name from another user's query.
 */
async function onlyQuery(sql: LiveSql, text: string): Promise<string> {
  const { statements, rest } = await sql.split(text);
  const [query, ...others] = rest === "" ? statements : [...statements, rest];
  if (query === undefined) throw badInput("Write a query, such as: show tables");
  if (others.length > 0) throw badInput("The console runs one query at a time. Select the one that you mean.");
  if (QUERY_START.test(query)) return query;
  throw badInput(
    "The console runs only queries, which begin with a word such as SELECT, FROM or WITH. For temporary tables and views, use pulsekit sql.",
  );
}

async function watch(sql: LiveSql, text: string, { signal, send }: Context<QueryStep>): Promise<void> {
  const answers = sql.watch(await onlyQuery(sql, text), {
    signal,
    maxRows: MAX_ROWS,
    intervalMs: LIVE_INTERVAL_MS,
    onProgress: (progress) => void send({ progress }),
    onStale: (cause) => void send({ stale: cause ? shownError(cause) : null }),
  });
  for await (const rows of answers) await send({ answer: await answerOf(rows) });
}

async function answerOf(result: Rows): Promise<QueryAnswer> {
  const rows: (string | null)[][] = [];
  const cuts = new Set<string>();
  let length = 0;
  const fitted = (cell: string | null): string | null => {
    length += Math.min(cell?.length ?? 0, MAX_CELL_LENGTH) + 1;
    if (cell === null || cell.length <= MAX_CELL_LENGTH) return cell;
    cuts.add(`Cells are cut after ${MAX_CELL_LENGTH} characters. A download has them whole.`);
    return `${cell.slice(0, MAX_CELL_LENGTH)}…`;
  };
  reading: for await (const batch of result.cells("text")) {
    for (const row of batch) {
      if (rows.length === MAX_ROWS || length > MAX_ANSWER_LENGTH) {
        cuts.add(`Only the first ${rows.length} rows are shown. A download has them all.`);
        break reading;
      }
      rows.push(row.map(fitted));
    }
  }
  return {
    columns: result.columns,
    rows,
    warnings: [...result.warnings.map(({ message }) => shownError(message)), ...cuts],
  };
}

async function* asCsv(result: Rows): AsyncGenerator<string> {
  const line = (cells: readonly (string | null)[]): string =>
    `${cells.map((cell) => (cell === null ? "" : quoteCsv(withoutFormula(cell)))).join()}\r\n`;
  // Without the byte order mark, Excel does not take the file for UTF-8.
  yield `\ufeff${line(result.columns.map(({ name }) => name))}`;
  for await (const rows of result.cells("text")) yield rows.map(line).join("");
}

/** JSON Lines. */
async function* asJson(result: Rows): AsyncGenerator<string> {
  const keys = result.columns.map(({ name }) => JSON.stringify(name));
  for await (const rows of result.cells("json"))
    yield rows.map((row) => `{${row.map((cell, column) => `${keys[column]}:${cell}`).join()}}\n`).join("");
}
