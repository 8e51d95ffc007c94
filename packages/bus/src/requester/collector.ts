import type { Ack } from "../envelope/envelope.ts";
import { MAX_INT32 } from "../options.ts";

export interface CollectorRules {
  /** -1 is unlimited. */
  readonly waitForResponses: number;
  readonly responseTimeoutMs: number;
  readonly ackTimeoutMs: number;
}

interface Debt {
  responses: number;
  timeoutMs: number;
}

/** MSB's rules for when a request ends. It keeps no clock: times are milliseconds since the request began. */
export class Collector {
  readonly #rules: CollectorRules;
  #awaited: number;
  #promised = 0;
  #heard = false;
  #deadlineMs: number;
  #debts: Map<string, Debt> | undefined;
  // For each extended timeout, how many responders ask for it and still owe responses. With these counts, a reply does
  // not need to look at every responder.
  #extensions: Map<number, number> | undefined;

  constructor(rules: CollectorRules) {
    this.#rules = rules;
    this.#awaited = rules.waitForResponses < 0 ? Number.POSITIVE_INFINITY : rules.waitForResponses;
    this.#deadlineMs = rules.responseTimeoutMs;
  }

  /** When the request ends, unless another reply comes first. It may lie in the past. */
  get endsAtMs(): number {
    const satisfied = this.#heard && this.#awaited === 0 && this.#promised === 0;
    return satisfied ? Math.min(this.#rules.ackTimeoutMs, this.#deadlineMs) : this.#deadlineMs;
  }

  record(isResponse: boolean, ack: Ack | null): void {
    this.#heard = true;
    if (isResponse && this.#awaited > 0) this.#awaited--;
    if (ack === null) return;

    const known = this.#debts?.get(ack.responderId);
    // The usual reply: a lone response, from a responder that promised nothing.
    if (known === undefined && ack.responsesRemaining <= 0 && typeof ack.timeoutMs !== "number") return;
    const debt = known ?? { responses: 0, timeoutMs: 0 };
    (this.#debts ??= new Map()).set(ack.responderId, debt);

    const before = this.#extensionOf(debt);
    const change = Math.trunc(ack.responsesRemaining);
    const responses = change === 0 ? 0 : Math.min(Math.max(debt.responses + change, 0), MAX_INT32);
    this.#promised += responses - debt.responses;
    debt.responses = responses;
    debt.timeoutMs = Math.min(ack.timeoutMs ?? debt.timeoutMs, MAX_INT32);
    this.#replaceExtension(before, this.#extensionOf(debt));
  }

  #extensionOf({ responses, timeoutMs }: Debt): number | undefined {
    return responses > 0 && timeoutMs > this.#rules.responseTimeoutMs ? timeoutMs : undefined;
  }

  #replaceExtension(before: number | undefined, after: number | undefined): void {
    if (before === after) return;
    const extensions = (this.#extensions ??= new Map<number, number>());
    if (after !== undefined) {
      extensions.set(after, (extensions.get(after) ?? 0) + 1);
      this.#deadlineMs = Math.max(this.#deadlineMs, after);
    }
    if (before === undefined) return;
    const others = (extensions.get(before) ?? 1) - 1;
    if (others > 0) extensions.set(before, others);
    else extensions.delete(before);
    if (others > 0 || before < this.#deadlineMs) return;
    this.#deadlineMs = this.#rules.responseTimeoutMs;
    for (const timeoutMs of extensions.keys()) this.#deadlineMs = Math.max(this.#deadlineMs, timeoutMs);
  }
}
