import { describeError, isPulsekitError, parseTopicName } from "@pulsekit/contracts";
import type { ConnectionFlags } from "../connection/flags.ts";
import { openAdmin } from "../connection/open-admin.ts";

/** The subscription that `--keep` makes. Nobody acks on it, so the broker deletes nothing. */
export const KEEP_SUBSCRIPTION = "pulsekit-keep";

const CHECK_TIMEOUT_MS = 10_000;
const CONSEQUENCE = "By default Pulsar deletes a topic that has neither within two minutes. Add --keep to keep them.";

/** A warning, unless the admin API shows something that will keep the topic's messages. */
export async function retentionWarning(topic: string, flags: ConnectionFlags): Promise<string | undefined> {
  if (!parseTopicName(topic).persistent)
    return `${topic} is non-persistent: only consumers that are connected now get its messages.`;
  const cannotTell = (why: string): string =>
    `cannot tell whether a subscription or a retention policy will keep the messages of ${topic} (${why}). ${CONSEQUENCE}`;
  try {
    const admin = await openAdmin(flags);
    if (admin === undefined) return cannotTell("there is no --admin-url");
    const signal = AbortSignal.timeout(CHECK_TIMEOUT_MS);
    const { subscriptions } = await admin.topics.stats(topic, { signal });
    // A reader's subscription is not durable, so it retains no messages.
    if (Object.values(subscriptions).some(({ durable, isDurable }) => (durable ?? isDurable) !== false))
      return undefined;
    const retention = await admin.topics.getAppliedRetention(parseTopicName(topic).parent, { signal });
    if (retention !== undefined && retention.timeMinutes !== 0 && retention.sizeMb !== 0) return undefined;
    return `no subscription and no retention policy keeps the messages of ${topic}. ${CONSEQUENCE}`;
  } catch (error) {
    return cannotTell(describeError(error));
  }
}

/**
 * On a scalable topic, registers the subscription of `--keep` through the admin API. Returns a warning if that fails.
 * If only a client has created a subscription, Pulsar deletes a sealed segment despite that subscription's backlog.
 */
export async function keepingWarning(
  topic: string,
  keeper: string,
  flags: ConnectionFlags,
): Promise<string | undefined> {
  if (!parseTopicName(topic).scalable) return undefined;
  const unkept = (why: string): string =>
    `${keeper} keeps the messages of ${topic} only until Pulsar splits or merges it, as the admin API could not be told of it (${why}).`;
  try {
    const admin = await openAdmin(flags);
    if (admin === undefined) return unkept("there is no --admin-url");
    await admin.subscriptions.create(topic, keeper, {
      from: "earliest",
      signal: AbortSignal.timeout(CHECK_TIMEOUT_MS),
    });
    return undefined;
  } catch (error) {
    return isPulsekitError(error, "CONFLICT") ? undefined : unkept(describeError(error));
  }
}
