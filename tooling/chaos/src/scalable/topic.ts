import { type Brokers, rest } from "../chaos/brokers.ts";
import type { Random } from "../random.ts";
import { FIRST_SEGMENTS, MAX_SEGMENTS, TOPIC } from "./plan.ts";

interface Segment {
  readonly segmentId: number;
  readonly hashRange: { readonly start: number; readonly end: number };
  readonly state: "ACTIVE" | "SEALED";
  readonly entryBucketSplits: readonly number[];
}

interface Stats {
  readonly controllerBroker: string;
  readonly subscriptions: Record<string, { readonly msgBacklog: number }>;
}

export interface Change {
  readonly kind: "split" | "merge" | "rebucket";
  /** The first of the segments that it seals. */
  readonly segment: number;
  readonly route: string;
}

/** The run's topic, seen and changed through Pulsar's admin routes alone. */
export class ScalableTopic {
  readonly name: string;
  readonly #brokers: Brokers;
  readonly #path: string;

  /** Creates the topic with auto-scaling off, so that its layout changes only on request. */
  static async create(brokers: Brokers, namespace: string): Promise<ScalableTopic> {
    const topic = new ScalableTopic(brokers, `${namespace}/${TOPIC}`);
    // A new cluster's first request can time out and yet take effect.
    await brokers.admin(async ({ scalableTopics }) => {
      if ((await scalableTopics.list(namespace)).length === 0)
        await scalableTopics.create(topic.name, { segments: FIRST_SEGMENTS });
    });
    await topic.#call("POST", "/autoScalePolicy", { enabled: false });
    return topic;
  }

  private constructor(brokers: Brokers, path: string) {
    this.name = `topic://${path}`;
    this.#brokers = brokers;
    this.#path = path;
  }

  /** All segments by rising id, which puts parents before their children. */
  async segmentNames(): Promise<string[]> {
    const hex = (hash: number): string => hash.toString(16).padStart(4, "0");
    return (await this.#segments()).map(
      ({ segmentId, hashRange: { start, end } }) => `segment://${this.#path}/${hex(start)}-${hex(end)}-${segmentId}`,
    );
  }

  async stats(): Promise<Stats> {
    return JSON.parse(await this.#call("GET", "/stats")) as Stats;
  }

  /** A split or a merge that leaves from 1 to `MAX_SEGMENTS` segments active. */
  async chooseSplitOrMerge(random: Random): Promise<Change> {
    const active = await this.#active();
    if (random.between(1, MAX_SEGMENTS - 1) >= active.length) {
      const width = ({ hashRange }: Segment): number => hashRange.end - hashRange.start;
      // A segment that is too narrow would get hardly any keys.
      const { segmentId } = random.pick(active.filter((segment) => width(segment) >= 0xffff / MAX_SEGMENTS / 2));
      return { kind: "split", segment: segmentId, route: `/split/${segmentId}` };
    }
    const at = random.between(0, active.length - 2);
    const [first = 0, second] = active.slice(at).map(({ segmentId }) => segmentId);
    return { kind: "merge", segment: first, route: `/merge/${first}/${second}` };
  }

  /**
   * Chooses a rebucket. Splits halve the number of buckets, so without rebuckets the members would soon have none to
   * share.
   */
  async chooseRebucket(random: Random): Promise<Change> {
    const { segmentId, entryBucketSplits } = random.pick(await this.#active());
    const count = random.pick([3, 4, 8].filter((each) => each !== entryBucketSplits.length + 1));
    return { kind: "rebucket", segment: segmentId, route: `/rebucket/${segmentId}?bucketCount=${count}` };
  }

  /**
   * Repeats the request until it succeeds. It checks the layout first, since a failed request may have taken effect.
   */
  apply({ segment, route }: Change): Promise<void> {
    return this.#brokers.admin(async (_, url) => {
      if ((await this.#active()).some(({ segmentId }) => segmentId === segment))
        await rest(this.#url(url, route), "POST");
    });
  }

  async #segments(): Promise<Segment[]> {
    const { segments } = JSON.parse(await this.#call("GET", "")) as { segments: Record<string, Segment> };
    return Object.values(segments).sort((a, b) => a.segmentId - b.segmentId);
  }

  async #active(): Promise<Segment[]> {
    const active = (await this.#segments()).filter(({ state }) => state === "ACTIVE");
    return active.sort((a, b) => a.hashRange.start - b.hashRange.start);
  }

  #call(method: string, route: string, body?: object): Promise<string> {
    return this.#brokers.admin((_, url) => rest(this.#url(url, route), method, body));
  }

  #url(adminUrl: string, route: string): string {
    return `${adminUrl}/admin/v2/scalable/${this.#path}${route}`;
  }
}
