import type { Int64 } from "@pulsekit/proto";
import type { Log } from "../storage/log.ts";
import type { StoredEntry } from "../storage/stored-entry.ts";
import { Cursor } from "./cursor.ts";
import { allMembers, countMembers, type Members, subtract } from "./members.ts";

/** What a subscription still has to deliver: its unacked entries, less what open transactions have acked. */
export class Backlog {
  readonly log: Log;
  readonly #onChange: (id?: number) => void;
  readonly #claims = new Map<number, readonly Members[]>();
  /** The open transaction that has acked cumulatively. */
  cumulativeClaimant: object | undefined;
  #cursor: Cursor;

  /** `onChange` is passed to the cursor. */
  constructor(log: Log, start: number, onChange: (id?: number) => void) {
    this.log = log;
    this.#onChange = onChange;
    this.#cursor = new Cursor(log, start, onChange);
  }

  get cursor(): Cursor {
    return this.#cursor;
  }

  get isEmpty(): boolean {
    return this.#cursor.first >= this.log.end;
  }

  restart(id: number): void {
    this.#cursor = new Cursor(this.log, id, this.#onChange);
  }

  /**
   * The entry, if any of its messages should be delivered. As in Pulsar, an entry that compaction hides is skipped but
   * not acked.
   */
  deliverable(id: number, compacted = false): StoredEntry | undefined {
    if (this.#cursor.isAcked(id)) return undefined;
    const entry = this.log.get(id, compacted);
    if (!entry && !(compacted && this.log.has(id))) this.#cursor.ack(id);
    return entry && this.ackSet(id, entry)?.length !== 0 ? entry : undefined;
  }

  /** The members of the batch to deliver, or `undefined` to deliver all of them. */
  ackSet(id: number, entry: StoredEntry): Members | undefined {
    const open = this.#cursor.openMembers(id);
    return this.#claims.get(id)?.reduce(subtract, open ?? allMembers(entry.messageCount)) ?? open;
  }

  /** How many of the entry's messages are neither acked nor claimed. */
  outstanding(id: number, entry: StoredEntry): number {
    if (this.#cursor.isAcked(id)) return 0;
    const members = this.ackSet(id, entry);
    return members ? countMembers(members) : entry.messageCount;
  }

  /** Whether the members that are not in `stillOpen` are all outstanding. */
  canClaim(id: number, entry: StoredEntry, stillOpen: readonly Int64[]): boolean {
    const all = allMembers(entry.messageCount);
    return !this.#cursor.isAcked(id) && subtract(subtract(all, stillOpen), this.ackSet(id, entry) ?? all).length === 0;
  }

  /** Reserves for a transaction the members that are not in `stillOpen`. Returns a function that releases them. */
  claim(id: number, entry: StoredEntry, stillOpen: readonly Int64[]): () => void {
    const members = subtract(allMembers(entry.messageCount), stillOpen);
    this.#claims.set(id, [...(this.#claims.get(id) ?? []), members]);
    return () => {
      const others = this.#claims.get(id)?.filter((claim) => claim !== members) ?? [];
      if (others.length > 0) this.#claims.set(id, others);
      else this.#claims.delete(id);
    };
  }
}
