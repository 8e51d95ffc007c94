import { describeError, PulsekitError } from "@pulsekit/contracts";
import type { Session } from "../session.ts";
import type { SplitScript } from "../types.ts";
import type { Statement } from "./ast.ts";

type Parsed = { error: false; statements: Statement[] } | { error: true; error_type: string; error_message: string };

const MAX_STATEMENT_LENGTH = 1024 * 1024;
/**
 * Spaces that occur in text copied from a web page. DuckDB's parser treats them as spaces, but its tokenizer treats
 * them as letters.
 */
const UNICODE_SPACE = /[\u00a0\u2000-\u200f\u202f\u205f\u2060\u3000\ufeff]/g;

/** The syntax tree of one query. */
export async function parse(session: Session, sql: string): Promise<Statement> {
  checkText(sql);
  const [row] = await session.rows("SELECT json_serialize_sql($1::VARCHAR)", [sql]);
  // An unknown location is 2^64 - 1, which would not survive as a number.
  const parsed: Parsed = JSON.parse(String(row?.[0]), (key, value: unknown) =>
    key.startsWith("query_location") ? undefined : value,
  );
  if (parsed.error && parsed.error_type === "not implemented") {
    throw new PulsekitError(
      "UNSUPPORTED_STATEMENT",
      "Only queries can run (SELECT, SHOW TABLES, DESCRIBE and SUMMARIZE), and CREATE, INSERT, UPDATE, DELETE, ALTER and DROP of temporary tables and views. A PIVOT must list its values with IN.",
    );
  }
  if (parsed.error) {
    // DuckDB's own report points at the place.
    const report = await session
      .guard(() => session.connection.extractStatements(sql))
      .then(() => parsed.error_message, describeError);
    session.signal.throwIfAborted();
    const hint = /near "[-/]"/.test(report)
      ? '\nA name with a hyphen or a slash needs double quotes, as in "pt-5".'
      : "";
    throw new PulsekitError("INVALID_QUERY", report + hint);
  }
  const [statement, ...others] = parsed.statements;
  if (!statement || others.length > 0)
    throw new PulsekitError("INVALID_QUERY", `Expected one statement, but got ${parsed.statements.length}`);
  return statement;
}

/** A syntax tree as SQL. */
export async function unparse(session: Session, statement: Statement): Promise<string> {
  // DuckDB refuses 10 where it wrote 10.0, and JSON.stringify cannot write the latter.
  const json = JSON.stringify(
    { error: false, statements: [statement] },
    function (this: { type?: { id?: string } }, key, value: unknown) {
      const real = key === "sample_rate" || (key === "value" && this.type?.id === "DOUBLE");
      return real && Number.isInteger(value) ? { $real: value } : value;
    },
  ).replaceAll(/\{"\$real":(-?\d+)\}/g, "$1.0");
  const [row] = await session.rows("SELECT json_deserialize_sql($1::JSON)", [json]);
  return String(row?.[0]);
}

export async function split(session: Session, script: string): Promise<SplitScript> {
  checkText(script);
  const bytes = Buffer.from(script);
  const statements: string[] = [];
  let start: number | undefined;
  for (const { offset, type, text } of await tokenize(session, script)) {
    if (type === "TERMINATOR") {
      if (start !== undefined) statements.push(bytes.toString("utf8", start, offset));
      start = undefined;
    } else if (type !== "COMMENT" || isOpenComment(text)) {
      start ??= offset;
    }
  }
  return { statements, rest: start === undefined ? "" : bytes.toString("utf8", start) };
}

export interface Token {
  /** In bytes. */
  readonly offset: number;
  readonly type: string;
  readonly text: string;
}

export async function tokenize(session: Session, sql: string): Promise<Token[]> {
  const bytes = Buffer.from(sql);
  const plain = sql.replaceAll(UNICODE_SPACE, (space) => " ".repeat(Buffer.byteLength(space)));
  const rows = await session.rows("FROM sql_tokenize($1::VARCHAR)", [plain]);
  return rows.map(([start, type, word]) => {
    const offset = Number(start);
    return {
      offset,
      type: String(type),
      text: bytes.toString("utf8", offset, offset + Buffer.byteLength(String(word))),
    };
  });
}

function isOpenComment(comment: string): boolean {
  return comment.startsWith("/*") && !comment.endsWith("*/");
}

export function checkText(sql: string): void {
  if (typeof sql !== "string" || sql.length > MAX_STATEMENT_LENGTH || sql.includes("\0")) {
    throw new PulsekitError(
      "INVALID_QUERY",
      `A query must be text of at most ${MAX_STATEMENT_LENGTH} characters, with no NUL. Pass large values in params.`,
    );
  }
}
