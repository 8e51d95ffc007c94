import { isDeepStrictEqual } from "node:util";
import { inWaves, Scanner, type TopicPartition } from "@pulsekit/scan";
import type { FoundTopic } from "../load/find-topic.ts";
import { openPayloads } from "../load/open-payloads.ts";
import type { Payloads } from "../load/payloads.ts";
import type { QueryContext, ScanPlan } from "../load/topic-scan.ts";
import { CachedRows } from "./cached-rows.ts";
import { CompactedFollower } from "./compacted-follower.ts";
import { type CatchUp, discontinuity, type Follower, NotCacheable } from "./follower.ts";
import { LatestRows } from "./latest-rows.ts";
import { PlainFollower } from "./plain-follower.ts";
import type { SharedTables } from "./shared-table.ts";
import { WriterSchemas } from "./writer-schemas.ts";

const PARALLEL_PARTITIONS = 8;

export interface CachedTopicParts {
  readonly tables: SharedTables;
  /** How many bytes of messages a compacted load may hold before it stages them. */
  readonly maxHeldBytes: number;
  /** Throws if the cached topic has grown too large. */
  readonly checkSize: () => void;
}

/** The outcome of a catch-up. */
export interface CaughtUp {
  readonly messages: number;
  /** The partitions on which an open transaction holds messages back. */
  readonly heldBack: readonly string[];
}

/** The plain or the compacted view of one topic, as of the last query that asked for it. */
export class CachedTopic {
  readonly rows: CachedRows;
  readonly payloads: Payloads;
  /** False until it is loaded, and while a catch-up has applied only a part of what is new. */
  isWhole = false;
  readonly #writers: WriterSchemas;
  readonly #follower: Follower;
  #found: FoundTopic;

  constructor({ catalog }: QueryContext, { topic, found, compacted }: ScanPlan, parts: CachedTopicParts) {
    const { tables, maxHeldBytes, checkSize } = parts;
    this.#found = found;
    this.#writers = new WriterSchemas(catalog);
    this.payloads = openPayloads(topic, found, this.#writers);
    const onRenumbered = (numbers: Int32Array): void => this.#follower.renumber(numbers);
    this.rows = new CachedRows({ tables, payloads: this.payloads, checkSize, onRenumbered });
    this.#follower = compacted
      ? new CompactedFollower(new LatestRows(this.rows, maxHeldBytes), checkSize)
      : new PlainFollower(this.rows);
  }

  /** About how much memory it holds outside DuckDB. */
  get indexBytes(): number {
    return this.#follower.bytes + this.rows.states.bytes;
  }

  /** Whether the topic has the same schemas, and has at most gained partitions or segments. */
  suits({ schema, earlierSchemas, partitions }: FoundTopic): boolean {
    const known = this.#found;
    const hasSameSchemas = isDeepStrictEqual([known.schema, known.earlierSchemas], [schema, earlierSchemas]);
    const isSame = ({ name, createdAt }: TopicPartition, i: number): boolean =>
      name === partitions[i]?.name && createdAt === partitions[i].createdAt;
    return hasSameSchemas && known.partitions.every(isSame);
  }

  /** Applies what has changed. */
  async catchUp(context: QueryContext, plan: ScanPlan, onProgress: (messages: number) => void): Promise<CaughtUp> {
    const { catalog, session, decryption } = context;
    const { partitions } = plan.found;
    if (!(await this.#writers.areUnchanged(session.signal))) throw discontinuity(plan.topic);
    this.#found = plan.found;
    const scanner = new Scanner(catalog, { signal: session.signal, decryption, deletedIsEmpty: true });
    const heldBack: string[] = [];
    let read = 0;
    const catchUp: CatchUp = {
      scanner,
      partitions,
      eachPartition: (work) => eachPartition(scanner, partitions, work),
      onRead: (messages) => {
        this.isWhole = false;
        read += messages;
        onProgress(read);
      },
      onHeldBack: (partition) => heldBack.push(partition),
    };
    const { table } = this.rows;
    try {
      await this.rows.change(session, () => this.#follower.catchUp(catchUp));
      this.isWhole = false;
      await this.rows.removeDropped(session);
    } finally {
      if (this.rows.table !== table) this.isWhole = false;
      await scanner.close();
    }
    if (!this.payloads.answersSubsets && this.rows.states.hasLostRows)
      throw new NotCacheable(`The messages of ${plan.topic} have too many different sets of fields`);
    this.isWhole = true;
    return { messages: read, heldBack: heldBack.sort() };
  }
}

/** Runs `work` for each partition. The first failure stops the other partitions, and is thrown once they end. */
async function eachPartition(
  scanner: Scanner,
  partitions: readonly TopicPartition[],
  work: (topic: string, rank: number) => Promise<void>,
): Promise<void> {
  const failures: unknown[] = [];
  const run = async (queue: Iterable<{ name: string; rank: number }>): Promise<void> => {
    try {
      for (const { name, rank } of queue) await work(name, rank);
    } catch (error) {
      failures.push(error);
      await scanner.close();
    }
  };
  for (const wave of inWaves(partitions.map((partition, rank) => ({ ...partition, rank })))) {
    const queue = wave.values();
    await Promise.all(Array.from({ length: PARALLEL_PARTITIONS }, () => run(queue)));
    if (failures.length > 0) throw failures[0];
  }
}
