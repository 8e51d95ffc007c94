import type { Sql } from "@pulsekit/sql";
import { printable, systemClock, withTimeout } from "@pulsekit/support";
import { DOT_COMMANDS } from "./dot-commands.ts";
import { type NamedTable, readTyped, type Typed } from "./typed-text.ts";

/** How long Tab waits for a slow broker, during which typing is blocked. A late answer is kept for the next Tab. */
const WAIT_MS = 2000;
const LOOKUP_MS = 30_000;
/** Offered before DuckDB's hundreds of rare keywords and functions. */
const COMMON_KEYWORDS = `all alter and as asc between by case cast create delete desc describe distinct drop else end
  except exclude exists explain false filter from full group having ilike in inner insert interval into is join left like
  limit not null offset on or order over partition qualify replace right select set show summarize table tables temp then
  true truncate union update using values view when where with`.split(/\s+/);

/** The words that fit, and the typed text that they replace. */
export type Completion = [words: string[], typed: string];

/** Completes topics, temporary tables, columns, keywords, functions and dot commands. */
export class Completer {
  readonly #sql: Pick<Sql, "query">;
  readonly #lookups = new Map<string, Promise<string[]>>();

  constructor(sql: Pick<Sql, "query">) {
    this.#sql = sql;
  }

  /** Clears the cached names, because any statement may have changed the tables and their columns. */
  forget(): void {
    this.#lookups.clear();
  }

  /** `before` and `after` are the statement's text on each side of the cursor. */
  async complete(before: string, after: string): Promise<Completion> {
    const [, command, argument] = /^\s*(\.\w*)(?:\s+(\w*))?$/.exec(before) ?? [];
    if (command !== undefined) {
      const words = argument === undefined ? [...DOT_COMMANDS.keys()] : (DOT_COMMANDS.get(command) ?? []);
      return [startingWith(words, argument ?? command), argument ?? command];
    }
    const typed = readTyped(before, after);
    return typed ? [[...new Set(await this.#wordsFor(typed))], typed.word] : [[], ""];
  }

  async #wordsFor({ word, qualifier, wantsTable, tables }: Typed): Promise<string[]> {
    if (wantsTable) return this.#names(await this.#lookUp(`SHOW TABLES ${qualifier && `FROM ${qualifier}`}`), word);
    const isMeant = ({ alias }: NamedTable): boolean => alias.toLowerCase() === qualifier.toLowerCase();
    const meant = qualifier === "" ? tables : tables.filter(isMeant);
    const columns = await Promise.all(meant.map(({ name }) => this.#lookUp(`DESCRIBE ${name}`)));
    const names = await this.#names(columns.flat(), word);
    if (qualifier !== "" || word === "" || word.startsWith('"')) return names;

    const inTypedCase = (keyword: string): string => (/^[^a-z]+$/.test(word) ? keyword.toUpperCase() : keyword);
    const likely = [...names, ...startingWith(COMMON_KEYWORDS, word).map(inTypedCase)];
    if (likely.length > 0) return likely;
    const others = await this.#lookUp(`SELECT keyword_name FROM duckdb_keywords()
      UNION SELECT function_name FROM duckdb_functions() WHERE function_name SIMILAR TO '[a-z]\\w*' ORDER BY 1`);
    return startingWith(others, word).map(inTypedCase);
  }

  /** The names that start with `word`. A name is quoted if it needs quotes, or if `word` starts with a quote. */
  async #names(names: readonly string[], word: string): Promise<string[]> {
    const reserved = new Set(
      await this.#lookUp(
        "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category NOT IN ('unreserved', 'column_name')",
      ),
    );
    const isBare = (name: string): boolean =>
      !word.startsWith('"') && /^[a-z_]\w*$/i.test(name) && !reserved.has(name.toLowerCase());
    const start = word.replace(/^"/, "").replaceAll('""', '"');
    // SQL needs a scalable topic's full name. Offer it also when the user has typed the start of its local name.
    return names
      .filter((name) => startingWith([name, name.replace(/^topic:\/\/.*\//, "")], start).length > 0)
      .filter((name) => printable(name) === name)
      .map((name) => (isBare(name) ? name : `"${name.replaceAll('"', '""')}"`));
  }

  /** Returns the first column of a query. A query on a half-typed name often fails, and the list is then empty. */
  #lookUp(query: string): Promise<string[]> {
    const lookup =
      this.#lookups.get(query) ??
      this.#sql
        .query(query, { signal: AbortSignal.timeout(LOOKUP_MS) })
        .then(async (result) => (await result.toArray()).flatMap((row) => Object.values(row).slice(0, 1)))
        .then((values) => values.filter((value) => typeof value === "string"));
    this.#lookups.set(query, lookup);
    lookup.catch(() => this.#lookups.delete(query));
    return withTimeout({ clock: systemClock, timeoutMs: WAIT_MS, timedOut: () => undefined }, () => lookup).catch(
      () => [],
    );
  }
}

function startingWith(words: readonly string[], start: string): string[] {
  return words.filter((word) => word.toLowerCase().startsWith(start.toLowerCase()));
}
