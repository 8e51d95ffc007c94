const UNIT_MS: Readonly<Record<string, number>> = {
  ms: 1,
  s: 1000,
  m: 60_000,
  h: 3_600_000,
  d: 86_400_000,
  w: 604_800_000,
};
const PART = /(\d+(?:\.\d+)?)(ms|[smhdw])/g;
const DAY_OR_TIME = /^(\d{4}-\d\d-(\d\d))(?:T|$)/;

/** The milliseconds of a span such as `90s` or `1h30m`. A unit is required: ms, s, m, h, d or w. */
export function durationFromText(text: string): number | undefined {
  if (text === "" || text.length > 100 || text.replace(PART, "") !== "") return undefined;
  let total = 0;
  for (const [, amount, unit = ""] of text.matchAll(PART)) total += Number(amount) * (UNIT_MS[unit] ?? 0);
  return total <= Number.MAX_SAFE_INTEGER ? Math.round(total) : undefined;
}

/**
 * A time as a person types it: a span before `now`, such as `1h`, or an ISO day or time. As in JavaScript, a day is
 * in UTC, and a time without an offset is local. A span that reaches back before 1970 gives the start of that year.
 */
export function timeFromText(text: string, now: number = Date.now()): Date | undefined {
  const ago = durationFromText(text);
  if (ago !== undefined) return new Date(Math.max(0, now - ago));
  const [, date, day] = DAY_OR_TIME.exec(text) ?? [];
  // `Date` would take February 30 for a day in March.
  if (date === undefined || new Date(date).getUTCDate() !== Number(day)) return undefined;
  return Number.isNaN(Date.parse(text)) ? undefined : new Date(text);
}
