import { describeError, isPulsekitError, parseTopicName } from "@pulsekit/contracts";
import { AdminError } from "../error.ts";
import { invalidOption } from "../options.ts";
import { topicPath } from "../paths.ts";
import type { Call, Rest } from "../rest.ts";
import { classicTwin, hasClassicTwin } from "./classic-names.ts";
import { findLayout, readLayout } from "./layout.ts";
import { scalablePath, scalableTwin, sendScalable } from "./routes.ts";
import { statsBySegment, summedStats } from "./stats.ts";
import { NOT_PASSED_ON, ScalableSubscription } from "./subscriptions.ts";

/** Each segment needs a key hash of its own. */
export const MAX_SEGMENTS = 65_536;

/**
 * `call.body` holds the topic's properties. Pulsar does not check that the namespace exists, or that no classic topic
 * has the name, so this function does.
 */
export async function createScalable(rest: Rest, topic: string, segments: number, call: Call): Promise<void> {
  const { action, signal } = call;
  const path = `${scalablePath(topic)}?numInitialSegments=${segments}`;
  if (!(await findLayout(rest, topic, call)) && (await hasClassicTwin(rest, topic, { action, signal }))) {
    const problem = `${classicTwin(topic)} exists, and would share its schema. Migrate that topic, or choose another name`;
    throw new AdminError("CONFLICT", `Could not ${action}: ${problem}`);
  }
  await sendScalable(rest, "PUT", path, call);
}

/**
 * `query` is empty unless the deletion is forced. Pulsar deletes a scalable topic that has clients even without force,
 * so this function checks for them.
 */
export async function deleteScalable(rest: Rest, topic: string, query: string, call: Call): Promise<void> {
  if (query === "") {
    const { publishers, subscriptions } = await summedStats(rest, topic, call);
    if (publishers.length > 0 || Object.values(subscriptions).some(({ consumers }) => consumers.length > 0)) {
      const problem = "it has producers or consumers. Stop them, or force the deletion";
      throw new AdminError("PRECONDITION_FAILED", `Could not ${call.action}: ${problem}`);
    }
  }
  const { segments } = await readLayout(rest, topic, call);
  await sendScalable(rest, "DELETE", scalablePath(topic) + query, call);
  // Pulsar deletes a migrated topic's old partitions, and leaves the partitioned topic that they belonged to.
  const classic = classicTwin(topic);
  if (!segments.some(({ migratedFrom }) => migratedFrom !== null && migratedFrom !== classic)) return;
  const action = `delete ${classic}, which is left of the deleted ${topic}`;
  await rest.send("DELETE", `${topicPath(classic)}/partitions${query}`, { ...call, action }).catch((error: unknown) => {
    if (!isPulsekitError(error, "NOT_FOUND")) throw error;
  });
}

/** Returns the topic's new `topic://` name. */
export async function migrate(rest: Rest, given: string, query: string, call: Call): Promise<string> {
  const { persistent, partition } = parseTopicName(given);
  if (!persistent || partition >= 0)
    throw invalidOption(`Could not ${call.action}: only a whole, persistent topic can become scalable`);
  const topic = scalableTwin(given);
  await sendScalable(rest, "POST", `${scalablePath(topic)}/migrate${query}`, call);
  await carrySubscriptionsOver(rest, topic, call).catch((cause: unknown) => {
    if (!(cause instanceof AdminError)) throw cause;
    const problem = `${topic} is migrated, but keeps no new message for a subscription until its consumer has started`;
    throw new AdminError(cause.code, `${problem}. ${describeError(cause)}`, { cause, status: cause.status });
  });
  return topic;
}

/** Pulsar leaves the subscriptions only on the old partitions, so the new segments would not keep messages for them. */
async function carrySubscriptionsOver(rest: Rest, topic: string, { signal }: Call): Promise<void> {
  const segments = await statsBySegment(rest, topic, { action: `list the subscriptions of ${topic}`, signal });
  const durable = segments
    .flatMap(({ stats }) => Object.entries(stats.subscriptions))
    .filter(([name, { isDurable }]) => isDurable && name !== "__compaction");
  // Names that will be refused go last, so that the other subscriptions get their cursors first.
  const names = [...new Set(durable.map(([name]) => name))];
  for (const name of names.sort((a, b) => Number(NOT_PASSED_ON.test(a)) - Number(NOT_PASSED_ON.test(b))))
    await new ScalableSubscription(rest, topic, name, { action: `carry ${name} over`, signal }).register();
}
