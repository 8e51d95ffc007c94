// The commands of scalable topics: watches on layouts, lists and coordinators, and the members of a subscription.
import type { TopicName } from "@pulsekit/contracts";
import type { Command, SegmentAssignment, TopicLayout } from "@pulsekit/proto";
import { Refusal } from "../../refusal.ts";
import type { Assigned } from "../../scalable/assignment.ts";
import type { AssignmentListener } from "../../scalable/group.ts";
import { bucketSplits, classicLayout, HASHES, type Layout } from "../../scalable/layout.ts";
import { checkSegmentCount, type ScalableTopic } from "../../scalable/scalable-topic.ts";
import { describeNoController, partitionNames } from "../../scalable/scalable-topics.ts";
import type { BrokerState } from "../../state.ts";
import { scalableName, topicName } from "../../topics/catalog.ts";
import { listHash } from "../../topics/discovery.ts";
import { COORDINATOR_ID } from "../../transactions/coordinator.ts";
import { type Session, Violation } from "../session.ts";

/**
 * A watch on a classic topic gets the layout of the scalable topic with the same name. Until that topic exists, it gets
 * a made-up layout in which each partition is a segment.
 */
export function watchLayout(session: Session, { watchId, topic, createTopic = true }: Command<"watchLayout">): void {
  const { state, client } = session;
  const asked = topicName(topic);
  if (!asked.persistent)
    throw new Refusal("NotAllowedError", "Scalable topics do not support non-persistent:// topics");
  if (asked.fullName !== asked.parent)
    throw new Refusal("TopicNotFound", `${asked.fullName} has no layout of its own: name ${asked.parent}`);
  const name = scalableName(asked);
  const push = (): void => {
    const found = state.scalable.find(name);
    if (found)
      client.send({ type: "layoutUpdate", watchId, resolvedTopic: name.fullName, layout: served(state, found) });
  };
  if (asked.scalable && !state.scalable.find(name)) createOnUse(state, name, createTopic);
  const madeUp = state.scalable.find(name) ? undefined : madeUpLayout(state, asked);
  session.layoutWatches.set(watchId, () => state.scalable.layoutWatchers.add(name.fullName, push));
  if (madeUp) client.send({ type: "layoutUpdate", watchId, resolvedTopic: name.fullName, layout: madeUp });
  else push();
}

function createOnUse({ catalog, scalable }: BrokerState, name: TopicName, isAsked: boolean): void {
  if (!isAsked || !catalog.policy(name, "topicCreation").allowAutoTopicCreation)
    throw new Refusal("TopicNotFound", `Scalable topic not found: ${name.fullName}`);
  scalable.create(name, 1);
}

function madeUpLayout({ catalog, clock }: BrokerState, name: TopicName): TopicLayout {
  checkSegmentCount(catalog.partitionCount(name));
  return encodeLayout(classicLayout(partitionNames(catalog, name), clock.now()));
}

/** The layout as it is sent to clients. As in Pulsar, it has no TLS addresses. */
function served({ addresses: { url } }: BrokerState, { layout }: ScalableTopic): TopicLayout {
  const brokers = layout.segments.filter(({ sealed }) => !sealed).map(({ id }) => ({ segmentId: id, brokerUrl: url }));
  return { ...encodeLayout(layout), brokers, controllerUrl: url };
}

function encodeLayout({ epoch, segments }: Layout): TopicLayout {
  return {
    epoch,
    segments: segments.map((segment) => ({
      segmentId: segment.id,
      hashStart: segment.hashStart,
      hashEnd: segment.hashEnd,
      state: segment.sealed ? "Sealed" : "Active",
      parentIds: segment.parents,
      childIds: segment.children,
      createdAtEpoch: segment.created.epoch,
      createdAtMs: Math.floor(segment.created.at),
      sealedAtEpoch: segment.sealed?.epoch,
      sealedAtMs: segment.sealed && Math.floor(segment.sealed.at),
      legacyTopic: segment.legacyTopic,
      bucketSplits: bucketSplits(segment),
    })),
  };
}

