import { isPulsekitError, PulsekitError } from "@pulsekit/contracts";
import { checkText, parse } from "../plan/parser.ts";
import type { Session } from "../session.ts";
import { isTemporaryQualifier, type TemporaryObject } from "./temporary-objects.ts";
import { Tokens } from "./tokens.ts";

type Kind = TemporaryObject["kind"];

export interface Create {
  readonly action: "create";
  readonly kind: Kind;
  readonly name: string;
  readonly ifExists: "fail" | "replace" | "keep";
  /** With its brackets, or "". */
  readonly columns: string;
  /** What follows AS. */
  readonly query: string | undefined;
}

export interface Drop {
  readonly action: "drop";
  readonly kind: Kind;
  readonly name: string;
  readonly optional: boolean;
}

export interface Alter {
  readonly action: "alter";
  readonly kind: Kind;
  readonly name: string;
  readonly optional: boolean;
  readonly newName: string | undefined;
  /** What follows the name. */
  readonly clause: string;
}

export interface Write {
  readonly action: "insert" | "update" | "delete";
  readonly text: string;
  readonly returning: boolean;
}

/** A statement that changes a temporary table or view. */
export type Change = Create | Drop | Alter | Write;

const VERBS = /create|drop|alter|insert|update|delete|truncate/i;

/** Parses a change. Returns `undefined` for any other statement, which is then run as a query or refused. */
export async function parseChange(session: Session, text: string): Promise<Change | undefined> {
  checkText(text);
  if (!VERBS.test(text)) return undefined;
  const tokens = await Tokens.of(session, text);
  const read = readerFor(tokens);
  if (!read) return undefined;
  // Let DuckDB check the syntax, so that the readers below can trust it. It may only object to the kind of statement.
  await parse(session, text).catch((error: unknown) => {
    if (!isPulsekitError(error, "UNSUPPORTED_STATEMENT")) throw error;
  });
  if (tokens.hasMore) throw new PulsekitError("INVALID_QUERY", "Expected one statement, but got several");
  return read();
}

function readerFor(tokens: Tokens): (() => Change | undefined) | undefined {
  if (tokens.take("create")) return () => readCreate(tokens);
  if (tokens.take("drop")) return () => readDrop(tokens);
  if (tokens.take("alter")) return () => readAlter(tokens);
  if (tokens.take("truncate", "table") || tokens.take("truncate"))
    return () => ({ action: "delete", text: `DELETE FROM ${tokens.rest()}`, returning: false });
  const words = tokens.outerWords();
  const action =
    words[0] === "with"
      ? words.find((word, index) => words[index - 1] === ")" && ![",", "as", "using"].includes(word))
      : words[0];
  if (action !== "insert" && action !== "update" && action !== "delete") return undefined;
  return () => ({ action, text: tokens.rest(), returning: words.includes("returning") });
}

function readCreate(tokens: Tokens): Create | undefined {
  const replace = tokens.take("or", "replace");
  for (const word of ["local", "temp", "temporary"]) tokens.take(word);
  const kind = takeKind(tokens);
  if (!kind) return undefined;
  const keep = tokens.take("if", "not", "exists");
  const name = takeName(tokens);
  const columns = tokens.takeBrackets();
  const query = tokens.take("as") ? tokens.rest() : undefined;
  if (query === undefined) expectEnd(tokens);
  return { action: "create", kind, name, ifExists: replace ? "replace" : keep ? "keep" : "fail", columns, query };
}

function readDrop(tokens: Tokens): Drop | undefined {
  const kind = takeKind(tokens);
  if (!kind) return undefined;
  const optional = tokens.take("if", "exists");
  const name = takeName(tokens);
  for (const word of ["cascade", "restrict"]) tokens.take(word);
  expectEnd(tokens);
  return { action: "drop", kind, name, optional };
}

function readAlter(tokens: Tokens): Alter | undefined {
  const kind = takeKind(tokens);
  if (!kind) return undefined;
  const optional = tokens.take("if", "exists");
  const name = takeName(tokens);
  const clause = tokens.rest();
  const newName = tokens.take("rename", "to") ? takeName(tokens) : undefined;
  if (newName === undefined && kind === "view") return undefined;
  return { action: "alter", kind, name, optional, newName, clause };
}

function takeKind(tokens: Tokens): Kind | undefined {
  return (["table", "view"] as const).find((kind) => tokens.take(kind));
}

function takeName(tokens: Tokens): string {
  const path = tokens.takePath();
  const name = path.at(-1) ?? "";
  if (!name.includes("/") && (path.length === 1 || isTemporaryQualifier(path.slice(0, -1)))) return name;
  throw new PulsekitError(
    "UNSUPPORTED_STATEMENT",
    `${path.join(".")} cannot name a temporary table or view, which has no namespace. Only queries can run on a topic: SQL never creates, changes or deletes one.`,
  );
}

function expectEnd(tokens: Tokens): void {
  if (tokens.peek() === "") return;
  throw new PulsekitError("UNSUPPORTED_STATEMENT", `This end of the statement is not supported: ${tokens.rest()}`);
}
