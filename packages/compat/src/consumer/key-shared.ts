import type { KeySharedOptions } from "@pulsekit/client";
import { type ConfigReader, isObject } from "../config-reader.ts";
import { invalidOption } from "../errors.ts";
import type { ConsumerKeyShareStickyRange, KeySharedPolicy } from "../types/api.ts";

export function readKeyShared(policy: ConfigReader<KeySharedPolicy>): KeySharedOptions {
  const sticky = policy.choice("keyShareMode", { AutoSplit: false, Sticky: true });
  const given = policy.typed("stickyRanges", "array");
  const ranges = given && Array.from(given, checkedRange);
  if (ranges && !sticky) policy.ignore("stickyRanges", 'the keyShareMode is not "Sticky"');
  return { ranges: sticky ? (ranges ?? []) : undefined, allowOutOfOrder: policy.flag("allowOutOfOrderDelivery") };
}

function checkedRange(range: ConsumerKeyShareStickyRange, index: number): ConsumerKeyShareStickyRange {
  if (!isObject(range)) throw invalidOption(`Sticky range element at index ${index} is not an object`);
  if (typeof range.start !== "number" || typeof range.end !== "number") {
    throw invalidOption(
      `Invalid sticky range format at index ${index}: missing 'start'/'end' or invalid type, should be number type`,
    );
  }
  const [start, end] = [range.start | 0, range.end | 0];
  if (start > end) throw invalidOption(`Invalid sticky range at index ${index}: start (${start}) > end (${end})`);
  return { start, end };
}
