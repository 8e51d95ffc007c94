import { parseTopicName } from "@pulsekit/contracts";
import { compareEntries, formatMessageId, type MessageIdAdv } from "@pulsekit/messageid";
import { withNearName } from "@pulsekit/support";
import { AdminError } from "../error.ts";
import { invalidOption } from "../options.ts";
import { partitionsOf } from "../partitions.ts";
import { topicPath } from "../paths.ts";
import type { Call, Rest } from "../rest.ts";

/** An entry of one partition. */
export type Position = Pick<MessageIdAdv, "ledgerId" | "entryId">;

interface LogStats {
  readonly lastConfirmedEntry: string;
  readonly ledgers: readonly { readonly ledgerId: number; readonly entries: number }[];
  readonly cursors: Readonly<Record<string, CursorStats>>;
}

interface CursorStats {
  readonly markDeletePosition: string;
  /** Such as "[(7:0..7:3],(7:9..8:2]]": each run begins after its first position, and ends with its second. */
  readonly individuallyDeletedMessages?: string;
}

export function parsePosition(text: string): Position {
  const [ledgerId = "-1", entryId = "-1"] = text.split(":");
  return { ledgerId: BigInt(ledgerId), entryId: BigInt(entryId) };
}

/** The ids are sent as strings, which Pulsar accepts, because JSON numbers would round them. */
export function positionBody({ ledgerId, entryId }: Position): { ledgerId: string; entryId: string } {
  return { ledgerId: String(ledgerId), entryId: String(entryId) };
}

/** Which entries one partition held at one moment, and which of them each subscription had acked. */
export class TopicLog {
  readonly topic: string;
  readonly #stats: LogStats;
  readonly #last: Position;

  private constructor(topic: string, stats: LogStats) {
    this.topic = topic;
    this.#stats = stats;
    this.#last = parsePosition(stats.lastConfirmedEntry);
  }

  static async read(rest: Rest, topic: string, { action, signal }: Call): Promise<TopicLog> {
    if (!parseTopicName(topic).persistent) throw invalidOption(`Could not ${action}: the topic stores no messages`);
    return new TopicLog(topic, await rest.get<LogStats>(`${topicPath(topic)}/internalStats`, { action, signal }));
  }

  /**
   * The log of the partition that holds this message. The id is checked here, because Pulsar treats an unknown id as
   * the next one that exists.
   */
  static async holding(rest: Rest, topic: string, id: MessageIdAdv, call: Call): Promise<TopicLog> {
    const log = await TopicLog.read(rest, await partitionOf(rest, topic, id, call), call);
    const first = id.firstChunkMessageId ?? id;
    if (log.#holds(first) && log.#holds(id)) return log;
    const problem = `${log.topic} has no message ${formatMessageId(id)}. It is another topic's, or has been deleted`;
    throw new AdminError("NOT_FOUND", `Could not ${call.action}: ${problem}`);
  }

  /** The first entry after this position, if there is one. */
  after({ ledgerId, entryId }: Position): Position | undefined {
    const candidates = this.#stats.ledgers.map((ledger) => {
      const id = BigInt(ledger.ledgerId);
      return { ledgerId: id, entryId: id === ledgerId ? entryId + 1n : 0n };
    });
    return candidates.find((each) => each.ledgerId >= ledgerId && this.#holds(each));
  }

  /** Throws `NOT_FOUND` for a subscription that the partition lacks. */
  cursor(subscription: string, { action }: Call): Cursor {
    const cursors = new Map(Object.entries(this.#stats.cursors).map(([name, stats]) => [decodeName(name), stats]));
    const stats = cursors.get(subscription);
    if (stats !== undefined) return new Cursor(this, stats);
    const problem = `Could not ${action}: ${this.topic} has no subscription ${JSON.stringify(subscription)}`;
    throw new AdminError("NOT_FOUND", withNearName(problem, subscription, [...cursors.keys()]));
  }

  #holds({ ledgerId, entryId }: Position): boolean {
    const ledger = this.#stats.ledgers.find((each) => BigInt(each.ledgerId) === ledgerId);
    if (ledger === undefined || entryId < 0n) return false;
    // The stats report 0 entries for the ledger that is being written.
    return ledgerId === this.#last.ledgerId ? entryId <= this.#last.entryId : entryId < BigInt(ledger.entries);
  }
}

/** What one subscription has acked of a `TopicLog`. A batch counts as acked once all of its members are. */
export class Cursor {
  readonly #log: TopicLog;
  readonly #ackedThrough: Position;
  readonly #runs: readonly { readonly after: Position; readonly last: Position }[];

  constructor(log: TopicLog, { markDeletePosition, individuallyDeletedMessages = "" }: CursorStats) {
    this.#log = log;
    this.#ackedThrough = parsePosition(markDeletePosition);
    const runs = individuallyDeletedMessages.matchAll(/\((-?\d+:-?\d+)\.\.(-?\d+:-?\d+)]/g);
    this.#runs = Array.from(runs, ([, after = "", last = ""]) => ({
      after: parsePosition(after),
      last: parsePosition(last),
    }));
  }

  isAcked(entry: Position): boolean {
    return this.#endOfRun(entry) !== undefined;
  }

  /** The first unacked entry, or the first one after a position. */
  nextUnacked(after: Position = this.#ackedThrough): Position | undefined {
    for (let next = this.#log.after(after); next !== undefined; ) {
      const end = this.#endOfRun(next);
      if (end === undefined) return next;
      next = this.#log.after(end);
    }
    return undefined;
  }

  #endOfRun({ ledgerId, entryId }: Position): Position | undefined {
    const entry = { ledgerId, entryId };
    if (compareEntries(entry, this.#ackedThrough) <= 0) return this.#ackedThrough;
    return this.#runs.find(({ after, last }) => compareEntries(after, entry) < 0 && compareEntries(entry, last) <= 0)
      ?.last;
  }
}

/** A cursor's name is the subscription's name, form-encoded. The name of a reader's cursor is not encoded. */
function decodeName(name: string): string {
  try {
    return decodeURIComponent(name.replaceAll("+", " "));
  } catch {
    return name;
  }
}

export function requireId(id: MessageIdAdv, action: string): void {
  if (typeof id?.ledgerId !== "bigint" || typeof id.entryId !== "bigint")
    throw invalidOption(`Could not ${action}: that is no message id. parseMessageId makes one from text`);
}

async function partitionOf(rest: Rest, topic: string, id: MessageIdAdv, { action, signal }: Call): Promise<string> {
  requireId(id, action);
  const partitions = await partitionsOf(rest, topic, signal);
  const { partition = -1 } = id;
  const isUnambiguous = partition < 0 && partitions.length === 1;
  const name = partitions.find((each) => isUnambiguous || parseTopicName(each).partition === partition);
  if (name !== undefined) return name;
  const problem =
    partition < 0 ? "names no partition" : `is from partition ${partition}, which is not part of ${topic}`;
  throw invalidOption(`Could not ${action}: the id ${formatMessageId(id)} ${problem}`);
}
