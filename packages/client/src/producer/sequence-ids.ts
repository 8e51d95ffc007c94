import { type Int64, toInt64 } from "@pulsekit/proto";

const MAX_REMEMBERED_FAILURES = 100_000;

/**
 * One partition's sequence ids. A deduplicating broker only remembers the highest id, so it calls any lower one a
 * duplicate, even one that it never stored. This class tracks the ids for which that may happen.
 */
export class SequenceIds {
  #last: Int64 = -1;
  #highestSubmitted: Int64 = -1;
  /** The user's ids whose sends failed and, below, the highest id that was sent after the first such failure. */
  readonly #failed = new Set<Int64>();
  #highestSinceFailure: Int64 = -1;
  /** Failed ids up to this one are no longer tracked individually. */
  #forgottenUpTo: Int64 = -1;

  /** The highest id that has been used. */
  get last(): Int64 {
    return this.#last;
  }

  next(): Int64 {
    const last = this.#last;
    return this.use(typeof last === "number" && last < Number.MAX_SAFE_INTEGER ? last + 1 : toInt64(BigInt(last) + 1n));
  }

  use(id: Int64): Int64 {
    if (id > this.#last) this.#last = id;
    return id;
  }

  /**
   * Records an id that the user chose, and returns whether the broker may have seen it. Such a message must not be
   * batched, because deduplication checks only a batch's lowest id.
   */
  submit(id: Int64): boolean {
    if (id > this.#highestSinceFailure && (this.#failed.size > 0 || this.#forgottenUpTo >= 0))
      this.#highestSinceFailure = id;
    if (id <= this.#last || id <= this.#highestSubmitted) return true;
    this.#highestSubmitted = id;
    return false;
  }

  /** Records a failed send. `passed` means that later sends continued and may have overtaken it. */
  fail(id: Int64, passed: boolean): void {
    if (this.#failed.size >= MAX_REMEMBERED_FAILURES) {
      for (const old of this.#failed) if (old > this.#forgottenUpTo) this.#forgottenUpTo = old;
      this.#failed.clear();
    }
    this.#failed.add(id);
    if (passed && this.#highestSubmitted > this.#highestSinceFailure)
      this.#highestSinceFailure = this.#highestSubmitted;
  }

  /** Takes over the failures of a sealed segment, since messages with its keys now come to this segment. */
  inherit(sealed: SequenceIds): void {
    if (sealed.#forgottenUpTo > this.#forgottenUpTo) this.#forgottenUpTo = sealed.#forgottenUpTo;
    for (const id of sealed.#failed) this.fail(id, true);
  }

  /**
   * Whether a "duplicate" answer for this id could be caused by a later message, although this one was never stored.
   */
  inDoubt(id: Int64): boolean {
    return (this.#failed.has(id) || id <= this.#forgottenUpTo) && this.#highestSinceFailure > id;
  }

  confirm(id: Int64): void {
    if (this.#failed.delete(id) && this.#failed.size === 0 && this.#forgottenUpTo < 0) this.#highestSinceFailure = -1;
  }
}
