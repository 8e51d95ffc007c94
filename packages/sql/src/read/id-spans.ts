import { compareEntries, type MessageIdAdv } from "@pulsekit/messageid";
import type { IdRange } from "./narrowing.ts";
import type { Span } from "./partition-cursor.ts";

/** Each seek needs a new subscription, so ranges that are at most this many entries apart are read in one go. */
const NEAR_ENTRIES = 16n;
const MAX_SEEKS = 100;

/** The spans to read for these ids, in order. With no ids given, that is the whole partition. */
export function spansOf(ranges: readonly IdRange[] = [{}]): Span[] {
  const spans: Span[] = [];
  for (const range of ranges) {
    const from = range.from && range.from.ledgerId >= 0n ? nearestEntry(range.from) : undefined;
    const to = range.to && nearestEntry(range.to);
    const last = spans.at(-1);
    if (last && isNear(last.to, from)) spans[spans.length - 1] = { from: last.from, to };
    else spans.push({ from, to });
  }
  return spans.length > MAX_SEEKS ? [{ from: spans[0]?.from, to: spans.at(-1)?.to }] : spans;
}

/** What is left of the spans once everything through the entry `done` has been read. */
export function spansAfter(spans: readonly Span[], done: MessageIdAdv): Span[] {
  const next = { ledgerId: done.ledgerId, entryId: done.entryId + 1n };
  return spans
    .filter(({ to }) => !to || compareEntries(to, done) > 0)
    .map((span) => (span.from && compareEntries(span.from, done) > 0 ? span : { from: next, to: span.to }));
}

function nearestEntry({ ledgerId, entryId }: MessageIdAdv): MessageIdAdv {
  return { ledgerId, entryId: entryId < 0n ? 0n : entryId };
}

function isNear(to: MessageIdAdv | undefined, from: MessageIdAdv | undefined): boolean {
  return !to || !from || (to.ledgerId === from.ledgerId && from.entryId - to.entryId <= NEAR_ENTRIES);
}
