import type { Int64 } from "@pulsekit/proto";
import { noop } from "@pulsekit/support";
import type { Log } from "../storage/log.ts";
import { allMembers, intersect, type Members } from "./members.ts";

/**
 * Tracks what one subscription has acked. Every entry below the frontier is acked, except the "open" entries, which are
 * listed. An entry is opened and closed at most once, so the cost of an ack depends neither on the length of the
 * backlog nor on the order of the acks.
 */
export class Cursor {
  readonly #log: Log;
  readonly #onChange: (id?: number) => void;
  readonly #open = new Set<number>();
  readonly #openMembers = new Map<number, Members>();
  #frontier: number;
  #first: number;

  /**
   * `onChange` is called with the id of each entry that is opened, closed or partly acked. It is called with no id when
   * the frontier may have moved.
   */
  constructor(log: Log, start: number, onChange: (id?: number) => void = noop) {
    this.#log = log;
    this.#onChange = onChange;
    this.#first = Math.min(Math.max(start, log.start), log.end);
    this.#frontier = this.#first;
  }

  /** The id of the first unacked entry, or the end of the log. */
  get first(): number {
    while (this.#first < this.#log.end && (this.isAcked(this.#first) || !this.#log.has(this.#first)))
      this.#close(this.#first++);
    this.#frontier = Math.max(this.#frontier, this.#first);
    return this.#first;
  }

  /** Nothing from this id on is acked. */
  get frontier(): number {
    return this.#frontier;
  }

  isAcked(id: number): boolean {
    return id < this.#frontier && !this.#open.has(id);
  }

  /** The unacked members of a batch, if some of the others are acked. */
  openMembers(id: number): Members | undefined {
    return this.#openMembers.get(id);
  }

  /** The ids of the backlog, in order. */
  *unacked(): Generator<number> {
    for (const id of this.#open) if (this.#log.get(id)) yield id;
    for (let id = this.#frontier; id < this.#log.end; id++) if (this.#log.get(id)) yield id;
  }

  ack(id: number): void {
    this.#openBelow(id);
    if (id === this.#frontier) this.#frontier++;
    else this.#close(id);
    this.#onChange();
  }

  /** Acks the members that are not in `stillOpen`. */
  ackMembers(id: number, messageCount: number, stillOpen: readonly Int64[]): void {
    if (this.isAcked(id)) return;
    this.#openBelow(id + 1);
    const members = intersect(this.#openMembers.get(id) ?? allMembers(messageCount), stillOpen);
    if (members.length === 0) this.#close(id);
    else this.#openMembers.set(id, members);
    this.#onChange(id);
  }

  ackBelow(end: number): void {
    for (let id = this.#first; id < end && this.#open.size > 0; id++) this.#close(id);
    this.#first = Math.max(this.#first, end);
    this.#frontier = Math.max(this.#frontier, end);
    this.#onChange();
  }

  /** Marks an entry below the frontier as unacked, while a saved cursor is restored. Call it with rising ids. */
  reopen(id: number, members: Members | undefined): void {
    this.#open.add(id);
    if (members) this.#openMembers.set(id, members);
    this.#first = Math.min(this.#first, id);
  }

  #openBelow(end: number): void {
    while (this.#frontier < end) {
      const id = this.#frontier++;
      if (!this.#log.has(id)) continue;
      this.#open.add(id);
      this.#onChange(id);
    }
  }

  #close(id: number): void {
    if (!this.#open.delete(id)) return;
    this.#openMembers.delete(id);
    this.#onChange(id);
  }
}
