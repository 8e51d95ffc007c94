// Pulsar's routes for a scalable topic's subscriptions report success even if the subscription does not exist, so each
// call checks first.
import { isPulsekitError } from "@pulsekit/contracts";
import { withNearName } from "@pulsekit/support";
import { AdminError } from "../error.ts";
import { invalidOption } from "../options.ts";
import { segment, subscriptionPath } from "../paths.ts";
import type { Call, Rest } from "../rest.ts";
import type { SegmentLayout } from "./layout.ts";
import { scalablePath } from "./routes.ts";
import { type SegmentStats, segmentsWithoutCursor, statsBySegment, subscriptionOn } from "./stats.ts";

/**
 * The broker passes a subscription's name on to the segments without escaping it, so a name with these characters would
 * address another subscription.
 */
export const NOT_PASSED_ON: RegExp = /[%/]/;

/** One subscription of a scalable topic, for one call. */
export class ScalableSubscription {
  readonly #rest: Rest;
  readonly #topic: string;
  readonly #name: string;
  readonly #path: string;
  readonly #call: Call;

  constructor(rest: Rest, topic: string, name: string, { action, signal }: Call) {
    this.#rest = rest;
    this.#topic = topic;
    this.#name = name;
    this.#path = `${scalablePath(topic)}/subscriptions/${segment("subscription", name)}`;
    this.#call = { action, signal };
    if (NOT_PASSED_ON.test(name))
      throw invalidOption(`Could not ${action}: on a scalable topic, Pulsar's admin API garbles a name with % or /`);
  }

  async create(from: "earliest" | "latest"): Promise<void> {
    const segments = await statsBySegment(this.#rest, this.#topic, this.#call);
    if (segments.some((each) => subscriptionOn(each, this.#name))) {
      // A consumer may have created the subscription without registering it with the topic. Pulsar keeps sealed
      // segments only for registered subscriptions.
      await this.register();
      const sealed = segmentsWithoutCursor(segments, this.#name).filter((each) => each.segment.sealed);
      await this.#cover(sealed, false);
      throw new AdminError("CONFLICT", `Could not ${this.#call.action}: it exists already`);
    }
    await this.#cover(segments, from === "earliest");
    if (from === "latest") return this.#skipAll();
    // A segment may have been sealed before the topic knew of the subscription.
    await this.#cover(await statsBySegment(this.#rest, this.#topic, this.#call), true);
  }

  /**
   * Registers the subscription with the topic, which gives it a cursor at the start of each active or future segment.
   */
  async register(): Promise<void> {
    await this.#rest.send("PUT", this.#path, this.#call);
  }

  async delete(isForced: boolean): Promise<void> {
    const { action } = this.#call;
    const segments = await this.#existing();
    // Pulsar would delete the cursors that no consumer is on, keep the others, and report success.
    if (segments.some((each) => subscriptionOn(each, this.#name)?.consumers.length)) {
      const why = isForced ? ", and Pulsar cannot force them off a scalable topic" : "";
      const code = isForced ? "UNSUPPORTED" : "PRECONDITION_FAILED";
      throw new AdminError(code, `Could not ${action}: it has consumers${why}. Stop them first`);
    }
    await this.#rest.send("DELETE", this.#path, this.#call);
  }

  /** Moves the subscription's cursor on every segment. A time of 0 is the start. */
  async reset(to: "latest" | number): Promise<void> {
    const segments = await this.#existing();
    const isAhead = ({ segment: { sealedAt } }: SegmentStats): boolean => to !== "latest" && to < (sealedAt ?? to + 1);
    await this.#cover(segments.filter(isAhead), true);
    await this.#cover(
      segments.filter((each) => !isAhead(each)),
      false,
    );
    if (to === "latest") await this.#skipAll();
    else await this.#rest.send("POST", `${this.#path}/seek?timestamp=${to}`, this.#call);
  }

  async #skipAll(): Promise<void> {
    await this.#rest.send("POST", `${this.#path}/skip-all`, this.#call);
  }

  async #existing(): Promise<SegmentStats[]> {
    const segments = await statsBySegment(this.#rest, this.#topic, this.#call);
    if (segments.some((each) => subscriptionOn(each, this.#name))) return segments;
    const problem = `Could not ${this.#call.action}: ${this.#topic} has no subscription ${JSON.stringify(this.#name)}`;
    throw new AdminError("NOT_FOUND", withNearName(problem, this.#name, subscriptionNames(segments)));
  }

  /**
   * Creates a cursor at the start of each of these segments that lacks one for this subscription. Pulsar itself does so
   * only for active segments.
   */
  async #cover(segments: readonly SegmentStats[], needsTheirMessages: boolean): Promise<void> {
    const lacking = segments.filter((each) => !subscriptionOn(each, this.#name));
    for (const { segment: sealed, stats } of lacking.filter((each) => each.segment.sealed)) {
      await this.#coverSealed(sealed).catch((cause: unknown) => {
        if (isPulsekitError(cause, "CONFLICT")) return;
        if (!isPulsekitError(cause, "NOT_AUTHORIZED")) throw cause;
        if (!needsTheirMessages || stats.storageSize === 0) return;
        const problem = `the sealed segment ${sealed.id} has messages, and only a superuser may put a cursor there`;
        const remedy = 'A consumer with from: "earliest" makes its own';
        throw new AdminError("NOT_AUTHORIZED", `Could not ${this.#call.action}: ${problem}. ${remedy}`, { cause });
      });
    }
    if (lacking.some((each) => !each.segment.sealed)) await this.register();
  }

  #coverSealed({ name, migratedFrom }: SegmentLayout): Promise<string> {
    if (migratedFrom !== null) {
      const body = { ledgerId: -1, entryId: -1 };
      return this.#rest.send("PUT", subscriptionPath(migratedFrom, this.#name), { ...this.#call, body });
    }
    const owner = scalablePath(this.#topic).replace("/scalable/", "/segments/");
    const path = `${owner}/${name.split("/").at(-1)}/subscription/${segment("subscription", this.#name)}`;
    return this.#rest.send("PUT", path, this.#call);
  }
}

/** The names, sorted. Readers' subscriptions are included, as they are for a classic topic. */
export function subscriptionNames(segments: readonly SegmentStats[]): string[] {
  return [...new Set(segments.flatMap(({ stats }) => Object.keys(stats.subscriptions)))].sort();
}