export function unwatchLayout({ layoutWatches }: Session, { watchId }: Command<"unwatchLayout">): void {
  layoutWatches.end(watchId);
}

/** If the client's hash shows that it already has the list, nothing is sent until the list changes. */
export function watchScalableTopics(session: Session, command: Command<"watchScalableTopics">): void {
  const { watchId, namespace, filters, hash } = command;
  const { state, client } = session;
  if (!/^[-=:.\w]+\/[-=:.\w]+$/.test(namespace))
    throw new Refusal("InvalidTopicName", `Invalid namespace: ${namespace}`);
  let known = new Set(state.scalable.list(namespace, filters));
  const push = (): void => {
    const present = new Set(state.scalable.list(namespace, filters));
    const added = [...present].filter((name) => !known.has(name));
    const removed = [...known].filter((name) => !present.has(name));
    known = present;
    if (added.length + removed.length > 0)
      client.send({ type: "scalableTopicsUpdate", watchId, changes: { added, removed } });
  };
  session.listWatches.set(watchId, () => state.scalable.listWatchers.add(namespace, push));
  const topics = [...known];
  if (hash !== listHash(topics)) client.send({ type: "scalableTopicsUpdate", watchId, snapshot: { topics } });
}

export function unwatchScalableTopics({ listWatches }: Session, { watchId }: Command<"unwatchScalableTopics">): void {
  listWatches.end(watchId);
}

/** The only coordinator never moves, so no update follows this first response. */
export function watchCoordinators({ state, client }: Session, { watchId }: Command<"watchCoordinators">): void {
  const { url, tlsUrl } = state.addresses;
  const brokers = [{ coordinator: COORDINATOR_ID, brokerUrl: url, brokerUrlTls: tlsUrl }];
  client.send({ type: "coordinatorsUpdate", watchId, snapshot: { count: brokers.length, brokers } });
}

/** The response carries the first assignment. Later assignments are sent as updates. */
export function registerConsumer({ state, client, members }: Session, command: Command<"registerConsumer">): void {
  const { requestId, consumerId, subscription, consumerName, kind } = command;
  const name = topicName(command.topic);
  const topic = state.scalable.find(name);
  if (kind !== "Stream" && kind !== "Checkpoint") throw new Violation("Unknown consumer type");
  // Pulsar has no better code for this.
  if (!topic) throw new Refusal("UnknownError", describeNoController(name));
  if (subscription.trim() === "" || consumerName === "")
    throw new Refusal("NotAllowedError", "A consumer needs a subscription and a name to register");
  let isAnswered = false;
  const listener: AssignmentListener = (epoch, assigned) => {
    const assignment = encodeAssignment(topic, epoch, assigned);
    if (isAnswered) client.send({ type: "assignmentUpdate", consumerId, assignment });
    else client.send({ type: "registerConsumerResponse", requestId, assignment });
    isAnswered = true;
  };
  members.get(consumerId)?.disconnect();
  const group = topic.group(subscription, kind);
  group.join(consumerName, listener);
  members.set(consumerId, {
    leave: () => group.leave(consumerName, listener),
    disconnect: () => group.disconnect(consumerName, listener),
  });
}

function encodeAssignment(topic: ScalableTopic, epoch: number, assigned: readonly Assigned[]): SegmentAssignment {
  const segments = assigned.map(({ segment, isShared }) => {
    const starts = isShared ? [0, ...bucketSplits(segment)] : [];
    return {
      segmentId: segment.id,
      hashStart: segment.hashStart,
      hashEnd: segment.hashEnd,
      topic: topic.nameOf(segment).fullName,
      buckets: starts.map((start, at) => ({ start, end: (starts[at + 1] ?? HASHES) - 1 })),
    };
  });
  return { epoch, segments };
}

export function unregisterConsumer({ client, members }: Session, command: Command<"unregisterConsumer">): void {
  members.get(command.consumerId)?.leave();
  members.delete(command.consumerId);
  client.send({ type: "success", requestId: command.requestId });
}
