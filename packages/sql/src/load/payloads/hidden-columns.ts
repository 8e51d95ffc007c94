import { isPulsekitError, PulsekitError } from "@pulsekit/contracts";
import { VALUE } from "../../column-names.ts";
import type { UsedColumns } from "../../plan/used-columns.ts";
import type { FoundTopic } from "../find-topic.ts";
import { columnTree } from "../open-payloads.ts";

const MISSING_NAME =
  /(?:Referenced (?:column|table)|a column named|Could not find key|Error: Column) "(.*?)"(?: not found| in | does not exist|$)/m;

interface Scan {
  readonly found: FoundTopic;
  readonly used: UsedColumns;
}

/**
 * Runs `attempt`, and runs it again whenever it fails on the name of a hidden column, with that column revealed. Hidden
 * columns are those that `*` leaves out: the fields that the schema has dropped, and `__value__`.
 *
 * A column is revealed only after DuckDB has failed to find the name. That way it never shadows another table's column,
 * and it can be named outside a subquery.
 */
export async function withHiddenColumns<S extends Scan, T>(
  scans: readonly S[],
  attempt: (scans: readonly S[]) => Promise<T>,
): Promise<T> {
  // With one topic, `__value__` cannot belong to another topic. Reveal it at once, as a failed attempt may cost a read.
  const direct = scans.length === 1 && scans[0]?.used.names.has(VALUE) ? revealing(scans, VALUE) : undefined;
  for (let current = direct ?? scans; ; ) {
    try {
      return await attempt(current);
    } catch (error) {
      if (!isPulsekitError(error, "INVALID_QUERY")) throw error;
      const name = MISSING_NAME.exec(error.message)?.[1]?.toLowerCase();
      const next = name === undefined ? undefined : revealing(current, name);
      if (!next) throw name === undefined ? error : pointingToPayload(error, current);
      current = next;
    }
  }
}

/** The scans with the column `name` revealed, or `undefined` if none of them hides it. */
function revealing<S extends Scan>(scans: readonly S[], name: string): S[] | undefined {
  const next = scans.map((scan) => {
    const { found, used } = scan;
    const hides = found.schema ? columnTree(found.schema, found).hides(name) : name === VALUE && !used.names.has(name);
    if (!hides || used.revealed?.has(name)) return scan;
    const revealed = new Set([...(used.revealed ?? []), name]);
    return { ...scan, used: { ...used, names: new Set([...used.names, name]), revealed } };
  });
  return next.some((scan, index) => scan !== scans[index]) ? next : undefined;
}

function pointingToPayload(error: PulsekitError, scans: readonly Scan[]): PulsekitError {
  if (!scans.some(({ found }) => found.schema?.type === "Json")) return error;
  const advice = `A field that the schema does not declare is in the payload, as in ${VALUE}->>'name'.`;
  return new PulsekitError("INVALID_QUERY", `${error.message}\n${advice}`, { cause: error.cause });
}
