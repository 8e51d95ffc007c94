import { parseTopicName } from "@pulsekit/contracts";
import { counted, MAX_DATE_MS } from "@pulsekit/support";
import { KEY, PUBLISH_TIME } from "../column-names.ts";
import { sqlMessageId } from "../load/metadata.ts";
import type { QueryContext, ScanPlan } from "../load/topic-scan.ts";
import { SAMPLE_ROWS } from "../read/message-sieve.ts";
import { type IdRange, infersFromSample, type Narrowing } from "../read/narrowing.ts";

const MAX_LISTED = 5;

/** One line of an EXPLAIN. */
export type Step = readonly [step: string, plan: string];

/** What a scan will read, in plain words. `decodes` and `infers` say what the query needs of the payloads. */
export function describeScan(plan: ScanPlan, { decodes, infers }: { decodes: boolean; infers: boolean }): Step[] {
  const { narrowing, compacted } = plan;
  const { ids, hasKey, limit, withClockSkew } = narrowing;
  const unit = parseTopicName(plan.topic).scalable ? "segment" : "partition";
  const steps: Step[] = [
    [`${unit}s`, partitionsOf(plan)],
    [
      "read",
      compacted ? `Every message of every ${unit}, to find the latest of each key` : retainedRead(narrowing, unit),
    ],
  ];
  if (compacted && ids) steps.push(["keep", `Only ${listOf(ids)}`]);
  if (hasKey) steps.push(["keep", `Only the messages that meet the condition on ${KEY}`]);
  if (limit !== undefined) steps.push(["stop", `After ${counted(limit, "row")}`]);
  steps.push(["decode", decodes ? "The payloads of the messages that are kept" : "No payloads"]);
  if (infers) {
    const sample = `, and from the first ${counted(SAMPLE_ROWS, "message")}, which are read for that`;
    const rest = (ids ?? hasKey) ? ", and from the fields of the others" : "";
    steps.push(["columns", `Inferred from those payloads${infersFromSample(narrowing, compacted) ? sample : rest}`]);
  }
  if (withClockSkew) steps.push(["advice", `Give clockSkewMs (--clock-skew) to skip messages by ${PUBLISH_TIME}`]);
  return steps;
}

/** What the engine's cache, if it has one, will do for a scan. */
export function describeCache(context: QueryContext, plan: ScanPlan): Step[] {
  const { cache } = context;
  if (!cache) return [];
  const approach = cache.approach(context, plan);
  if (approach === "catch-up")
    return [
      ["cache", "Has the rows, so only new messages are read. The steps below apply if the rows turn out not to serve"],
    ];
  if (approach === "load") return [["cache", "Is filled by this read, which therefore decodes every row"]];
  return [["cache", `Not used. ${cache.refusalOf(plan) ?? "The query needs only a part of the topic"}`]];
}

function partitionsOf({ found, narrowing: { partitions } }: ScanPlan): string {
  const total = found.partitions.length;
  if (partitions?.length === 0) return "None, so nothing is read";
  if (partitions && partitions.length < total) return `${shortList(partitions.map(String))} of ${total}`;
  if (found.partitions.some(({ ancestors }) => ancestors.length > 0)) return `All ${total}, parents before children`;
  return found.partitions.some(({ index }) => index >= 0) ? `All ${total}` : "The only one";
}

function retainedRead({ ids, top, fromTime, toTime }: Narrowing, unit: string): string {
  if (ids?.length === 0) return "Nothing, as no id meets the conditions";
  if (top) {
    const among = ids ? `, among ${listOf(ids)}` : "";
    const rows = `${top.end} ${counted(top.count, "message")} of each ${unit}${among}`;
    const direction = top.end === "first" ? "Forwards" : "Backwards";
    return `${direction}, until it has the ${rows}${top.end === "newest" ? `, and ${top.clockSkewMs} ms more` : ""}`;
  }
  if (ids) return `Seeks to ${listOf(ids)}`;
  if (fromTime === undefined && toTime === undefined) return "Every retained message";
  const start = fromTime === undefined ? "From the start" : `Seeks to ${timeOf(fromTime)}, and reads`;
  return `${start} ${toTime === undefined ? "to the end" : `until a message is later than ${timeOf(toTime)}`}`;
}

function listOf(ranges: readonly IdRange[]): string {
  return ranges.length === 0 ? "no id" : shortList(ranges.map(rangeOf));
}

/** Describes a range. One that ends at batch index -1 ends with the previous entry, and so excludes index 0. */
function rangeOf({ from, to }: IdRange): string {
  const [first, last] = [from && sqlMessageId(from), to && sqlMessageId(to)];
  if (first !== undefined && first === last) return `the id ${first}`;
  const end = to && `${to.batchIndex < 0 ? "before" : "through"} ${last}`;
  return ["the ids", first && `from ${first}`, first && end?.startsWith("before") && "and", end]
    .filter(Boolean)
    .join(" ");
}

function shortList(items: readonly string[]): string {
  const more = items.length > MAX_LISTED ? ` and ${items.length - MAX_LISTED} more` : "";
  return items.slice(0, MAX_LISTED).join(", ") + more;
}

function timeOf(epochMs: number): string {
  return new Date(Math.max(-MAX_DATE_MS, Math.min(epochMs, MAX_DATE_MS))).toISOString();
}
