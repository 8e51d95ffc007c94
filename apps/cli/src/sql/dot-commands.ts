import { withNearName } from "@pulsekit/support";
import { UsageError } from "../failure.ts";
import { writeNote } from "../terminal/output.ts";
import type { Display, Mode } from "./display.ts";

const MAX_ROW_CAP = 100_000;
const MIN_WIDTH = 20;
const MAX_WIDTH = 10_000;
/** The output modes. DuckDB's names for the same modes are accepted too. */
const MODES = new Map<string, Mode>([
  ["table", "table"],
  ["duckbox", "table"],
  ["box", "table"],
  ["line", "line"],
  ["csv", "csv"],
  ["json", "json"],
  ["ndjson", "ndjson"],
  ["jsonlines", "ndjson"],
]);

/** Each command, and the words that Tab offers after it. */
export const DOT_COMMANDS: ReadonlyMap<string, readonly string[]> = new Map([
  [".help", []],
  [".maxrows", []],
  [".maxwidth", []],
  [".mode", [...MODES.keys()]],
  [".quit", []],
  [".read", []],
  [".tables", []],
  [".timer", ["on", "off"]],
]);

const HELP = `End a statement with a semicolon. Tab completes, Ctrl-C cancels, Ctrl-D leaves.
  describe orders;
  select * from orders where __compacted_query__ = true;
  create view big as select * from orders where total > 100;

.help           Show this
.maxrows N      Show at most N rows; -1 shows all
.maxwidth N     Fit tables in N characters; 0 is the terminal, -1 no limit
.mode MODE      table, line (a line for each column), csv, json or ndjson
.quit           Leave
.read FILE      Run the statements of a file
.tables [LIKE]  List the topics, and the temporary tables and views
.timer on|off   Show how long each statement takes`;

/** What is left for the caller to do. */
export type DotRequest = "quit" | { readonly read: string } | { readonly statement: string } | undefined;

export function isDotCommand(line: string): boolean {
  return /^\s*\.[a-z]/i.test(line);
}

/** Runs a dot command. A setting that is given no value prints its current value. */
export function runDotCommand(line: string, display: Display): DotRequest {
  const [, word = "", given = ""] = /^(\S+)\s*(.*)$/s.exec(line.replace(/[\s;]+$/, "").trim()) ?? [];
  const name = word.toLowerCase();
  const argument = given.replace(/^(["'])(.*)\1$/s, "$2");
  if (name === ".quit" || name === ".exit") return "quit";
  if (name === ".read") return { read: argument || refuse(".read needs a file") };
  if (name === ".tables") {
    const pattern = (argument || "%").replaceAll("'", "''");
    return { statement: `FROM (SHOW TABLES) WHERE name ILIKE '${pattern}'` };
  }
  if (name === ".help") writeNote(HELP);
  else if (!DOT_COMMANDS.has(name))
    refuse(withNearName(`There is no command ${word}; .help lists them`, name, [...DOT_COMMANDS.keys()]));
  else if (argument === "") writeNote(`${name} ${currentSetting(name, display)}`);
  else Object.assign(display, readSetting(name, argument.toLowerCase()));
  return undefined;
}

function currentSetting(name: string, { mode, timer, maxRows, maxWidth }: Display): string | number {
  if (name === ".mode") return mode;
  if (name === ".timer") return timer ? "on" : "off";
  const limit = name === ".maxrows" ? maxRows : maxWidth;
  if (limit === "terminal") return 0;
  return Number.isFinite(limit) ? limit : -1;
}

function readSetting(name: string, value: string): Partial<Display> {
  if (name === ".mode") return { mode: MODES.get(value) ?? refuse(".mode takes table, line, csv, json or ndjson") };
  if (name === ".timer") return { timer: /^(on|off)$/.test(value) ? value === "on" : refuse(".timer takes on or off") };
  if (name === ".maxrows") return { maxRows: readLimit(name, value, 1, MAX_ROW_CAP) };
  return { maxWidth: value === "0" ? "terminal" : readLimit(name, value, MIN_WIDTH, MAX_WIDTH) };
}

function readLimit(name: string, value: string, least: number, most: number): number {
  if (value === "-1") return Number.POSITIVE_INFINITY;
  const limit = /^\d+$/.test(value) ? Number(value) : Number.NaN;
  if (limit >= least && limit <= most) return limit;
  return refuse(`${name} takes a whole number from ${least} to ${most}, or -1 for no limit`);
}

function refuse(problem: string): never {
  throw new UsageError(problem);
}
