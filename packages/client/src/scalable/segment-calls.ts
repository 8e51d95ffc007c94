// The calls that look at all segments of a topic, not only those that a consumer or reader is attached to.
import { parseTopicName, type Segment, type TopicName } from "@pulsekit/contracts";
import type { MessageId } from "@pulsekit/messageid";
import { onAbort, retrying, withSignals } from "@pulsekit/support";
import type { ClientContext } from "../context.ts";
import { asPulsekitError, clientError } from "../errors.ts";
import { correctedLastId } from "../reader/last-id-of-segment.ts";
import { lastIdIn } from "../receiving/partition.ts";
import type { Probe } from "../receiving/probe-subscription.ts";
import { findLatest } from "../receiving/resolve-start.ts";
import { LayoutWatch } from "./layout-watch.ts";

/** Throws `INVALID_TOPIC_NAME` unless the name is that of a whole scalable topic. */
export function parseScalableName(name: string): TopicName {
  const topic = parseTopicName(name);
  if (topic.scalable && topic.partition < 0) return topic;
  throw clientError("INVALID_TOPIC_NAME", `Only a topic:// name has segments, and ${topic.fullName} is not one`);
}

/** The topic that holds the messages of a `segment://` name. */
export async function findSegment(
  { catalog }: Pick<ClientContext, "catalog">,
  name: TopicName,
  signal: AbortSignal,
): Promise<TopicName> {
  const segment = (await catalog.layoutOf(name, false, signal)).get(name.partition);
  if (segment) return segment.topic;
  throw clientError(
    "TOPIC_NOT_FOUND",
    `${name.parent} has no segment ${name.partition}. Pulsar deletes a sealed one after its retention`,
  );
}

/** `Client.watchSegments`. */
export async function watchSegments(
  context: ClientContext,
  topic: TopicName,
  listener: (segments: Segment[]) => void,
  stops: readonly AbortSignal[],
): Promise<void> {
  let told: string | undefined;
  const tell = (): void => {
    const segments = watch.layout.toSegments();
    const text = JSON.stringify(segments);
    if (text === told) return;
    told = text;
    try {
      listener(segments);
    } catch (error) {
      context.emit(
        "error",
        asPulsekitError(error, "HANDLER_FAILED", `The listener for the segments of ${topic.fullName} threw`),
      );
    }
  };
  const end = (): void => {
    for (const forget of forgets) forget();
    void watch.close();
  };
  for (const stop of stops) stop.throwIfAborted();
  const watch = new LayoutWatch(context, topic, { changed: tell, failed: end, emit: context.emit });
  const forgets = stops.map((stop) => onAbort(stop, end));
  try {
    await withSignals(stops, (signal) => watch.open(false, signal));
  } catch (error) {
    end();
    throw error;
  }
  tell();
}

/** The last id of each segment. */
export async function lastIdsOfSegments(
  context: ClientContext,
  name: TopicName,
  settings: Probe["settings"],
  signal: AbortSignal,
): Promise<MessageId[]> {
  const { segments } = await context.catalog.layoutOf(name, false, signal);
  const lastIdOf = async (topic: TopicName): Promise<MessageId> => {
    const connection = await context.clusters.current.lookup.owner(topic, signal);
    const probe = { context, connection, topic, settings, signal };
    return correctedLastId(lastIdIn(await findLatest(probe, "give the last id of"), topic), probe);
  };
  return Promise.all(segments.map(({ topic }) => retrying(context.settings, signal, () => lastIdOf(topic))));
}
