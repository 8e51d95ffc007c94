import type { HeldMessage } from "./held-messages.ts";

/** What one call of the handler is for: a message of `run`, or a batch or part of a batch of `runBatch`. It has its keys. */
export class Job {
  readonly members: readonly HeldMessage[];
  /** The part that has the same key's later messages, and gets the key next. */
  readonly next: Job | undefined;
  readonly isPart: boolean;
  /** The members that its latest call was given. */
  called: readonly HeldMessage[];
  /** How many calls its messages have been in, also as members of a larger batch. */
  calls: number;
  /** How often it has failed itself. */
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
   * Halves a batch that has failed, and gives the parts that can start. It divides the keys where there are several, so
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

/** A message without a key has an order of its own. */
function orderOf(member: HeldMessage): string | HeldMessage {
  return member.key ?? member;
}
