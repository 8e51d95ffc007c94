import type { PulsekitError } from "@pulsekit/contracts";
import { causedError, type ErrorCode, hasCode, refusesInitialSubscription, roleInPrefixRefusal } from "../../errors.ts";
import { prefixed } from "../../options.ts";

const DEFAULT_NAME = "dead-letters";
const LOOKUP_REFUSAL = /not authorized to (Lookup|Get Partition Metadata)/;

/** What decides which subscription keeps a consumer's dead letters. */
export interface Keeping {
  /** The option `deadLetter.initialSubscription`. */
  readonly given: string | false | undefined;
  readonly subscriptionPrefix: string | undefined;
  /** The consumer's own subscription. */
  readonly subscription: string;
  /** Whether the cluster shows that the topic retains the messages that are sent to it. */
  readonly isKept: () => Promise<boolean>;
}

/**
 * Opens a dead-letter topic's producer, but only once something is known to retain the dead letters, because their
 * originals are then acked.
 *
 * The binary protocol cannot list subscriptions. However, the broker accepts an initial subscription that already
 * exists, even where it would refuse to create one. So if it refuses the default name, other likely names are tried.
 */
export async function openKept<Producer>(
  open: (initialSubscription: string | undefined) => Promise<Producer>,
  { given, subscriptionPrefix, subscription, isKept }: Keeping,
): Promise<Producer> {
  if (given === false) return open(undefined);
  let wanted = given ?? prefixed(subscriptionPrefix, DEFAULT_NAME);
  let refusal: unknown;
  // A set's iterator also visits the names that are added on the way.
  const names = new Set([wanted]);
  for (const name of names) {
    try {
      return await open(name);
    } catch (error) {
      if (!isAboutSubscription(error)) throw error;
      if (name === wanted) refusal = error;
      if (given !== undefined) break;
      const role = roleInPrefixRefusal(error);
      if (role !== undefined && names.size === 1) names.add((wanted = prefixed(role, DEFAULT_NAME)));
      else if (refusesInitialSubscription(error)) names.add(subscription);
    }
  }
  if (given === undefined && (await isKept())) return open(undefined);
  throw causedError(
    (refusal as PulsekitError<ErrorCode>).code,
    `Nothing is known to keep dead letters there, as the broker refused a producer with the subscription ${wanted}. ` +
      "Create that subscription, or set `deadLetter.initialSubscription` to one that exists; both need `consume` there. " +
      "If another subscription or retention keeps them, set it to false, which needs only `produce`",
    refusal,
  );
}

/**
 * The broker gives the same error for a missing `consume` permission on the subscription as for a missing `produce`.
 */
function isAboutSubscription(error: unknown): boolean {
  return refusesInitialSubscription(error) || (hasCode(error, "NOT_AUTHORIZED") && !LOOKUP_REFUSAL.test(error.message));
}
