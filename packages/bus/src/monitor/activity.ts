/** What one instance has handled on one topic since it subscribed. */
export interface TopicStats {
  /** Messages given to a handler. */
  readonly requests: number;
  /** Messages whose handler threw, or answered with a status of 400 or above. */
  readonly errors: number;
  /** Malformed, expired and refused messages, which no handler saw. */
  readonly rejected: number;
  /** Handling times, as pairs of an upper bound and a count. Neighbouring bounds are at most 19% apart. */
  readonly latencyMs: readonly (readonly [upperBound: number, count: number])[];
}

/** An entry of the map that MSB's channel monitor expects. */
interface ChannelInfo {
  readonly producers: boolean;
  readonly consumers: boolean;
  readonly lastProducedAt: string | null;
  readonly lastConsumedAt: string | null;
}

const SMALLEST_BOUND_MS = 0.01;
const BUCKETS_PER_DOUBLING = 4;

export class TopicActivity {
  producers = 0;
  consumers = 0;
  lastProducedAt: number | undefined;
  lastConsumedAt: number | undefined;
  rejected = 0;
  #requests = 0;
  #errors = 0;
  readonly #buckets = new Map<number, number>();

  countHandled(durationMs: number, failed: boolean): void {
    this.#requests++;
    if (failed) this.#errors++;
    const bucket = Math.max(0, Math.ceil(Math.log2(durationMs / SMALLEST_BOUND_MS) * BUCKETS_PER_DOUBLING));
    this.#buckets.set(bucket, (this.#buckets.get(bucket) ?? 0) + 1);
  }

  get stats(): TopicStats {
    const latencyMs = [...this.#buckets]
      .sort(([left], [right]) => left - right)
      .map(([bucket, count]) => [upperBound(bucket), count] as const);
    return { requests: this.#requests, errors: this.#errors, rejected: this.rejected, latencyMs };
  }

  get channelInfo(): ChannelInfo {
    return {
      producers: this.producers > 0,
      consumers: this.consumers > 0,
      lastProducedAt: isoTime(this.lastProducedAt),
      lastConsumedAt: isoTime(this.lastConsumedAt),
    };
  }
}

/** The topics that a bus is using, without the infrastructure topics, whose names start with "_". */
export class Activity {
  /** Called when a topic gains its first producer or its first consumer. */
  onGain: (() => void) | undefined;
  readonly #topics = new Map<string, TopicActivity>();

  acquire(topic: string, role: "producers" | "consumers"): TopicActivity {
    if (topic.startsWith("_")) return new TopicActivity();
    const activity = this.#topics.get(topic) ?? new TopicActivity();
    this.#topics.set(topic, activity);
    if (activity[role]++ === 0) this.onGain?.();
    return activity;
  }

  release(topic: string, role: "producers" | "consumers"): void {
    const activity = this.#topics.get(topic);
    if (activity === undefined) return;
    activity[role]--;
    if (activity.producers + activity.consumers === 0) this.#topics.delete(topic);
  }

  stats(): Record<string, TopicStats> {
    const consumed = [...this.#topics].filter(([, activity]) => activity.consumers > 0);
    return Object.fromEntries(consumed.map(([topic, activity]) => [topic, activity.stats]));
  }

  /** `body` is exactly MSB's map. The counts travel beside it, where MSB's monitors do not look. */
  report(): { readonly body: object; readonly stats: object } {
    const body = Object.fromEntries([...this.#topics].map(([topic, activity]) => [topic, activity.channelInfo]));
    return { body, stats: this.stats() };
  }
}

function upperBound(bucket: number): number {
  return Number((SMALLEST_BOUND_MS * 2 ** (bucket / BUCKETS_PER_DOUBLING)).toPrecision(4));
}

function isoTime(time: number | undefined): string | null {
  return time === undefined ? null : new Date(time).toISOString();
}
