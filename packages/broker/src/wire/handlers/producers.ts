import { describeError, isPulsekitError } from "@pulsekit/contracts";
import { type Command, decodeEntry, type Int64, type MessageMetadata } from "@pulsekit/proto";
import { checkProducer } from "../../policies/admission.ts";
import { Refusal } from "../../refusal.ts";
import { acceptWriter } from "../../schemas/acceptance.ts";
import { encodeVersion } from "../../schemas/registry.ts";
import { fromWire } from "../../schemas/schema.ts";
import { topicName } from "../../topics/catalog.ts";
import { mayCreateOnUse } from "../../topics/discovery.ts";
import { Producer } from "../../topics/producer.ts";
import { NO_POSITION } from "../../topics/topic.ts";
import { isTransactional } from "../../transactions/coordinator.ts";
import { type Producing, type Session, Violation } from "../session.ts";

export function producer(session: Session, command: Command<"producer">): void {
  const { state, client, producers } = session;
  const { producerId, requestId, initialSubscription } = command;
  const existing = producers.get(producerId);
  if (existing?.producer.isAdmitted) return confirm(existing, requestId, existing.topic.producers.epoch);
  if (existing) throw new Refusal("ServiceNotReady", "Producer is already present on the connection");

  const name = topicName(command.topic);
  const topic = state.catalog.open(name, mayCreateOnUse(state.catalog, name));
  checkProducer(topic, command);
  const schemaVersion = acceptWriter(state.catalog, name, fromWire(command.schema));
  if (initialSubscription && topic.name.persistent) topic.subscriptions.ensure(initialSubscription, topic.log.start);
  const producing: Producing = {
    topic,
    schemaVersion,
    producer: new Producer(command, command.producerName || state.nextProducerName(), client, state.clock.now(), {
      admitted: (topicEpoch) => confirm(producing, requestId, topicEpoch),
      removed(told) {
        producers.delete(producerId);
        if (told) session.dismiss(producerId);
      },
    }),
  };
  topic.addProducer(producing.producer);
  producers.set(producerId, producing);
  session.readmit(producerId);
  if (!producing.producer.isAdmitted) confirm(producing, requestId, undefined);
}

function confirm({ topic, producer, schemaVersion }: Producing, requestId: Int64, topicEpoch?: number): void {
  producer.client.send({
    type: "producerSuccess",
    requestId,
    producerName: producer.name,
    lastSequenceId: topic.deduplication.lastSequenceId(producer.name),
    schemaVersion: encodeVersion(schemaVersion),
    topicEpoch,
    ready: producer.isAdmitted,
  });
}

export function send(session: Session, command: Command<"send">, entry: Buffer): void {
  const { producerId, sequenceId, highestSequenceId } = command;
  const producing = session.producers.get(producerId);
  if (!producing?.producer.isAdmitted) {
    if (session.wasDismissed(producerId)) return;
    throw new Violation("A send needs a producer");
  }
  const { topic } = producing;
  // With any error but `NotAllowedError`, the client would reconnect and send the message again.
  const transaction = isTransactional(command)
    ? session.state.coordinator.find(command, topic.name, "NotAllowedError")
    : undefined;
  if (transaction && !topic.name.persistent)
    throw new Refusal("NotAllowedError", "A non-persistent topic takes no part in transactions");
  const position = topic.publish(producing.producer, command, entry, metadataOf(entry));
  if (position !== NO_POSITION) transaction?.sent(topic, Number(position.entryId));
  session.client.send({ type: "sendReceipt", producerId, sequenceId, highestSequenceId, position });
}

function metadataOf(entry: Buffer): MessageMetadata {
  try {
    return decodeEntry(entry).metadata;
  } catch (error) {
    throw isPulsekitError(error, "CHECKSUM_MISMATCH") ? new Refusal("ChecksumError", describeError(error)) : error;
  }
}

export function closeProducer(session: Session, { producerId, requestId }: Command<"closeProducer">): void {
  const producing = session.producers.get(producerId);
  producing?.topic.forgetRefusals(producing.producer);
  session.closeProducer(producerId);
  session.client.send({ type: "success", requestId });
}
