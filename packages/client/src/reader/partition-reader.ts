import type { TopicName } from "@pulsekit/contracts";
import { compareEntries, earliestMessageId, type MessageId, type MessageIdAdv } from "@pulsekit/messageid";
import type { Command } from "@pulsekit/proto";
import { Alarm } from "@pulsekit/support";
import type { ClientContext } from "../context.ts";
import { clientError } from "../errors.ts";
import { positionOf, startOf } from "../ids.ts";
import { type Channel, Link } from "../link/link.ts";
import type { Lookup } from "../lookup/lookup.ts";
import { Attachment } from "../receiving/attachment.ts";
import type { Decoded, Unreadable } from "../receiving/entry-decoder.ts";
import { askLastId, type Partition, reportDiscarded } from "../receiving/partition.ts";
import { PartitionQueue } from "../receiving/partition-queue.ts";
import { ReadPosition } from "../receiving/position.ts";
import type { RawEntry } from "../receiving/raw-entry.ts";
import { InboundMessage } from "../receiving/received-message.ts";
import type { ReceiverContext } from "../receiving/receiver-context.ts";
import { type Probe, resolveStart } from "../receiving/resolve-start.ts";
import { readerSubscription, readerSubscriptionName, type Start } from "../receiving/start.ts";
import { hasSentAll, lastIdOfPlainLog } from "../workarounds/old-broker-end.ts";
import { SilenceWatch } from "../workarounds/silent-subscription.ts";
import type { ReaderSettings } from "./reader.ts";

const ACK_INTERVAL_MS = 100;
/** How many entries of other messages may lie among the chunks of one that began before the reader's start. */
const LOOK_BACK_ENTRIES = 1000n;
const NO_METADATA = { producerName: "", sequenceId: -1, publishTime: 0 };

/**
 * One partition of a reader. Each attachment is a new subscription that starts at an id, so the reader's place is
 * always ours to say, and queued messages outlive a reconnect.
 */
export class PartitionReader implements Partition {
  readonly topic: TopicName;
  readonly link: Link;
  readonly queue: PartitionQueue;
  attachment: Attachment | undefined;
  readonly position: ReadPosition = new ReadPosition();
  readonly #context: ClientContext;
  readonly #settings: ReaderSettings;
  readonly #receiver: ReceiverContext;
  readonly #advanced: () => void;
  /** Acks keep the subscription's backlog true, and let the broker announce the end of a terminated topic. */
  readonly #ackAlarm: Alarm;
  /** A non-persistent topic has none, as it would lose what is sent during a renewal. */
  readonly #silence: SilenceWatch | undefined;
  /** Where to go at the next attachment, if not on from where reading stopped. */
  #start: Start | undefined;
  /** The place where reading began, while a chunked message could still reach back across it. */
  #lookBackFrom: MessageIdAdv | undefined;
  #cluster: Lookup | undefined;
  #lastPublishTime: number | undefined;

  constructor(
    context: ClientContext,
    settings: ReaderSettings,
    topic: TopicName,
    receiver: ReceiverContext,
    advanced: () => void,
  ) {
    this.topic = topic;
    this.#context = context;
    this.#settings = settings;
    this.#receiver = receiver;
    this.#advanced = advanced;
    this.#start = settings.start;
    this.queue = new PartitionQueue(receiver.inbox);
    this.#ackAlarm = new Alarm(receiver.clock, () => this.#ack());
    if (topic.persistent) this.#silence = new SilenceWatch(receiver.clock, () => this.link.replace());
    this.link = new Link(
      context,
      topic,
      {
        kind: "consumer",
        attach: (channel, signal) => this.#attach(channel, signal),
        attached: ({ connection }) => {
          if (connection.faults.strandsNewSubscriptions) this.#silence?.attached();
          this.attachment?.start();
        },
        detached: () => this.#detached(),
        command: (command, entry) => this.#receive(command, entry),
        failed: (error) => receiver.failed(topic, error),
      },
      receiver.emit,
    );
  }

  async seek(start: Start, signal: AbortSignal | undefined): Promise<void> {
    if (!this.topic.persistent)
      throw clientError("UNSUPPORTED", `${this.topic.fullName} is not persistent, so there is nothing to seek to`);
    await this.link.use(signal, () => {
      this.link.replace();
      this.queue.withdraw();
      this.#start = start;
      return Promise.resolve();
    });
    await this.link.ready(signal);
  }

