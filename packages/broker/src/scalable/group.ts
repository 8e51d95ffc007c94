import type { Clock } from "@pulsekit/contracts";
import { Refusal } from "../refusal.ts";
import type { GroupRecord } from "../storage/records.ts";
import { type Assigned, assign, blockedSegments } from "./assignment.ts";
import type { Layout, Segment } from "./layout.ts";

/** How long a member that lost its connection keeps its segments. */
const GRACE_MS = 60_000;
const MAX_MEMBERS = 1000;

/** Called with all the segments that a member should read. The function's identity also identifies the registration. */
export type AssignmentListener = (epoch: number, assigned: readonly Assigned[]) => void;

/** What a group needs of its topic. */
export interface GroupSource {
  readonly clock: Clock;
  readonly layout: Layout;
  isDrained(segment: Segment, subscription: string): boolean;
  membersChanged(group: Group): void;
}

interface Member {
  /** Absent while it has no connection. */
  readonly listener?: AssignmentListener;
  readonly cancelGrace?: () => void;
}

/** The consumers that have registered for one subscription of a scalable topic. A member's name is its identity. */
export class Group {
  readonly subscription: string;
  /**
   * The members of a checkpoint group track their own positions. So in such a group, no segment waits for its parents
   * to be drained, and no segment is shared.
   */
  readonly kind: GroupRecord["kind"];
  readonly #source: GroupSource;
  readonly #members = new Map<string, Member>();
  /** As in Pulsar, a segment stays drained for as long as the group has members, even after a seek. */
  readonly #drained = new Set<number>();
  #isRunning = false;

  constructor({ subscription, kind, members }: GroupRecord, source: GroupSource) {
    this.subscription = subscription;
    this.kind = kind;
    this.#source = source;
    for (const name of members) this.#members.set(name, {});
  }

  get record(): GroupRecord {
    return { subscription: this.subscription, kind: this.kind, members: [...this.#members.keys()] };
  }

  get isEmpty(): boolean {
    return this.#members.size === 0;
  }

  get blocked(): Set<number> {
    return this.kind === "Stream" ? blockedSegments(this.#source.layout, this.#drained) : new Set();
  }

  get assignments(): Map<string, Assigned[]> {
    const { blocked } = this;
    const open = this.#source.layout.segments.filter(({ id }) => !this.#drained.has(id) && !blocked.has(id));
    return assign(open, [...this.#members.keys()], this.kind === "Stream");
  }

  isConnected(name: string): boolean {
    return this.#members.get(name)?.listener !== undefined;
  }

  /**
   * Adds a member. A member that rejoins under its name gets its segments back. The other members' listeners are then
   * called only if a segment has become drained.
   */
  join(name: string, listener: AssignmentListener): void {
    const earlier = this.#members.get(name);
    if (!earlier && this.#members.size === MAX_MEMBERS)
      throw new Refusal("NotAllowedError", `The embedded broker registers at most ${MAX_MEMBERS} consumers together`);
    earlier?.cancelGrace?.();
    this.#members.set(name, { listener });
    if (!earlier) this.#source.membersChanged(this);
    if (this.#noteDrained() || !earlier) this.#announce();
    else listener(this.#source.layout.epoch, this.assignments.get(name) ?? []);
  }

  /** Does nothing if a later registration has taken the name. */
  leave(name: string, listener: AssignmentListener): void {
    if (this.#members.get(name)?.listener === listener) this.#remove(name);
  }

  /** Like `leave`, for a member whose connection has ended. The member keeps its segments for `GRACE_MS`. */
  disconnect(name: string, listener: AssignmentListener): void {
    if (this.#members.get(name)?.listener === listener) this.#awaitReturn(name);
  }

  layoutChanged(): void {
    this.#noteDrained();
    this.#announce();
  }

  /** Assigns the children of each segment that has just been drained. */
  review(): void {
    if (this.#noteDrained()) this.#announce();
  }

  /** Starts the grace time of every member, since none has a connection yet. */
  start(): void {
    this.#isRunning = true;
    this.#noteDrained();
    for (const name of this.#members.keys()) this.#awaitReturn(name);
  }

  /** Lets go of every connection and timer. */
  stop(): void {
    this.#isRunning = false;
    for (const name of this.#members.keys()) this.#awaitReturn(name);
  }

  #awaitReturn(name: string): void {
    this.#members.get(name)?.cancelGrace?.();
    const { clock } = this.#source;
    this.#members.set(name, this.#isRunning ? { cancelGrace: clock.after(GRACE_MS, () => this.#remove(name)) } : {});
  }

  #remove(name: string): void {
    this.#members.delete(name);
    this.#source.membersChanged(this);
    this.#announce();
  }

  /** Records which sealed segments are now drained. Returns whether any of them is newly drained. */
  #noteDrained(): boolean {
    if (this.kind !== "Stream") return false;
    const before = this.#drained.size;
    for (const segment of this.#source.layout.segments) {
      if (!segment.sealed || this.#drained.has(segment.id)) continue;
      if (this.#source.isDrained(segment, this.subscription)) this.#drained.add(segment.id);
    }
    return this.#drained.size > before;
  }

  #announce(): void {
    const { epoch } = this.#source.layout;
    for (const [name, assigned] of this.assignments) this.#members.get(name)?.listener?.(epoch, assigned);
  }
}
