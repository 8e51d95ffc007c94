import { isPulsekitError, PulsekitError, parseTopicName, type TableSource } from "@pulsekit/contracts";
import type { MessageId } from "@pulsekit/messageid";
import {
  findLogStart,
  hasLostStart,
  isRetained,
  listPartitions,
  missingPartitionsWarning,
  Scanner,
  type ScanOptions,
  type ScanPosition,
  type TopicPartition,
} from "@pulsekit/scan";
import { onAbort, shownName } from "@pulsekit/support";
import { all } from "./all.ts";
import { Follower } from "./follower.ts";
import { isPartitioned, loadWave } from "./load.ts";
import type { ViewSettings } from "./options.ts";
import { withOwnScanner } from "./own-scanner.ts";
import { type Report } from "./reporter.ts";
import type { Checkpoint, Doubt, Rows } from "./rows.ts";
import { type Outcome, SegmentWalk } from "./segment-walk.ts";
import { deletesLost, doubtOrThrow, madeAnew, notRetained, topicGone } from "./stored/doubts.ts";
import { Table } from "./table.ts";
import { type End, type GapRules, TableReader } from "./table-reader.ts";
import type { TableViewStats } from "./types.ts";

/** What the partitions get from their view. */
export interface PartitionsParts<T>
  extends Pick<ViewSettings<T>, "topic" | "schema" | "decryption" | "map" | "indexes" | "createTopic"> {
  readonly source: TableSource;
  readonly rows: Rows<T>;
  readonly report: Report;
  /** Aborts when the view closes. */
  readonly signal: AbortSignal;
  /** Called when a partition can no longer be read. The next catch-up reopens it where it stopped. */
  readonly onFailure: (partition: string, error: unknown) => void;
  /** Asks for a call of `catchUp`. */
  readonly onStale: () => void;
  /** Called once, when the log is replaced. Nothing more is applied, and every later call fails with this error. */
  readonly onReplaced: (error: PulsekitError) => void;
}

/** What a catch-up has left to do. */
export interface CatchUp {
  /** The partitions on which the catch-up stopped at an open transaction. */
  readonly heldBack: readonly string[];
  /** Whether the catch-up left new partitions for later. */
  readonly hasDeferred: boolean;
  /** The sealed segments among `heldBack`. Their children are left for a catch-up after the transaction ends. */
  readonly blocking?: readonly string[];
}

/** Builds a table from one log of a topic, and keeps a follower on each partition that exists. */
export class Partitions<T> {
  readonly table: Table<T>;
  readonly #parts: PartitionsParts<T>;
  readonly #stop = new AbortController();
  readonly #scanner: Scanner;
  readonly #forgetSignal: () => void;
  readonly #readers = new Map<string, TableReader>();
  readonly #followers = new Map<string, Follower<T>>();
  readonly #stoppedAt = new Map<string, Pick<ScanOptions, "after" | "allowTrimmed">>();
  /** Set only for a scalable topic. */
  readonly #walk: SegmentWalk | undefined;
  /** The latest publish time among the segments that are no longer read. */
  #retiredTime: number | undefined;
  /** The partitions and ends that `resume` found. Kept until `load` uses them. */
  #resumed: { readonly listed: readonly TopicPartition[]; readonly ends: ReadonlyMap<string, End> } | undefined;
  /** Set while `resume` runs. It collects the problems that would otherwise be reported to the user. */
  #onDoubt: ((doubt: Doubt) => void) | undefined;
  #hasWarned = false;
  /** Whether the topic was migrated to a scalable one. The readers stay attached, but new messages go elsewhere. */
  #isMigrated = false;

  constructor(parts: PartitionsParts<T>) {
    const { source, decryption, rows } = parts;
    this.#parts = parts;
    this.#forgetSignal = onAbort(parts.signal, (reason) => this.#stop.abort(reason));
    this.#scanner = new Scanner(source, { signal: this.#stop.signal, decryption });
    this.table = new Table({ ...parts, registry: source, signal: this.#scanner.signal });
    if (parseTopicName(parts.topic).scalable) {
      this.#walk = new SegmentWalk({
        ...parts,
        scanner: this.#scanner,
        progress: rows.progress,
        retire: (name) => this.#retire(name),
        onLoss: (explanation) => this.#mayHaveMissed(parts.topic, explanation),
      });
    }
    onAbort(this.#scanner.signal, (reason) => {
      if (!isPulsekitError(reason, "LOG_REPLACED")) return;
      const doubt: Doubt = { reason: "log-replaced", explanation: reason.message };
      if (this.#onDoubt) return this.#onDoubt(doubt);
      rows.progress?.doubt(doubt);
      parts.onReplaced(reason);
    });
  }

