import { fields, integer, type Shape } from "../shape.ts";

/**
 * When Pulsar automatically splits, merges and rebuckets a topic's segments. A field that is left out takes its value
 * from the namespace, or else from the broker.
 */
export interface AutoScalePolicy {
  /** With false, the layout changes only on request. */
  readonly enabled?: boolean | undefined;
  readonly minSegments?: number | undefined;
  readonly maxSegments?: number | undefined;
  /** A segment with this many merges among its ancestors is not merged again. */
  readonly maxDagDepth?: number | undefined;
  readonly splitCooldownSeconds?: number | undefined;
  readonly mergeCooldownSeconds?: number | undefined;
  readonly rebucketCooldownSeconds?: number | undefined;
  /** How long two neighbours must stay below all four merge thresholds. */
  readonly mergeWindowSeconds?: number | undefined;
  /** Below this many messages a second, more consumers cause a rebucket and not a split. */
  readonly splitVsRebucketMinMsgRateInThreshold?: number | undefined;
  /** This threshold and the seven after it are rates for one segment, in messages or bytes a second. */
  readonly splitMsgRateInThreshold?: number | undefined;
  readonly splitBytesRateInThreshold?: number | undefined;
  readonly splitMsgRateOutThreshold?: number | undefined;
  readonly splitBytesRateOutThreshold?: number | undefined;
  readonly mergeMsgRateInThreshold?: number | undefined;
  readonly mergeBytesRateInThreshold?: number | undefined;
  readonly mergeMsgRateOutThreshold?: number | undefined;
  readonly mergeBytesRateOutThreshold?: number | undefined;
}

const amount = (description: string): Shape => integer(description, 0, Number.MAX_SAFE_INTEGER);

export const AUTO_SCALE_SHAPE: Shape = fields("When Pulsar splits, merges and rebuckets by itself", {
  enabled: { type: "boolean", description: "With false, the layout changes only on request" },
  minSegments: integer("The fewest active segments", 1),
  maxSegments: integer("The most active segments", 1),
  maxDagDepth: integer("The most merges among a segment's ancestors", 0),
  splitCooldownSeconds: amount("The least time between splits"),
  mergeCooldownSeconds: amount("The least time between merges"),
  rebucketCooldownSeconds: amount("The least time between rebuckets"),
  mergeWindowSeconds: amount("How long two neighbours must stay below the merge thresholds"),
  splitVsRebucketMinMsgRateInThreshold: amount("Below this rate, more consumers cause a rebucket and not a split"),
  splitMsgRateInThreshold: amount("Splits above this many messages a second in"),
  splitBytesRateInThreshold: amount("Splits above this many bytes a second in"),
  splitMsgRateOutThreshold: amount("Splits above this many messages a second out"),
  splitBytesRateOutThreshold: amount("Splits above this many bytes a second out"),
  mergeMsgRateInThreshold: amount("Merges below this many messages a second in"),
  mergeBytesRateInThreshold: amount("Merges below this many bytes a second in"),
  mergeMsgRateOutThreshold: amount("Merges below this many messages a second out"),
  mergeBytesRateOutThreshold: amount("Merges below this many bytes a second out"),
} satisfies Record<keyof AutoScalePolicy, Shape>);
