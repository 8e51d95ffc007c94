export interface Retention {
  readonly retentionTimeInMinutes: number;
  readonly retentionSizeInMB: number;
}

/** What admin REST has set on a topic or a namespace. */
export interface Policies {
  deduplication?: boolean | undefined;
  /** Only reported: the memory limit alone decides what is kept. */
  retention?: Retention | undefined;
  /** The bytes of uncompacted entries at which compaction starts by itself. 0 is never. */
  compactionThreshold?: number | undefined;
}

const DEFAULTS = {
  deduplication: false,
  retention: { retentionTimeInMinutes: -1, retentionSizeInMB: -1 },
  compactionThreshold: 0,
};

/** The value in force: the topic's own, else its namespace's, else the broker's. */
export function appliedPolicy<Name extends keyof Policies>(
  name: Name,
  topic: Policies,
  namespace: Policies,
): NonNullable<Policies[Name]> {
  return (topic[name] ?? namespace[name] ?? DEFAULTS[name]) as NonNullable<Policies[Name]>;
}
