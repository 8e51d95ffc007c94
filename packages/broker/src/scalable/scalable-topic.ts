import type { Clock, TopicName } from "@pulsekit/contracts";
import { MAX_DELAY_MS, segmentName } from "@pulsekit/support";
import { NEVER } from "../policies/backlogs.ts";
import { Refusal } from "../refusal.ts";
import type { Journal } from "../storage/journal.ts";
import type { GroupRecord, ScalableTopicRecord, SubscriptionType } from "../storage/records.ts";
import { type Catalog, topicName } from "../topics/catalog.ts";
import type { Topic } from "../topics/topic.ts";
import { Group, type GroupSource } from "./group.ts";
import { type Layout, MAX_SEGMENTS, prune, type Segment } from "./layout.ts";

/** Pulsar looks for segments to delete once a minute, so clients have time to learn of a seal. */
const MIN_SEALED_MS = 60_000;

/** What all scalable topics of a broker share. */
export interface ScalableParts {
  readonly catalog: Catalog;
  readonly journal: Journal;
  readonly clock: Clock;
  /** Tells the clients that watch the topic. */
  readonly publish: (name: TopicName) => void;
}

/** A change of layout, as the stats report it. */
export interface Operation {
  readonly name: "split" | "merge" | "rebucket" | "prune";
  readonly segmentIds: readonly number[];
  readonly at: number;
}

/** Throws a `Refusal` if `count` is over the limit on segments in a layout. */
export function checkSegmentCount(count: number): void {
  if (count > MAX_SEGMENTS)
    throw new Refusal("NotAllowedError", `The embedded broker holds at most ${MAX_SEGMENTS} segments of one topic`);
}

/** A scalable topic and its controller. The messages are in the segments, each of which is a topic of the catalog. */
export class ScalableTopic implements GroupSource {
  readonly name: TopicName;
  readonly clock: Clock;
  /** The latest operation of each kind since the broker started, ordered from oldest to newest. */
  readonly operations: Map<Operation["name"], Operation> = new Map();
  readonly #parts: ScalableParts;
  /** The subscriptions that were created through admin REST. */
  readonly #subscriptions: Map<string, SubscriptionType>;
  readonly #groups = new Map<string, Group>();
  /**
   * Topic names by segment id. They are cached because parsing is slow, and every ack on a sealed segment needs them.
   */
  readonly #topicNames = new Map<number, TopicName>();
  #layout: Layout;
  #state: "stopped" | "running" | "deleted" = "stopped";
  #isReviewQueued = false;
  #cancelTimer: (() => void) | undefined;

  constructor({ name, layout, subscriptions, groups }: ScalableTopicRecord, parts: ScalableParts) {
    this.name = topicName(name);
    this.clock = parts.clock;
    this.#parts = parts;
    this.#layout = layout;
    this.#subscriptions = new Map(subscriptions);
    for (const record of groups) this.#groups.set(record.subscription, new Group(record, this));
  }

  get layout(): Layout {
    return this.#layout;
  }

