import type { KeySharedOptions } from "@pulsekit/client";
import { checkConfig } from "../config-check.ts";
import { invalidOption } from "../errors.ts";

/** Whether the broker divides the keys, or each consumer names its own. */
export type ConsumerKeyShareMode = "AutoSplit" | "Sticky";

/** Hash slots within 0 to 65,535, ends included. */
export interface ConsumerKeyShareStickyRange {
  start: number;
  end: number;
}

/** The slots of one consumer. They must not overlap. */
export type ConsumerKeyShareStickyRanges = ConsumerKeyShareStickyRange[];

/** How a KeyShared consumer takes its keys. */
export interface KeySharedPolicy {
  /** Default "AutoSplit". */
  keyShareMode?: ConsumerKeyShareMode;
  /** Default false. */
  allowOutOfOrderDelivery?: boolean;
  /** Goes with "Sticky". */
  stickyRanges?: ConsumerKeyShareStickyRanges;
}

export function keySharedOf(policy: KeySharedPolicy): KeySharedOptions {
  checkConfig("keySharedPolicy", policy, {
    keyShareMode: ["AutoSplit", "Sticky"],
    allowOutOfOrderDelivery: "boolean",
    stickyRanges: "array",
  });
  const ranges = policy.stickyRanges?.map(checkedRange);
  if ((policy.keyShareMode === "Sticky") !== (ranges !== undefined))
    throw invalidOption('keySharedPolicy.stickyRanges and keyShareMode: "Sticky" must be given together');
  return { ranges, allowOutOfOrder: policy.allowOutOfOrderDelivery ?? false };
}

function checkedRange(range: ConsumerKeyShareStickyRange, index: number): ConsumerKeyShareStickyRange {
  if (typeof range !== "object" || range === null)
    throw invalidOption(`Sticky range element at index ${index} is not an object`);
  const { start, end } = range;
  if (typeof start !== "number" || typeof end !== "number") {
    throw invalidOption(
      `Invalid sticky range format at index ${index}: missing 'start'/'end' or invalid type, should be number type`,
    );
  }
  if (start > end) throw invalidOption(`Invalid sticky range at index ${index}: start (${start}) > end (${end})`);
  return { start, end };
}
