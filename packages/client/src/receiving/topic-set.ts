import { type PulsekitError, parseTopicName, type TopicName } from "@pulsekit/contracts";
import type { MessageIdAdv } from "@pulsekit/messageid";
import type { Clock } from "@pulsekit/support";
import { isScalableName, shownName } from "@pulsekit/support";
import { asPulsekitError, clientError, hasCode } from "../errors.ts";
import { openAll } from "../link/open-all.ts";
import { poll } from "../link/polling.ts";
import type { Partition } from "./partition.ts";
import { RecentNames } from "./recent-names.ts";

/** Says which partitions a consumer should have, and makes them. */
export interface TopicPlan<Member extends Partition> {
  /** `initial` is false for the periodic refreshes, which must not recreate a deleted topic. */
  find(initial: boolean, signal: AbortSignal): Promise<TopicName[]>;
  /** A partition that is not `initial` is new, and is read from its start. */
  create(topic: TopicName, initial: boolean): Member;
  /** Whether this partition's deletion leaves the rest in use. */
  mayVanish(topic: TopicName): boolean;
  /** Whether a later refresh could find more partitions than these. */
  mayGrow(found: readonly TopicName[]): boolean;
}

/** The fields of an id that say which topic and partition it is from. */
type Origin = Pick<MessageIdAdv, "topic" | "partition">;

/** The partitions of one topic, of several, or of a pattern. A scalable topic's segments are added and removed from outside. */
export class TopicSet<Member extends Partition> {
  readonly #plan: TopicPlan<Member>;
  readonly #members = new Map<string, Member>();
  readonly #vanished = new RecentNames();
  #list: readonly Member[] = [];
  #latest: Member | undefined;
  #latestName: string | undefined;

  constructor(plan: TopicPlan<Member>) {
    this.#plan = plan;
  }

  get all(): readonly Member[] {
    return this.#list;
  }

  /** The member that one of our own ids is from. */
  get(id: Origin): Member | undefined {
    const { topic = "", partition } = id;
    // Every ack calls this, usually for the same partition as the previous ack.
    if (topic === this.#latestName && partition === this.#latest?.topic.partition) return this.#latest;
    this.#latest = this.#members.get(keyOf(id));
    this.#latestName = this.#latest && topic;
    return this.#latest;
  }

  /** Whether the id's topic, partition or segment was in the set, until it was deleted or no longer needed. */
  hasVanished(id: Origin): boolean {
    if (id.topic !== undefined) return this.#vanished.has(keyOf(id));
    return this.#vanished.has(keyOf(id)) && !this.#list.some(({ topic }) => topic.partition === id.partition);
  }

  add(member: Member): void {
    this.#members.set(keyOf(originOf(member.topic)), member);
    this.#list = [...this.#members.values()];
  }

  /** Takes a member out without closing it. Its messages need no acks from now on. */
  remove(member: Member): void {
    this.#remove(member);
    this.#vanished.add(keyOf(originOf(member.topic)));
    // An id that was stored as text has no topic.
    if (member.topic.scalable) this.#vanished.add(keyOf({ partition: member.topic.partition }));
  }

  /** Attaches every partition, and then looks for new ones at each interval until `stop`. */
  async open(
    signal: AbortSignal,
    watch: { clock: Clock; intervalMs: number; stop: AbortSignal; failed: (error: PulsekitError) => void },
  ): Promise<void> {
    const { clock, intervalMs, stop, failed } = watch;
    const found = await this.#plan.find(true, signal);
    await openAll(
      this.#addMissing(found, true).map((member) => ({
        open: (opening) => this.#openMember(member, opening),
        close: () => member.close(),
      })),
      signal,
    );
    const report = (error: unknown): void =>
      failed(asPulsekitError(error, "LOOKUP_FAILED", "Cannot look for new partitions"));
    if (this.#plan.mayGrow(found)) void poll(clock, intervalMs, stop, () => this.#refresh(stop), report);
  }

  /** Takes a failed partition out if the rest can go on without it. */
  dropIfVanished(member: Member, error: unknown): boolean {
    if (!hasCode(error, "TOPIC_NOT_FOUND") || !this.#plan.mayVanish(member.topic)) return false;
    this.remove(member);
    // Nobody else would stop its timers.
    void member.close();
    return true;
  }

  /** The partition that an id belongs to. If several fit, `holds` chooses. Throws `INVALID_MESSAGE_ID`. */
  route(id: MessageIdAdv, holds: (member: Member) => boolean = () => false): Member {
    const partition = id.partition ?? -1;
    const topic = id.topic === undefined ? undefined : parseTopicName(id.topic);
    const fits = ({ topic: own }: Member): boolean => {
      if (topic && topic.partition >= 0) return own.fullName === topic.fullName;
      return (
        (!topic || own.parent === topic.parent) &&
        (own.partition === partition || (partition < 0 && this.#list.length === 1 && !own.scalable))
      );
    };
    const fitting = this.#list.filter(fits);
    const [member, rival] = fitting.length > 1 ? fitting.filter(holds) : fitting;
    if (member && !rival) return member;
    const problem =
      fitting.length > 1 || (!topic && partition < 0)
        ? "does not say which of this consumer's topics or partitions it is from"
        : "is not from a topic or partition of this consumer";
    throw clientError(
      "INVALID_MESSAGE_ID",
      `The id ${id.ledgerId}:${id.entryId}:${partition}${topic ? ` of ${topic.fullName}` : ""} ${problem}. Give it its \`partition\` and \`topic\``,
    );
  }

  async #refresh(stop: AbortSignal): Promise<void> {
    const found = await this.#plan.find(false, stop);
    stop.throwIfAborted();
    const results = await Promise.allSettled(
      this.#addMissing(found, false).map((member) => this.#openMember(member, stop)),
    );
    for (const result of results) if (result.status === "rejected") throw result.reason;
  }

  // Partitions are listed before they attach, as one partition's message can be acked while another still connects.
  #addMissing(topics: readonly TopicName[], initial: boolean): Member[] {
    const added: Member[] = [];
    for (const topic of topics) {
      const key = keyOf(originOf(topic));
      if (this.#members.has(key)) continue;
      const member = this.#plan.create(topic, initial);
      this.#members.set(key, member);
      added.push(member);
    }
    this.#list = [...this.#members.values()];
    return added;
  }

  async #openMember(member: Member, signal: AbortSignal): Promise<void> {
    try {
      await member.link.open(signal);
    } catch (error) {
      if (this.dropIfVanished(member, error)) return;
      this.#remove(member);
      throw error;
    }
  }

  #remove(member: Partition): void {
    this.#members.delete(keyOf(originOf(member.topic)));
    this.#latest = this.#latestName = undefined;
    this.#list = [...this.#members.values()];
  }
}

/** The `topic` and `partition` that the ids of this partition or segment carry. */
export function originOf(topic: TopicName): Origin {
  return { topic: shownName(topic), partition: topic.partition };
}

/** Whether the id is from this partition or segment. A partition's name is enough, but segments share theirs. */
export function isFrom(id: Origin, topic: TopicName): boolean {
  return id.topic === shownName(topic) && (!topic.scalable || id.partition === topic.partition);
}

function keyOf({ topic = "topic://", partition }: Origin): string {
  return isScalableName(topic) ? `${partition} ${topic}` : topic;
}