  /**
   * The subscriptions that the controller knows. Each gets a cursor on every new segment. As in Pulsar, the controller
   * forgets a subscription when its last member leaves, unless it was created through admin REST.
   */
  get subscriptions(): ReadonlyMap<string, SubscriptionType> {
    return new Map([...Array.from(this.#groups.keys(), (name) => [name, "STREAM"] as const), ...this.#subscriptions]);
  }

  get groups(): ReadonlyMap<string, Group> {
    return this.#groups;
  }

  /** The topics of all its segments. */
  get topics(): Topic[] {
    return this.#layout.segments.flatMap((segment) => this.topicOf(segment) ?? []);
  }

  /** The name of the topic that holds the segment's messages. */
  nameOf(segment: Segment): TopicName {
    const name = this.#topicNames.get(segment.id) ?? topicName(segment.legacyTopic ?? segmentName(this.name, segment));
    this.#topicNames.set(segment.id, name);
    return name;
  }

  /** The segment's topic, or `undefined` if admin REST or a policy has deleted it. */
  topicOf(segment: Segment): Topic | undefined {
    return this.#parts.catalog.find(this.nameOf(segment));
  }

  /**
   * Switches to a new layout. As Pulsar does, it creates the children, terminates their parents, then tells clients.
   */
  adopt(layout: Layout, operation?: Operation): void {
    checkSegmentCount(layout.segments.length);
    const missing = layout.segments.filter((segment) => !segment.sealed && !this.topicOf(segment));
    for (const { subscriptions } of this.#parts.catalog.createSegments(missing.map((each) => this.nameOf(each))))
      for (const name of this.subscriptions.keys()) subscriptions.ensure(name, 0);
    this.#layout = layout;
    for (const topic of this.#watchSealed()) if (!topic.terminated) topic.terminate();
    if (operation) {
      this.operations.delete(operation.name);
      this.operations.set(operation.name, operation);
    }
    this.#save();
    this.#parts.publish(this.name);
    for (const group of this.#groups.values()) group.layoutChanged();
    this.#queueReview();
  }

  /** The group to join, which is new if the subscription has no members. */
  group(subscription: string, kind: GroupRecord["kind"]): Group {
    const existing = this.#groups.get(subscription);
    if (existing) return existing;
    const group = new Group({ subscription, kind, members: [] }, this);
    this.#groups.set(subscription, group);
    group.start();
    return group;
  }

  membersChanged({ subscription, isEmpty }: Group): void {
    if (isEmpty) this.#groups.delete(subscription);
    this.#save();
    this.#queueReview();
  }

  /** A segment on which the subscription has no cursor yet is not drained, even if it is empty. */
  isDrained(segment: Segment, subscription: string): boolean {
    const topic = this.topicOf(segment);
    return !topic || (topic.subscriptions.find(subscription)?.backlog.isEmpty ?? false);
  }

  /** The subscription begins at the earliest message of each active segment. */
  createSubscription(name: string, type: SubscriptionType): void {
    if (!this.#subscriptions.has(name)) this.#subscriptions.set(name, type);
    for (const segment of this.#layout.segments)
      if (!segment.sealed) this.topicOf(segment)?.subscriptions.ensure(name, 0);
    this.#save();
  }

  /** As in Pulsar, the cursor stays on a segment where a consumer is connected to it. */
  deleteSubscription(name: string): void {
    this.#groups.get(name)?.stop();
    this.#groups.delete(name);
    this.#subscriptions.delete(name);
    for (const { subscriptions } of this.topics) {
      const subscription = subscriptions.find(name);
      if (subscription?.consumers.size === 0) subscriptions.delete(subscription);
    }
    this.#save();
    this.#queueReview();
  }

  start(): void {
    this.#state = "running";
    this.#watchSealed();
    for (const group of this.#groups.values()) group.start();
    this.#queueReview();
  }

  stop(): void {
    this.#state = "stopped";
    this.#cancelTimer?.();
    for (const group of this.#groups.values()) group.stop();
  }

  destroy(): void {
    this.stop();
    this.#state = "deleted";
    this.#save();
  }

  #watchSealed(): Topic[] {
    const topics = this.#layout.segments.flatMap((segment) => (segment.sealed && this.topicOf(segment)) || []);
    for (const { housekeeping } of topics) housekeeping.onChange = this.#queueReview;
    return topics;
  }

  readonly #queueReview = (): void => {
    if (this.#isReviewQueued) return;
    this.#isReviewQueued = true;
    void Promise.resolve().then(() => {
      this.#isReviewQueued = false;
      if (this.#state !== "running") return;
      for (const group of this.#groups.values()) group.review();
      if (!this.#parts.journal.failure) this.#pruneDue();
    });
  };

  /**
   * Deletes the oldest segment that retention allows, which triggers another review. If no segment is due yet, it sets
   * a timer for the next one.
   */
  #pruneDue(): void {
    this.#cancelTimer?.();
    const minutes = this.#parts.catalog.policy(this.name, "retention").retentionTimeInMinutes;
    if (minutes < 0) return;
    const now = this.clock.now();
    let nextDue = NEVER;
    for (const segment of this.#layout.segments) {
      if (!segment.sealed || segment.parents.length > 0 || this.#isNeeded(segment)) continue;
      const due = segment.sealed.at + Math.max(minutes * 60_000, MIN_SEALED_MS);
      if (due <= now) return this.#prune(segment, now);
      nextDue = Math.min(nextDue, due);
    }
    if (nextDue !== NEVER)
      this.#cancelTimer = this.clock.after(Math.min(nextDue - now, MAX_DELAY_MS), this.#queueReview);
  }

  /**
   * Checks every subscription on the segment. Pulsar checks only those that the controller knows, so it can delete
   * messages that another subscription has not read.
   */
  #isNeeded(segment: Segment): boolean {
    if (this.topicOf(segment)?.subscriptions.ofUsers.some(({ backlog }) => !backlog.isEmpty)) return true;
    return [...this.subscriptions.keys()].some((name) => !this.isDrained(segment, name));
  }

  #prune(segment: Segment, now: number): void {
    const topic = this.topicOf(segment);
    this.adopt(prune(this.#layout, segment.id), { name: "prune", segmentIds: [segment.id], at: now });
    this.#topicNames.delete(segment.id);
    if (topic) this.#parts.catalog.delete(topic.name);
  }

  #save(): void {
    const { fullName: name } = this.name;
    this.#parts.journal.save("scalableTopic", name, () => {
      if (this.#state === "deleted") return undefined;
      const groups = Array.from(this.#groups.values(), ({ record }) => record);
      return { name, layout: this.#layout, subscriptions: [...this.#subscriptions], groups };
    });
  }
}
