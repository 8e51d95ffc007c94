interface Abortable {
  fail(reason: unknown): void;
}

/** Puts one listener on a signal however many waits share it: a signal's own listener list costs linear time. */
export class AbortGroups {
  readonly #groups = new Map<AbortSignal, { readonly members: Set<Abortable>; readonly listener: () => void }>();

  add(signal: AbortSignal, member: Abortable): void {
    const group = this.#groups.get(signal);
    if (group !== undefined) {
      group.members.add(member);
      return;
    }
    const members = new Set([member]);
    const listener = (): void => members.forEach((each) => each.fail(signal.reason));
    this.#groups.set(signal, { members, listener });
    signal.addEventListener("abort", listener);
  }

  delete(signal: AbortSignal, member: Abortable): void {
    const group = this.#groups.get(signal);
    if (!group?.members.delete(member) || group.members.size > 0) return;
    this.#groups.delete(signal);
    signal.removeEventListener("abort", group.listener);
  }
}
