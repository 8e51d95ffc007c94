// The policy for automatic splits and merges. It is checked, stored and reported, and has no effect.
import type { AutoScalePolicy } from "../topics/policies.ts";
import { switchOf } from "./policy-values.ts";
import { fieldsOf, HttpError } from "./route.ts";

/** Pulsar's defaults. */
const LIMITS = {
  maxSegments: 64,
  minSegments: 1,
  maxDagDepth: 10,
  splitCooldownSeconds: 60,
  mergeCooldownSeconds: 300,
  rebucketCooldownSeconds: 60,
  mergeWindowSeconds: 300,
  splitVsRebucketMinMsgRateInThreshold: 1000,
  splitMsgRateInThreshold: 10_000,
  splitBytesRateInThreshold: 50_000_000,
  splitMsgRateOutThreshold: 50_000,
  splitBytesRateOutThreshold: 250_000_000,
  mergeMsgRateInThreshold: 1000,
  mergeBytesRateInThreshold: 5_000_000,
  mergeMsgRateOutThreshold: 5000,
  mergeBytesRateOutThreshold: 25_000_000,
};
const RATES = ["MsgRateIn", "BytesRateIn", "MsgRateOut", "BytesRateOut"] as const;

/** The policy in force. Each field comes from the topic, or else from its namespace, or else from the defaults. */
export function appliedAutoScale(namespace?: AutoScalePolicy, topic?: AutoScalePolicy): AutoScalePolicy {
  return { enabled: false, ...LIMITS, ...namespace, ...topic };
}

/** Reads the fields that a request sets, which must be valid together with those of `namespace`. */
export function autoScaleOf(value: unknown, what: string, namespace?: AutoScalePolicy): AutoScalePolicy {
  const given = fieldsOf(value, what);
  const policy: Record<string, number | boolean> = {};
  for (const name of ["enabled", ...Object.keys(LIMITS)]) {
    const field = given[name] ?? undefined;
    if (field === undefined) continue;
    if (name === "enabled") policy[name] = switchOf(field, name);
    else if (typeof field === "number") policy[name] = field;
    else throw new HttpError(400, `${name} must be a number`);
  }
  const fault = faultOf({ ...LIMITS, ...namespace, ...policy });
  if (fault) throw new HttpError(412, `Invalid auto split/merge configuration: ${fault}`);
  return policy;
}

function faultOf(limits: typeof LIMITS): string | undefined {
  if (limits.minSegments < 1) return "minSegments must be >= 1";
  if (limits.maxSegments < limits.minSegments) return "maxSegments must be >= minSegments";
  const negative = Object.entries(limits).find(([, value]) => value < 0);
  if (negative) return `${negative[0]} must not be negative`;
  const rate = RATES.find((each) => limits[`split${each}Threshold`] <= limits[`merge${each}Threshold`]);
  return rate && `split${rate}Threshold must be > merge${rate}Threshold`;
}
