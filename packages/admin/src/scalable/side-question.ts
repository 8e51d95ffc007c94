// Calls that work on any broker also make a side request about scalable topics. A failure of that request must never
// fail the call.
import { isPulsekitError } from "@pulsekit/contracts";
import { globalClock } from "@pulsekit/support";
import type { Call, Rest } from "../rest.ts";

const BRIEF_MS = 5000;
/** A cluster can be upgraded while a program runs. */
const ASK_AGAIN_MS = 60_000;

/**
 * The answer, or else the failure that prevented it. Both are absent if the cluster does not have what was asked for.
 */
export interface SideAnswer<T> {
  readonly value?: T;
  readonly failure?: unknown;
}

/**
 * What is known of a cluster's scalable routes: either they answer, or they are not asked again before `until`, and
 * `outcome` is returned instead.
 */
const known = new WeakMap<Rest, "answering" | { readonly until: number; readonly outcome: SideAnswer<never> }>();

/** Runs one request to a scalable route. It throws only if the caller's signal is aborted. */
export async function askAside<T>(
  rest: Rest,
  { action, signal }: Call,
  ask: (call: Call) => Promise<T>,
): Promise<SideAnswer<T>> {
  const state = known.get(rest);
  if (typeof state === "object" && globalClock.now() < state.until) return state.outcome;
  try {
    // Routes that have answered before get the full time limit, so that the answer is not lost when the broker is busy.
    const value = await ask({ action, signal, briefMs: state === "answering" ? undefined : BRIEF_MS });
    noteScalableRoutes(rest);
    return { value };
  } catch (failure) {
    signal?.throwIfAborted();
    if (isPulsekitError(failure, "NOT_FOUND")) {
      noteScalableRoutes(rest);
      return {};
    }
    const isAbsent = isPulsekitError(failure, "UNSUPPORTED");
    const outcome = isAbsent ? {} : { failure };
    // Once the routes have answered, any failure but `UNSUPPORTED` is treated as temporary.
    const isLasting = isAbsent || (known.get(rest) !== "answering" && isOfTheRoute(failure));
    if (isLasting) known.set(rest, { until: globalClock.now() + ASK_AGAIN_MS, outcome });
    return outcome;
  }
}

/** Records that the cluster supports scalable topics, so that later side requests are not skipped. */
export function noteScalableRoutes(rest: Rest): void {
  known.set(rest, "answering");
}

/**
 * Whether a failure is likely to repeat for every topic. Permissions differ from topic to topic, and a server error or
 * a broken connection may not happen again, so those do not count.
 */
function isOfTheRoute(failure: unknown): boolean {
  return ["TIMEOUT", "BAD_RESPONSE", "REQUEST_REFUSED"].some((code) => isPulsekitError(failure, code));
}