  async lastMessageId(signal: AbortSignal | undefined): Promise<MessageId> {
    const last = await askLastId(this, signal);
    if (this.#settings.readCompacted || !this.link.channel?.connection.faults.misreportsLastId) return last;
    return this.link.use(signal, (channel, limited) => lastIdOfPlainLog(last, this.#probe(channel, limited)));
  }

  /** Whether nothing more will come, although reading is short of the last id. */
  async isDrained(signal: AbortSignal): Promise<boolean> {
    if (!this.link.channel?.connection.faults.misreportsLastId) return false;
    return this.link.use(signal, (channel, limited) => hasSentAll(channel.id, this.#probe(channel, limited)));
  }

  close(): Promise<void> {
    return this.link.close();
  }

  #probe({ connection }: Channel, signal: AbortSignal): Probe {
    return { context: this.#context, connection, topic: this.topic, settings: this.#settings, signal };
  }

  async #attach(channel: Channel, signal: AbortSignal): Promise<void> {
    const { connection, id, cluster } = channel;
    const { topic } = this;
    const settings = this.#settings;
    // Ids mean nothing on another cluster. The time of the last message is the nearest thing.
    if (this.#cluster && this.#cluster !== cluster)
      this.#start ??=
        this.#lastPublishTime === undefined ? settings.start : { kind: "time", time: this.#lastPublishTime };
    this.#cluster = cluster;
    if (this.#start) {
      const start = await resolveStart(this.#start, this.#probe(channel, signal));
      this.position.moveTo(start.id, start.inclusive);
      this.#lookBackFrom =
        compareEntries(start.id, earliestMessageId) === 0 || settings.readCompacted ? undefined : startOf(start.id);
      this.#start = undefined;
    }
    const request = {
      ...readerSubscription(topic, id, this.position.from, settings, readerSubscriptionName(settings)),
      schema: settings.schema?.info,
      properties: settings.properties,
    };
    this.attachment = new Attachment(
      { channel, topic, context: this.#receiver, queue: this.queue, granted: () => this.#silence?.granted() },
      {
        decoded: (result, raw) => this.#decoded(result, raw),
        abandoned: (_id, report) => report && reportDiscarded(this.#receiver.emit, report, false),
        interrupted: (cause) => this.link.restart(cause),
      },
    );
    await connection.request(request, `read ${topic.fullName}`, signal);
  }

  #detached(): void {
    if (this.topic.persistent) this.position.resume(this.attachment?.unfinished);
    this.attachment?.close();
    this.attachment = undefined;
    this.#ackAlarm.clear();
    this.#silence?.stop();
  }

  #receive(command: Command, entry: Buffer): void {
    this.#silence?.stop();
    if (command.type === "message") this.attachment?.receive(command, entry);
    else if (command.type === "endOfTopic") this.#receiver.emit("endOfTopic", { topic: this.topic.fullName });
  }

  #decoded(result: Decoded, raw: RawEntry): void {
    const { id } = result;
    const firstWanted = this.topic.persistent ? this.position.firstWanted(id) : 0;
    if (firstWanted < Number.POSITIVE_INFINITY) {
      const refetchFrom = this.#refetchPoint(result);
      if (refetchFrom) {
        this.link.replace();
        return this.position.stepBack(refetchFrom);
      }
      if (result.kind === "messages") {
        this.#lastPublishTime = Number(result.metadata.publishTime);
        this.queue.add(
          firstWanted > 0
            ? result.messages.filter((message) => Math.max(0, message.id.batchIndex) >= firstWanted)
            : result.messages,
          raw.messageBytes,
        );
      } else if (result.kind === "unreadable") this.#report(result, raw);
    }
    if (this.topic.persistent) {
      this.position.advance(id);
      this.#ackAlarm.set(ACK_INTERVAL_MS);
    }
    this.#advanced();
  }

  /** Where to go back to for a chunked message that ends here and has not been seen whole. */
  #refetchPoint(result: Decoded): MessageIdAdv | undefined {
    if (result.kind === "evicted") return startOf(result.id);
    const from = this.#lookBackFrom;
    if (!from || result.kind !== "unreadable" || result.error.code !== "INCOMPLETE_CHUNKS") return undefined;
    this.#lookBackFrom = undefined;
    const entryId = from.entryId - LOOK_BACK_ENTRIES - BigInt(result.metadata?.chunkCount ?? 0);
    return { ledgerId: from.ledgerId, entryId: entryId > 0n ? entryId : 0n };
  }

  #report(report: Unreadable, raw: RawEntry): void {
    if (!this.#settings.deliverUnreadable) return reportDiscarded(this.#receiver.emit, report, false);
    this.queue.add([placeholderFor(report)], raw.messageBytes);
  }

  #ack(): void {
    const { channel } = this.link;
    channel?.connection.send({
      type: "ack",
      consumerId: channel.id,
      kind: "Cumulative",
      positions: [positionOf(this.position.lastEntry)],
    });
  }
}

/** A batch's own key is that of one member, and says nothing of the others. */
function placeholderFor({ id, metadata = NO_METADATA, error }: Unreadable): InboundMessage {
  const own = "batchSize" in metadata && metadata.batchSize !== undefined ? {} : metadata;
  return InboundMessage.markUnreadable(
    new InboundMessage(id, Buffer.alloc(0), { metadata, dataKey: undefined, redeliveryCount: 0 }, own),
    error,
  );
}
