import { writtenTime } from "@pulsekit/support";
import { IngestError, quoted } from "../error.ts";
import type { MessageOptions } from "./types.ts";

const NANOS_EACH = { s: 1_000_000_000n, ms: 1_000_000n, us: 1000n, ns: 1n };
/** As milliseconds, these limits are the years 1973 and 5138. A number outside them is probably in another unit. */
const [LEAST_PLAUSIBLE, MOST_PLAUSIBLE] = [1e11, 1e14];

/** A row's event time in milliseconds, which is all that Pulsar keeps of it. */
export function eventTimeOf(cell: string, line: number, { eventTimeUnit, utc }: MessageOptions): number {
  const text = cell.trim();
  const refusal = (problem: string, option: keyof MessageOptions): IngestError =>
    new IngestError("BAD_TIME", `the event time ${quoted(text)} ${problem}`, { line, option });
  const [, whole, fraction = ""] = /^(\d{1,20})(?:\.(\d{1,9}))?$/.exec(text) ?? [];
  let nanoseconds: bigint;
  if (whole === undefined) {
    const time = writtenTime(text);
    if (!time) throw refusal("is neither a time such as 2024-03-01T09:30:00Z nor a count from 1970", "eventTime");
    if (!time.hasOffset && !utc) throw refusal("names no time zone; add its offset, or take such times as UTC", "utc");
    nanoseconds = time.nanoseconds;
  } else {
    if (!eventTimeUnit && (Number(whole) < LEAST_PLAUSIBLE || Number(whole) >= MOST_PLAUSIBLE))
      throw refusal("does not look like milliseconds; name its unit", "eventTimeUnit");
    nanoseconds = (BigInt(whole + fraction) * NANOS_EACH[eventTimeUnit ?? "ms"]) / 10n ** BigInt(fraction.length);
  }
  const milliseconds = Number(nanoseconds / NANOS_EACH.ms);
  // In Pulsar, 0 means that a message has no event time.
  if (milliseconds <= 0) throw refusal("is not after the start of 1970, as Pulsar needs", "eventTime");
  if (!Number.isSafeInteger(milliseconds)) throw refusal("is too large in its unit", "eventTimeUnit");
  return milliseconds;
}
