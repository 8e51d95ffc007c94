import type { HeldMessage } from "./held-messages.ts";

/**
 * The work for one call of the handler: a message of `run`, or a batch or part of a batch of `runBatch`. A job holds
 * the keys of its messages, so no other job can start on them.
 */
export class Job {
  readonly members: readonly HeldMessage[];
  /** The part of a split batch that has the later messages of the same key. It runs after this one. */
  readonly next: Job | undefined;
  readonly isPart: boolean;
  /** The members that its latest call was given. */
  called: readonly HeldMessage[];
  /** How many calls its messages have been in, also as members of a larger batch. */
  calls: number;
  /** How often this job has failed, not counting the batch that it was split from. */
  failures = 0;

  constructor(members: readonly HeldMessage[], whole?: Job, next?: Job) {
    this.members = this.called = members;
    this.next = next;
    this.isPart = whole !== undefined;
    this.calls = whole?.calls ?? 0;
  }

  /** The members that the application has not acked, nacked or moved itself. */
  get open(): readonly HeldMessage[] {
    return this.members.some(isDecided) ? this.members.filter((member) => !member.decided) : this.members;
  }

  get bytes(): number {
    return this.members.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  get keys(): Set<string> {
    return new Set(this.members.flatMap(({ key }) => key ?? []));
  }

  /** Its members, and then those of the parts that follow it. */
  get withLaterParts(): HeldMessage[] {
    return [...this.members, ...(this.next?.withLaterParts ?? [])];
  }

  /**
   * Splits a failed batch in half, and returns the parts that can start. A batch with several keys is split by key, so
   * that neither half has to wait for the other.
   */
  split(): Job[] {
    const { members } = this;
    const keys = [...new Set(members.map(orderOf))];
    if (keys.length === 1) {
      const middle = Math.ceil(members.length / 2);
      return [new Job(members.slice(0, middle), this, new Job(members.slice(middle), this, this.next))];
    }
    const first = new Set(keys.slice(0, Math.ceil(keys.length / 2)));
    return [true, false].map(
      (isFirst) =>
        new Job(
          members.filter((member) => first.has(orderOf(member)) === isFirst),
          this,
        ),
    );
  }
}

function isDecided({ decided }: HeldMessage): boolean {
  return decided;
}

/** A message without a key need not stay in order with any other, so it serves as its own key. */
function orderOf(member: HeldMessage): string | HeldMessage {
  return member.key ?? member;
}
