import type { PulsekitError, TopicName } from "@pulsekit/contracts";
import {
  compareEntries,
  createMessageId,
  earliestMessageId,
  type MessageId,
  type MessageIdAdv,
} from "@pulsekit/messageid";
import type { Command, Position } from "@pulsekit/proto";
import { shownName } from "@pulsekit/support";
import type { ClientContext } from "../context.ts";
import { causedError, clientError } from "../errors.ts";
import { comparePositions, startOf } from "../ids.ts";
import { Link } from "../link/link.ts";
import type { Channel } from "../link/role.ts";
import type { Lookup } from "../lookup/lookup.ts";
import { Attachment } from "../receiving/attachment.ts";
import { declaringSchema } from "../receiving/declare-schema.ts";
import type { Decoded, Unreadable } from "../receiving/entry-decoder.ts";
import { askLastId, type Partition, reportDiscarded } from "../receiving/partition.ts";
import { PartitionQueue } from "../receiving/partition-queue.ts";
import { membersFrom, ReadPosition } from "../receiving/position.ts";
import type { Probe } from "../receiving/probe-subscription.ts";
import type { RawEntry } from "../receiving/raw-entry.ts";
import type { ReceiverContext } from "../receiving/receiver-context.ts";
import { resolveStart } from "../receiving/resolve-start.ts";
import { readerSubscription, readerSubscriptionName, type Start } from "../receiving/start.ts";
import { hasFrozenLastId, notBefore } from "../workarounds/frozen-last-id.ts";
import { hasSentAll } from "../workarounds/old-broker-end.ts";
import { SilenceWatch } from "../workarounds/silent-subscription.ts";
import { CursorWatch } from "./cursor-watch.ts";
import { EndFinder, type ReadingSubscription } from "./end-finder.ts";
import {
  isCheckpointTrimmed,
  LogIdentity,
  lastEntryGoneError,
  logReplacedError,
  overtakenError,
} from "./log-identity.ts";
import { LookBack } from "./look-back.ts";
import { placeholderFor } from "./placeholder.ts";
import type { PartitionSettings } from "./reader.ts";
import { Taken } from "./taken.ts";

/** What a partition tells its reader, beside the public events. */
export interface PartitionListener {
  advanced(): void;
  unverified(cause: PulsekitError): void;
  readonly tolerates?: ((error: unknown) => boolean) | undefined;
}

/**
 * One partition of a reader. Each attachment is a new subscription that starts at an id. So the client, not the broker,
 * always decides the reader's position, and queued messages survive a reconnect.
 */
export class PartitionReader implements Partition {
  readonly topic: TopicName;
  readonly link: Link;
  readonly queue: PartitionQueue;
  attachment: Attachment | undefined;
  readonly position: ReadPosition = new ReadPosition();
  readonly endFinder: EndFinder;
  readonly taken: Taken;
  readonly #context: ClientContext;
  readonly #settings: PartitionSettings;
  readonly #receiver: ReceiverContext;
  readonly #listener: PartitionListener;
  readonly #log: LogIdentity;
  /** Absent on a non-persistent topic, which would lose the messages sent while the reader subscribes again. */
  readonly #silence: SilenceWatch | undefined;
  /** Where the next attachment starts. If absent, it continues from where reading stopped. */
  #start: Start | undefined;
  #lookBack = new LookBack(undefined);
  /** Watches the current or latest subscription's cursor. A non-persistent topic has no cursor. */
  #cursor: CursorWatch | undefined;
  /** Whether the reader chose to leave a working subscription, in which case the log need not be checked. */
  #leftOnPurpose = false;
  /** Where reading stood when a silent subscription was last renewed. */
  #renewedAt: MessageIdAdv | undefined;
  /** Whether the broker has moved the present subscription's cursor. */
  #isMoved = false;
  /** The broker's latest last id. `#wasBehind`: at the last detach, the reader had not reached it or had no room. */
  #lastId: Position | undefined;
  #wasBehind = false;
  #cluster: Lookup | undefined;
  #lastPublishTime: number | undefined;
  #isRetired = false;

