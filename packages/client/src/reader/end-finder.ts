import type { FindEndsOptions, PartitionEnd, TopicName } from "@pulsekit/contracts";
import { createMessageId } from "@pulsekit/messageid";
import type { Position } from "@pulsekit/proto";
import { comparePositions, idAt } from "../ids.ts";
import type { Probe } from "../receiving/probe-subscription.ts";
import type { CursorWatch } from "./cursor-watch.ts";
import type { LogIdentity } from "./log-identity.ts";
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
  readonly hasOwnTransaction: () => boolean;
}

/** Finds where one partition ends. It makes a subscription for that only if the reader's own cannot tell. */
export class EndFinder {
  readonly #parts: EndFinderParts;
  #earlier: { readonly end: LogEnd; readonly generation: number } | undefined;

  constructor(parts: EndFinderParts) {
    this.#parts = parts;
  }

  async find({ signal, waitForTransactions = false }: FindEndsOptions): Promise<PartitionEnd> {
    const { use, log, topic, hasOwnTransaction } = this.#parts;
    for (;;) {
      const { lastId, quietEnd, generation } = await use(signal, (subscription) => this.#askOwn(subscription));
      const isSameLog = (): boolean => log.generation === generation;
      const end =
        quietEnd ??
        (await findTrueEnd({
          onBroker: (step) => use(signal, ({ probe }) => step(probe)),
          hasOwnTransaction,
          isSameLog,
          wait: waitForTransactions,
          earlier: this.#earlier?.generation === generation ? this.#earlier.end : undefined,
        }));
      if (!isSameLog()) continue;
      if (!quietEnd) this.#earlier = { end, generation };
      return {
        stored: createMessageId(idAt(end.stored, topic)),
        // The compacted view can outlast the plain log.
        readable: createMessageId(idAt(later(end.readable, lastId), topic)),
        openTransaction: end.openTransaction,
      };
    }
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
    return {
      lastId,
      generation,
      quietEnd: isQuiet ? { stored: ackedUpTo, readable, openTransaction: false } : undefined,
    };
  }
}

function later(a: Position, b: Position): Position {
  return b.entryId >= 0 && (a.entryId < 0 || comparePositions(b, a) > 0) ? b : a;
}
