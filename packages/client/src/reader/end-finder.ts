import type { FindEndsOptions, PartitionEnd, TopicName } from "@pulsekit/contracts";
import { createMessageId, type MessageId, type MessageIdAdv } from "@pulsekit/messageid";
import type { MessageMetadata, Position } from "@pulsekit/proto";
import { hasCode } from "../errors.ts";
import { comparePositions, idAt } from "../ids.ts";
import { lastIdIn } from "../receiving/partition.ts";
import type { Probe } from "../receiving/probe-subscription.ts";
import { findEntryBefore } from "../receiving/resolve-start.ts";
import type { OwnSends } from "../transaction/own-transactions.ts";
import { hasFrozenLastId, isInCompactedView } from "../workarounds/frozen-last-id.ts";
import { lastIdOfPlainLog } from "../workarounds/old-broker-end.ts";
import type { CursorWatch } from "./cursor-watch.ts";
import type { LogIdentity } from "./log-identity.ts";
import { TrailingMarkers } from "./trailing-markers.ts";
import { findTrueEnd, type LogEnd } from "./true-end.ts";

/** The reader's present subscription. */
export interface ReadingSubscription {
  readonly consumerId: number;
  readonly cursor: CursorWatch;
  readonly probe: Probe;
}

/** What the finder needs of its reader. */
export interface EndFinderParts {
  readonly topic: TopicName;
  readonly log: LogIdentity;
  /** Runs one step on the present subscription, and repeats it after a reconnect. */
  readonly use: <T>(
    signal: AbortSignal | undefined,
    step: (subscription: ReadingSubscription) => Promise<T>,
  ) => Promise<T>;
  readonly ownSends: () => OwnSends;
}

/** Finds where one partition ends. It opens an extra subscription only if the reader's subscription cannot tell. */
export class EndFinder {
  readonly #parts: EndFinderParts;
  readonly #markers = new TrailingMarkers();
  #earlier: { readonly end: LogEnd; readonly generation: number } | undefined;
  /** A last entry that the compacted view was found to lack. */
  #compactedAway: Position | undefined;

  constructor(parts: EndFinderParts) {
    this.#parts = parts;
  }

  /** Called for each entry whose messages the reader has decoded. */
  read(entry: Position, { txnHigh, txnLow }: MessageMetadata): void {
    const transaction = txnLow === undefined ? undefined : `${txnHigh}:${txnLow}`;
    this.#markers.read(entry, transaction, this.#parts.log.generation);
  }

  async find({ signal, waitForTransactions = false }: FindEndsOptions): Promise<PartitionEnd> {
    const { use, log, topic, ownSends } = this.#parts;
    for (;;) {
      const { lastId, quietEnd, generation } = await use(signal, (subscription) => this.#askOwn(subscription));
      const isSameLog = (): boolean => log.generation === generation;
      const earlier = this.#earlier?.generation === generation ? this.#earlier.end : undefined;
      let end = quietEnd;
      try {
        end ??= await findTrueEnd({
          onBroker: (step) => use(signal, ({ probe }) => step(probe)),
          ownSends,
          isSameLog,
          wait: waitForTransactions,
          earlier,
          markersEnd: this.#markers.end(generation),
          lastRead: log.lastRead,
        });
        if (!quietEnd && isSameLog()) this.#earlier = { end, generation };
      } catch (error) {
        // A limit on the topic's consumers or subscriptions may leave no room beside the reader.
        if (!hasCode(error, "CONSUMER_BUSY", "NOT_ALLOWED")) throw error;
        end = endWithoutProbe(later(log.lastRead ?? lastId, lastId), earlier);
      }
      if (!isSameLog()) continue;
      return {
        stored: createMessageId(idAt(end.stored, topic)),
        // The compacted view can outlast the plain log.
        readable: createMessageId(idAt(later(end.readable, lastId), topic)),
        openTransaction: end.openTransaction,
      };
    }
  }

  /** The last id of the view that is being read, corrected for the broker's faults. */
  async lastId(signal: AbortSignal | undefined): Promise<MessageId> {
    const { reported, isFrozen } = await this.#parts.use(signal, async ({ cursor, probe }) => {
      const last = lastIdIn(await cursor.positions(probe.signal), probe.topic);
      const isRight = probe.settings.readCompacted || !probe.connection.faults.misreportsLastId;
      return { reported: isRight ? last : await lastIdOfPlainLog(last, probe), isFrozen: hasFrozenLastId(probe) };
    });
    if (!isFrozen) return reported;
    const { readable } = await this.find({ signal });
    if (readable.entryId < 0n || comparePositions(readable, reported) <= 0) return reported;
    const isKnownAbsent = this.#compactedAway && comparePositions(this.#compactedAway, readable) === 0;
    const isInView =
      !isKnownAbsent &&
      (await this.#parts.use(
        signal,
        async ({ probe }) => !probe.settings.readCompacted || isInCompactedView(probe, readable),
      ));
    if (!isInView) this.#compactedAway = readable;
    return isInView ? readable : reported;
  }

  /** The stored entry before `id`, which for a ledger's first entry is where the ledger before it ends. */
  before(id: MessageIdAdv, signal: AbortSignal): Promise<MessageIdAdv | undefined> {
    return this.#parts.use(signal, ({ probe }) => findEntryBefore(id, probe));
  }

  /** A subscription that has no backlog, and whose cursor has left nothing out, has been sent all that is stored. */
  async #askOwn({
    consumerId,
    cursor,
    probe,
  }: ReadingSubscription): Promise<{ lastId: Position; quietEnd: LogEnd | undefined; generation: number }> {
    const { connection, topic, signal } = probe;
    const { log } = this.#parts;
    const { generation } = log;
    cursor.ack();
    const [stats, { position: lastId, ackedUpTo }] = await Promise.all([
      connection
        .request({ type: "consumerStats", consumerId }, `find the end of ${topic.fullName}`, signal)
        .catch(() => undefined),
      cursor.positions(signal),
    ]);
    const isQuiet = stats?.backlog === 0 && ackedUpTo !== undefined && cursor.isLive && cursor.explains(ackedUpTo);
    const readable = log.lastRead ?? lastId;
    const isTelling = log.lastRead !== undefined || !hasFrozenLastId(probe);
    return {
      lastId,
      generation,
      quietEnd: isQuiet && isTelling ? { stored: ackedUpTo, readable, openTransaction: false } : undefined,
    };
  }
}

/**
 * The last id cannot reveal an open transaction. A transaction that an earlier search found counts as open until the
 * last id has passed it.
 */
function endWithoutProbe(readable: Position, earlier: LogEnd | undefined): LogEnd {
  return earlier?.openTransaction && comparePositions(readable, earlier.stored) < 0
    ? { ...earlier, readable }
    : { stored: readable, readable, openTransaction: false };
}

function later(a: Position, b: Position): Position {
  return b.entryId >= 0 && (a.entryId < 0 || comparePositions(b, a) > 0) ? b : a;
}