  constructor(
    context: ClientContext,
    settings: PartitionSettings,
    topic: TopicName,
    receiver: ReceiverContext,
    listener: PartitionListener,
  ) {
    this.topic = topic;
    this.#context = context;
    this.#settings = settings;
    this.#receiver = receiver;
    this.#listener = listener;
    this.#log = new LogIdentity(receiver.pauseClock);
    this.#start = settings.start;
    this.taken = new Taken(settings.start, () => this.queue.size === 0 && listener.advanced());
    this.queue = new PartitionQueue(receiver.inbox, { handedOut: this.taken.add });
    this.endFinder = new EndFinder({
      topic,
      log: this.#log,
      use: (signal, step) => this.#use(signal, step),
      ownSends: () => context.ownTransactions.whereSent(topic.parent),
    });
    if (topic.persistent) this.#silence = new SilenceWatch(receiver.pauseClock, () => this.link.replace());
    this.link = new Link(
      context,
      topic,
      {
        kind: "consumer",
        tolerates: listener.tolerates,
        attach: (channel, signal) => this.#attach(channel, signal),
        attached: ({ connection }) => {
          if (connection.faults.strandsNewSubscriptions) this.#silence?.attached();
          this.#cursor?.start();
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
      this.#resubscribe();
      this.queue.withdraw();
      this.#start = start;
      this.taken.startAt(start);
      return Promise.resolve();
    });
    await this.link.ready(signal);
  }

  async lastMessageId(signal: AbortSignal | undefined): Promise<MessageId> {
    if (!this.topic.persistent) return askLastId(this, signal);
    return this.endFinder.lastId(signal);
  }

  /** Whether nothing more will come, although reading is short of the last id. */
  async isDrained(signal: AbortSignal): Promise<boolean> {
    if (!this.link.channel?.connection.faults.misreportsLastId) return false;
    return this.#use(signal, async ({ consumerId, cursor, probe }) => {
      cursor.ack(true);
      if (!(await hasSentAll(consumerId, probe))) return false;
      // A cursor that the broker has moved has no backlog either.
      await cursor.positions(probe.signal);
      return !cursor.isStopped;
    });
  }

  /**
   * Whether the broker has permits that it does not use, so that a dispatch rate limit may explain its silence. A stuck
   * dispatcher would explain it too, and a new subscription cures that. So the reader subscribes again, at most once
   * for each position.
   */
  async mayBeThrottled(signal: AbortSignal): Promise<boolean> {
    const { availablePermits = 0 } = await this.#use(signal, ({ consumerId, probe }) =>
      probe.connection.request(
        { type: "consumerStats", consumerId },
        `give the stats of ${this.topic.fullName}`,
        probe.signal,
      ),
    );
    const { lastEntry } = this.position;
    if (!this.#renewedAt || compareEntries(this.#renewedAt, lastEntry) !== 0) {
      this.#renewedAt = lastEntry;
      // If the broker has used permits that we still count as unused, they went to entries that never arrived.
      if (this.attachment?.awaitsEntries) {
        this.#resubscribe();
        return true;
      }
    }
    return availablePermits > 0;
  }

  /** Gives no more messages from now on, and closes once the calls that are under way have ended. */
  retire(): Promise<void> {
    this.#isRetired = true;
    return this.link.retire().then(() => this.close());
  }

  close(): Promise<void> {
    return this.link.close();
  }

  #probe({ connection }: Channel, signal: AbortSignal): Probe {
    return { context: this.#context, connection, topic: this.topic, settings: this.#settings, signal };
  }

  #use<T>(signal: AbortSignal | undefined, step: (subscription: ReadingSubscription) => Promise<T>): Promise<T> {
    return this.link.use(signal, (channel, limited) =>
      step({ consumerId: channel.id, cursor: this.#cursor as CursorWatch, probe: this.#probe(channel, limited) }),
    );
  }

  #resubscribe(): void {
    this.#leftOnPurpose = this.link.channel !== undefined;
    this.link.replace();
  }

  /** Decodes the entries that have arrived before leaving, because retention may remove them from the broker. */
  #leaveIfMoved(): void {
    if (this.#isMoved && this.attachment?.isIdle) this.#resubscribe();
  }

  async #attach(channel: Channel, signal: AbortSignal): Promise<void> {
    const { connection, id } = channel;
    const { topic } = this;
    const settings = this.#settings;
    const probe = this.#probe(channel, signal);
    // An attempt that failed was never detached.
    this.#cursor?.stop();
    if (topic.persistent) await this.#checkLog(channel.cluster, probe);
    if (this.#start) await this.#moveTo(this.#start, probe);
    if (topic.persistent) this.#cursor = this.#watchCursor(channel);
    const request = {
      ...readerSubscription(topic, id, this.position.from, settings, readerSubscriptionName(settings)),
      properties: settings.properties,
    };
    this.attachment = new Attachment(
      { channel, topic, context: this.#receiver, queue: this.queue, isAlone: true, granted: () => this.#granted() },
      {
        decoded: (result, raw) => this.#decoded(result, raw),
        abandoned: (_id, report) => report && reportDiscarded(this.#receiver.emit, report, false),
        interrupted: (cause) => this.link.restart(cause),
        idle: () => this.#leaveIfMoved(),
      },
    );
    await declaringSchema(probe, { info: settings.schema?.info }, (schema) =>
      connection.request({ ...request, schema }, `read ${topic.fullName}`, signal),
    );
  }

  async #checkLog(cluster: Lookup, probe: Probe): Promise<void> {
    const isKnown = this.#leftOnPurpose;
    this.#leftOnPurpose = false;
    const isFirst = this.#cluster === undefined;
    const isOtherCluster = !isFirst && this.#cluster !== cluster;
    const { lastRead } = this.#log;
    const finding = isOtherCluster ? "cluster" : isKnown || isFirst ? "same" : await this.#log.check(probe);
    probe.signal.throwIfAborted();
    this.#cluster = cluster;
    if (finding === "same") return;
    const topic = shownName(this.topic);
    if (finding === "gone") {
      const cause = lastEntryGoneError(topic);
      this.#listener.unverified(cause);
      if (!lastRead || !this.#wasBehind || this.#start || this.#settings.readCompacted) return;
      // Forget the old watch, or the next watch would report the same loss again.
      this.#cursor = undefined;
      return this.#receiver.emit("trimmed", { topic, cause });
    }
    // Ids mean nothing on another cluster. The time of the last message is the nearest thing.
    if (finding === "cluster")
      this.#start ??=
        this.#lastPublishTime === undefined ? this.#settings.start : { kind: "time", time: this.#lastPublishTime };
    // If the entry has vanished, all that the log has lies after it, and reading goes on from there.
    else if (finding === "replaced") this.#start ??= { kind: "earliest" };
    this.#log.replaced();
    this.#cursor = undefined;
    this.#receiver.emit("logReplaced", { topic, cause: logReplacedError(topic, finding) });
  }

  async #moveTo(start: Start, probe: Probe): Promise<void> {
    const topic = shownName(this.topic);
    if (await isCheckpointTrimmed(start, probe))
      this.#receiver.emit("trimmed", { topic, cause: lastEntryGoneError(topic) });
    const { id, inclusive } = await resolveStart(start, probe);
    const isEarliest = compareEntries(id, earliestMessageId) === 0;
    this.position.moveTo(id, inclusive);
    this.taken.startAt({ kind: "id", id: createMessageId(id), inclusive });
    this.#lookBack = new LookBack(isEarliest || this.#settings.readCompacted ? undefined : startOf(id));
    // An id from the user may lie beyond the end, and a seek by time may give the start of a ledger that has no entry yet.
    this.#log.restart(start.kind === "latest" || (start.kind === "time" && id.entryId >= 0n) ? id : undefined);
    this.#start = undefined;
    this.#cursor = undefined;
  }

  #watchCursor({ connection, id: consumerId }: Channel): CursorWatch {
    const { emit, pauseClock } = this.#receiver;
    const topic = shownName(this.topic);
    return new CursorWatch(
      pauseClock,
      {
        after: this.position.beforeWanted,
        lastIdCountsMarkers: connection.faults.misreportsLastId,
        hasPermits: () => this.attachment?.awaitsEntries ?? false,
        positions: async (signal) => {
          const { lastRead } = this.#log;
          const given = await connection.request(
            { type: "lastPosition", consumerId },
            `give the last id of ${topic}`,
            signal,
          );
          const answer = hasFrozenLastId({ connection, topic: this.topic }) ? notBefore(lastRead, given) : given;
          this.#log.observe(answer, lastRead);
          if (answer.position.entryId >= 0) this.#lastId = answer.position;
          return answer;
        },
        ack: ({ ledgerId, entryId }) =>
          connection.send({ type: "ack", consumerId, kind: "Cumulative", positions: [{ ledgerId, entryId }] }),
      },
      {
        pass: (delivery, entry) => this.#accept(delivery, entry),
        moved: () => {
          this.#isMoved = true;
          this.#leaveIfMoved();
        },
        trimmed: () => this.#settings.readCompacted || emit("trimmed", { topic, cause: overtakenError(topic) }),
        unchecked: (cause) =>
          emit(
            "error",
            causedError("BROKER_ERROR", `Cannot check whether the broker has skipped messages of ${topic}`, cause),
          ),
      },
      this.#cursor,
    );
  }

  #granted(): void {
    this.#silence?.granted();
    this.#cursor?.granted();
  }

  #detached(): void {
    const isShort = this.#lastId !== undefined && comparePositions(this.#lastId, this.position.lastEntry) > 0;
    this.#wasBehind = isShort || !this.attachment?.awaitsEntries;
    this.#isMoved = false;
    this.#log.disconnected();
    if (this.topic.persistent) this.position.resume(this.attachment?.unfinished);
    this.attachment?.close();
    this.attachment = undefined;
    this.#cursor?.stop();
    this.#silence?.stop();
  }

  #receive(command: Command, entry: Buffer): void {
    this.#silence?.stop();
    if (command.type !== "message" && command.type !== "endOfTopic") return;
    if (this.#cursor) this.#cursor.receive(command, entry);
    else this.#accept(command, entry);
  }

  #accept(command: Command<"message"> | Command<"endOfTopic">, entry: Buffer): void {
    if (command.type === "message") this.attachment?.receive(command, entry);
    else this.#receiver.emit("endOfTopic", { topic: shownName(this.topic) });
  }

  #decoded(result: Decoded, raw: RawEntry): void {
    if (this.#isRetired) return;
    const { id } = result;
    const firstWanted = this.topic.persistent ? this.position.firstWanted(id) : 0;
    if (firstWanted < Number.POSITIVE_INFINITY) {
      const refetchFrom = this.#lookBack.refetchPoint(result);
      if (refetchFrom) {
        this.#resubscribe();
        return this.position.stepBack(refetchFrom);
      }
      if (result.kind === "messages") {
        this.#lastPublishTime = Number(result.metadata.publishTime);
        this.queue.add(membersFrom(firstWanted, result.messages), raw.messageBytes);
      } else if (result.kind === "unreadable") this.#report(result, raw);
    }
    if (this.topic.persistent) {
      this.position.advance(id);
      if (result.kind === "messages") this.#log.read(raw.id, result.metadata);
      if (result.kind === "messages") this.endFinder.read(raw.id, result.metadata);
      this.#cursor?.decoded(raw.id);
    }
    this.#listener.advanced();
  }

  #report(report: Unreadable, raw: RawEntry): void {
    if (!this.#settings.deliverUnreadable) return reportDiscarded(this.#receiver.emit, report, false);
    this.queue.add([placeholderFor(report)], raw.messageBytes);
  }
}