  get isReplaced(): boolean {
    return isPulsekitError(this.#scanner.signal.reason, "LOG_REPLACED");
  }

  /** Whether compaction may have hidden some of the existing messages from the load. */
  get skipped(): boolean {
    return [...this.#readers.values()].some((reader) => reader.skipped);
  }

  get stats(): Omit<TableViewStats, "keys"> {
    const followers = [...this.#followers.values()];
    const due = [...this.#stoppedAt.keys(), ...(this.#walk?.due ?? [])];
    const isLive = !this.#scanner.signal.aborted && !this.#isMigrated;
    const lasts = [
      ...[...this.#readers.values()].map((reader) => reader.lastMessage),
      ...[...this.#stoppedAt.values()].map(({ after }) => after),
    ];
    const times = [this.#retiredTime, ...lasts.map((last) => last?.publishTime)].filter((time) => time !== undefined);
    return {
      connected: isLive && due.every((name) => this.#followers.has(name)) && followers.every((one) => one.isConnected),
      lagMs: Math.max(0, ...followers.map((follower) => follower.lagMs)),
      lastPublishTime: times.length > 0 ? Math.max(...times) : undefined,
    };
  }

  followerOf(partition: string): Follower<T> | undefined {
    return this.#scanner.signal.aborted ? undefined : this.#followers.get(partition);
  }

  /** The name of a scalable topic's segment, if the view knows of it. */
  segmentName(id: number): string | undefined {
    return this.#walk?.nameOf(id);
  }

  /** Whether an id lies in a segment that needs no follower any more. */
  hasPassed(id: MessageId): boolean {
    return !this.#scanner.signal.aborted && (this.#walk?.hasPassed(id) ?? false);
  }

  /**
   * Opens the partitions at their checkpoints, and checks that the log continues from there with nothing lost. If it
   * does not, returns the reason, and this object must not be used again. `listed` are the topic's current partitions.
   */
  async resume(listed: readonly TopicPartition[]): Promise<Doubt | undefined> {
    const checkpoints = [...(this.table.rows.progress?.checkpoints ?? [])];
    const layoutDoubt = this.#walk?.resume(listed);
    if (layoutDoubt) return layoutDoubt;
    const names = new Set((this.#walk?.unfinished ?? listed).map(({ name }) => name));
    const stored = checkpoints.filter(([name]) => names.has(name));
    if (!this.#walk && stored.length < checkpoints.length) return madeAnew(this.#parts.topic);
    for (const [name, { after }] of checkpoints) if (!names.has(name)) this.#noteRetired(after);
    const ends = new Map<string, End>();
    const isSameLog = async (name: string): Promise<Doubt | undefined> => {
      const reader = await this.#open(name, false);
      if (!reader) return topicGone(name);
      ends.set(name, await reader.findEnd());
      return undefined;
    };
    const isWhole = async (name: string, { after, floor }: Checkpoint): Promise<Doubt | undefined> =>
      (await this.#withOwnScanner((scanner) => isRetained(scanner, name, after.id, floor)))
        ? undefined
        : notRetained(name);
    const told: Doubt[] = [];
    this.#onDoubt = (doubt) => told.push(doubt);
    try {
      const found = await all(
        [isSameLog, isWhole].flatMap((check) =>
          stored.map(([name, checkpoint]) =>
            check(name, checkpoint).catch((error: unknown) => doubtOrThrow(name, error)),
          ),
        ),
      );
      this.#resumed = { listed, ends };
      return told[0] ?? found.find((doubt) => doubt !== undefined);
    } finally {
      this.#onDoubt = undefined;
    }
  }

  /**
   * Applies the existing messages. Resolves with the partitions on which an open transaction holds messages back.
   * `isNew` says that the view has just created the topic.
   */
  async load(isNew = false): Promise<string[]> {
    const { source, topic, createTopic } = this.#parts;
    const { signal } = this.#scanner;
    const resumed = this.#resumed;
    this.#resumed = undefined;
    // The broker creates a new partitioned topic without its partitions, so their absence is then no sign of loss.
    const mayBeNew = isNew || (createTopic && !resumed && !this.#walk && !(await isPartitioned(source, topic, signal)));
    const listed = resumed?.listed ?? (await listPartitions(source, topic, { createTopic, signal }));
    const loadOpen = (wave: readonly TopicPartition[]): Promise<Map<string, Outcome>> =>
      loadWave(wave, this.#readers, this.table, resumed?.ends);
    if (this.#walk) {
      const heldBack = await this.#walk.load(listed, async (wave) => {
        await this.#openSegments(wave);
        return loadOpen(wave);
      });
      return heldBack ?? this.#failAsReplaced();
    }
    let missing = 0;
    await all(
      listed.map(async ({ name }) => {
        // First open the partition without creating it, to find out whether it had been deleted.
        if (this.#readers.has(name) || (await this.#open(name, createTopic && name === topic))) return;
        missing++;
        if (createTopic) await this.#open(name, true);
      }),
    );
    if (missing === listed.length && !mayBeNew) this.#parts.report(missingPartitionsWarning(topic), { topic });
    const outcomes = await loadOpen(listed);
    return [...outcomes].flatMap(([name, outcome]) => (outcome === "held-back" ? [name] : [])).sort();
  }

  follow(): void {
    for (const [name, reader] of this.#readers) {
      if (this.#followers.has(name)) continue;
      const follower = new Follower(reader, this.table);
      this.#followers.set(name, follower);
      follower.stopped.catch((error: unknown) => this.#drop(name, reader, error));
    }
    this.#walk?.watch((error) => this.#parts.onFailure(this.#parts.topic, error));
  }

  /**
   * Finds new partitions, and applies every message that can be read now. With `mayDefer`, new partitions are left for
   * later if an open transaction holds back a known partition. Calls must not overlap.
   */
  async catchUp(mayDefer: boolean): Promise<CatchUp> {
    if (this.#walk) return this.#catchUpOnSegments(this.#walk);
    const { source, topic } = this.#parts;
    const { signal } = this.#scanner;
    const names = await source.getPartitions(topic, { createTopic: false, signal }).catch((error: unknown) => {
      this.#isMigrated ||= isPulsekitError(error, "TOPIC_TERMINATED");
      throw error;
    });
    this.#isMigrated = false;
    // A topic's partition count never falls, and a topic never changes between non-partitioned and partitioned.
    const listed = new Set(names);
    if ([...this.#readers.keys(), ...this.#stoppedAt.keys()].some((name) => !listed.has(name))) this.#failAsReplaced();
    signal.throwIfAborted();
    const heldBack: string[] = [];
    const catchUpOn = (some: readonly string[]): Promise<unknown> =>
      all(
        some.map(async (name) => {
          if (await this.#followers.get(name)?.catchUp()) heldBack.push(name);
        }),
      );
    // Read the known partitions first, because a key that has moved to a new partition has its older messages there.
    await catchUpOn(names);
    const missing = names.filter((name) => !this.#readers.has(name));
    if (mayDefer && heldBack.length > 0 && missing.length > 0) return { heldBack, hasDeferred: true };
    try {
      await all(missing.map((name) => this.#open(name, false)));
    } finally {
      this.follow();
    }
    await catchUpOn(missing);
    signal.throwIfAborted();
    return { heldBack, hasDeferred: false };
  }

  /**
   * Waits for the transactions on these partitions, and applies what they held back. Resolves with the partitions on
   * which the client declined to wait, or `undefined` if any partition is no longer followed. Calls may overlap others.
   */
  async awaitTransactions(names: readonly string[], signal: AbortSignal): Promise<string[] | undefined> {
    const followers = names.flatMap((name) => this.#followers.get(name) ?? []);
    if (followers.length < names.length) return undefined;
    try {
      const open = await Promise.all(followers.map((one) => one.catchUp({ waitForTransactions: true, signal })));
      return names.filter((_, i) => open[i]).sort();
    } catch (error) {
      // A catch-up saw the transaction end first, and has closed the sealed segment's reader.
      if (isPulsekitError(error, "CLOSED") && this.#walk && !this.#scanner.signal.aborted) return undefined;
      throw error;
    }
  }

  close(): Promise<void> {
    this.#forgetSignal();
    return this.#scanner.close();
  }

  async #catchUpOnSegments(walk: SegmentWalk): Promise<CatchUp> {
    const heldBack = await walk.catchUp(async (wave) => {
      const missing = await this.#openSegments(wave).finally(() => this.follow());
      const outcomes = new Map<string, Outcome>(missing.map((name) => [name, "missing"]));
      await all(
        wave.map(async ({ name }) => {
          const [reader, follower] = [this.#readers.get(name), this.#followers.get(name)];
          if (reader && follower) outcomes.set(name, (await follower.catchUp()) ? "held-back" : { end: reader.end });
        }),
      );
      return outcomes;
    });
    this.#scanner.signal.throwIfAborted();
    if (!heldBack) return this.#failAsReplaced();
    const blocking = walk.unfinished.filter(({ name, sealed }) => sealed && heldBack.includes(name));
    return { heldBack, hasDeferred: false, blocking: blocking.map(({ name }) => name) };
  }

  /** Opens the segments that have no reader yet. Returns the names of the segments that do not exist. */
  async #openSegments(wave: readonly TopicPartition[]): Promise<string[]> {
    const { rows } = this.table;
    const open = async (segment: TopicPartition): Promise<string[]> => {
      const { name } = segment;
      // A segment's compacted view has no tombstones, but they are needed to delete rows that came from its ancestors.
      const needsDeletes = rows.size > 0 && this.#walk?.mayHaveAncestors(segment);
      const hasPosition = this.#stoppedAt.get(name)?.after ?? rows.progress?.checkpoints.has(name);
      if (needsDeletes && !hasPosition && (await this.#withOwnScanner((scanner) => hasLostStart(scanner, name), true)))
        this.#mayHaveMissed(name, deletesLost(name).explanation);
      const reader = await this.#open(name, false);
      if (needsDeletes) reader?.enterTail();
      return reader ? [] : [name];
    };
    return (await all(wave.filter(({ name }) => !this.#readers.has(name)).map(open))).flat();
  }

  async #retire(name: string): Promise<void> {
    const [reader, follower] = [this.#readers.get(name), this.#followers.get(name)];
    this.#noteRetired(reader?.lastMessage ?? this.#stoppedAt.get(name)?.after);
    for (const byName of [this.#readers, this.#followers, this.#stoppedAt]) byName.delete(name);
    await follower?.retire();
    await reader?.close();
  }

  #noteRetired(last: ScanPosition | undefined): void {
    if (last) this.#retiredTime = Math.max(last.publishTime, this.#retiredTime ?? 0);
  }

  #failAsReplaced(): never {
    this.#stop.abort(new PulsekitError("LOG_REPLACED", madeAnew(this.#parts.topic).explanation, { retriable: true }));
    throw this.#scanner.signal.reason;
  }

  /** Gives `undefined` for a partition that has been deleted. */
  async #open(topic: string, createTopic: boolean): Promise<TableReader | undefined> {
    try {
      const checkpoint = this.table.rows.progress?.checkpoints.get(topic);
      const start = this.#stoppedAt.get(topic) ?? { after: checkpoint?.after, allowTrimmed: true };
      const onUnverified = (cause: PulsekitError): void => this.#mayHaveMissed(topic, cause.message, cause);
      const rules = await this.#gapRules(topic, createTopic);
      const reader = await TableReader.open(this.#scanner, { ...start, topic, createTopic, onUnverified }, rules);
      this.#readers.set(topic, reader);
      return reader;
    } catch (error) {
      if (!isPulsekitError(error, "TOPIC_NOT_FOUND")) throw error;
      const stopped = this.#stoppedAt.get(topic);
      if (stopped) this.#stoppedAt.set(topic, { after: stopped.after });
      if (!createTopic && topic !== this.#parts.topic) return undefined;
      throw error;
    }
  }

  #withOwnScanner<Result>(look: (scanner: Scanner) => Promise<Result>, deletedIsEmpty = false): Promise<Result> {
    return withOwnScanner(this.#parts.source, { signal: this.#scanner.signal, deletedIsEmpty }, look);
  }

  async #gapRules(topic: string, createTopic: boolean): Promise<GapRules | undefined> {
    const { progress } = this.table.rows;
    if (!progress) return undefined;
    const checkpoint = progress.checkpoints.get(topic);
    const floor = checkpoint
      ? checkpoint.floor
      : (await this.#withOwnScanner((scanner) => findLogStart(scanner, topic, createTopic)))?.floor;
    progress.begin(topic, floor);
    return { floor, onLoss: () => this.#mayHaveMissed(topic, notRetained(topic).explanation) };
  }

  #mayHaveMissed(topic: string, explanation: string, cause?: PulsekitError): void {
    if (this.#onDoubt) return this.#onDoubt({ reason: "trimmed", explanation });
    if (this.#hasWarned) return;
    this.#hasWarned = true;
    const { progress } = this.table.rows;
    progress?.doubt({ reason: "trimmed", explanation });
    const policy = this.#walk ? "unlimited retention" : `a retention ${progress ? "" : "or compaction "}policy`;
    const advice = `${progress ? "Its store will be rebuilt at the next start. " : ""}Give the topic ${policy}`;
    const text = `${explanation}. The table view keeps its rows and reads on, so some may be out of date. ${advice}`;
    this.#parts.report(new PulsekitError("TOPIC_TRIMMED", text, { cause }), {
      topic: shownName(parseTopicName(topic)),
    });
  }

  async #drop(name: string, reader: TableReader, error: unknown): Promise<void> {
    // The follower of a retired segment also stops with an error, which needs no handling.
    if (this.#readers.get(name) !== reader) return;
    this.#readers.delete(name);
    this.#followers.delete(name);
    // If the topic was found missing, its messages were removed by its deletion and not by retention.
    const allowTrimmed = !isPulsekitError(error, "TOPIC_NOT_FOUND");
    // With a store, continue from the checkpoint: the store may have failed on a message that the reader has passed.
    const { progress } = this.table.rows;
    this.#stoppedAt.set(name, {
      after: progress ? progress.checkpoints.get(name)?.after : reader.lastMessage,
      allowTrimmed,
    });
    if (!this.#scanner.signal.aborted) this.#parts.onFailure(shownName(parseTopicName(name)), error);
    await reader.close();
  }
}
