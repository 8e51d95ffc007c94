import { IngestError, type IngestErrorDetails, quoted } from "./error.ts";

const MAX_LISTED = 20;

function folded(name: string): string {
  return name.normalize("NFKC").trim().toLowerCase();
}

/** The one of `names` that a person means by `wanted`: itself, or else its only match in another letter case. */
export function matchName(wanted: string, names: readonly string[], details: IngestErrorDetails): string | undefined {
  if (names.includes(wanted)) return wanted;
  const matches = names.filter((name) => folded(name) === folded(wanted));
  if (matches.length <= 1) return matches[0];
  const message = `${quoted(wanted)} could be ${matches.map(quoted).join(" or ")}; spell it exactly`;
  throw new IngestError("UNKNOWN_COLUMN", message, details);
}

export function unknownName(wanted: string, names: readonly string[], details: IngestErrorDetails): IngestError {
  const listed = names.slice(0, MAX_LISTED).map(quoted).join(", ") + (names.length > MAX_LISTED ? ", ..." : "");
  const choice = names.length === 0 ? "the row has no names at all" : `choose one of ${listed}`;
  return new IngestError("UNKNOWN_COLUMN", `there is no column ${quoted(wanted)}; ${choice}`, details);
}
