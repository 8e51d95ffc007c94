/** A shorter name, such as "id", is part of too many others to suggest anything. */
const MIN_PART_LENGTH = 4;

/** `message`, followed by "Did you mean ...?" if any of the `known` names is similar to `name`. */
export function withNearName(message: string, name: string, known: readonly string[]): string {
  const near = nearNames(name, known);
  return near.length === 0 ? message : `${message}. Did you mean ${near.map((each) => `"${each}"`).join(" or ")}?`;
}

/**
 * The known names that the user may have meant by `name`: the closest in spelling, or else those that contain `name` or
 * are contained in it.
 */
export function nearNames(name: string, known: readonly string[]): string[] {
  const given = simplified(name);
  const mostEdits = given.length > 5 ? 2 : 1;
  for (let edits = 0; edits <= mostEdits; edits++) {
    const close = known.filter((each) => isWithin(edits, given, simplified(each)));
    if (close.length > 0) return close;
  }
  return known.filter((each) => contains(simplified(each), given) || contains(given, simplified(each)));
}

function simplified(name: string): string {
  return name.toLowerCase().replaceAll(/[-_]/g, "");
}

function contains(whole: string, part: string): boolean {
  return part.length >= MIN_PART_LENGTH && whole.includes(part);
}

/** An edit adds, drops or replaces one letter, or swaps two neighbours. */
function isWithin(edits: number, a: string, b: string): boolean {
  if (a === b) return true;
  if (edits === 0 || Math.abs(a.length - b.length) > edits) return false;
  let at = 0;
  while (a[at] === b[at]) at++;
  const after = (skipA: number, skipB: number): boolean =>
    isWithin(edits - 1, a.slice(at + skipA), b.slice(at + skipB));
  return after(1, 1) || after(1, 0) || after(0, 1) || (a[at] === b[at + 1] && a[at + 1] === b[at] && after(2, 2));
}
