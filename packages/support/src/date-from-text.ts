const ISO_TIME = /^(?:\d{4}|[-+]\d{6})-\d\d-(\d\d)T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[-+]\d\d:?\d\d)$/;

/**
 * Parses an ISO time that has an offset or Z. Other text gives `undefined`, as a time without an offset would depend on
 * the local time zone.
 */
export function dateFromText(text: string): Date | undefined {
  const day = ISO_TIME.exec(text)?.[1];
  if (day === undefined) return undefined;
  // `Date` would take February 30 for a day in March.
  if (Number(day) > 28 && new Date(`${text.slice(0, text.indexOf("T"))}T00:00Z`).getUTCDate() !== Number(day)) {
    return undefined;
  }
  const date = new Date(text);
  return Number.isNaN(date.getTime()) ? undefined : date;
}

const WRITTEN_TIME =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)?(?: ?(?:(Z|UTC)|([-+]\d\d):?(\d\d)?))?)?$/;

/** A day or a time from a file. */
export interface WrittenTime {
  /** From 1970-01-01T00:00Z. A time without an offset is counted as if it were in UTC. */
  readonly nanoseconds: bigint;
  readonly hasOffset: boolean;
}

/** Reads an ISO day or time, also as databases export it: with a space for the T, and an offset of whole hours. */
export function writtenTime(text: string): WrittenTime | undefined {
  const match = WRITTEN_TIME.exec(text);
  if (!match) return undefined;
  const [, day, clock = "00:00", seconds = "00", fraction = "", utc, hours, minutes = "00"] = match;
  const date = dateFromText(`${day}T${clock}:${seconds}${hours === undefined ? "Z" : `${hours}:${minutes}`}`);
  if (!date) return undefined;
  const nanoseconds = BigInt(date.getTime()) * 1_000_000n + BigInt(fraction.padEnd(9, "0"));
  return { nanoseconds, hasOffset: (utc ?? hours) !== undefined };
}
