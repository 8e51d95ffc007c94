import { quoteName } from "../quote.ts";
import type { QueryWarning } from "../types.ts";
import type { TemporaryObject } from "./temporary-objects.ts";

const ORIGIN = /^When the table "(?:[^"]|"")*" was filled: /;

/** The warnings that a table keeps from the reads that filled it: the latest for each code and topic. */
export function warningsToKeep(warnings: readonly QueryWarning[]): QueryWarning[] {
  const kept = warnings
    .filter(({ code }) => code !== "HIDDEN_TOPIC")
    .map((warning) => ({ ...warning, message: warning.message.replace(ORIGIN, "") }));
  return [...new Map(kept.map((warning) => [`${warning.code} ${warning.topic}`, warning])).values()];
}

/** The warnings that a query gets for reading a table. */
export function keptWarnings(object: TemporaryObject): QueryWarning[] {
  if (object.kind === "view") return [];
  const origin = `When the table ${quoteName(object.name)} was filled`;
  return object.warnings.map((warning) => ({ ...warning, message: `${origin}: ${warning.message}` }));
}
