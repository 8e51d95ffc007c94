import type { CompactedKey } from "@pulsekit/compacted-reader";
import { type DecryptionKeys, type Message, type TopicCatalog } from "@pulsekit/contracts";
import { deletedSegments, deletedSegmentsWarning, openTransactionWarning, type TopicPartition } from "@pulsekit/scan";
import { andThen } from "@pulsekit/support";
import type { CachedSelection } from "../cache/select-rows.ts";
import type { TopicCache } from "../cache/topic-cache.ts";
import { COMPACTED_FLAG, MESSAGE_ID, PARTITION } from "../column-names.ts";
import { findIdsOutOfOrder } from "../ids/segment-order.ts";
import { isUsed, type UsedColumns } from "../plan/used-columns.ts";
import { quoteName, quoteText } from "../quote.ts";
import { SAMPLE_BYTES, SAMPLE_ROWS } from "../read/message-sieve.ts";
import { infersFromSample, type Narrowing } from "../read/narrowing.ts";
import { readLatestKeys, readLatestMessages } from "../read/read-compacted.ts";
import { adviseOnClockSkew, readRetained } from "../read/read-retained.ts";
import type { TopicRead } from "../read/topic-read.ts";
import type { Session } from "../session.ts";
import type { QueryOptions, QueryWarning, ScanSummary } from "../types.ts";
import type { FoundTopic } from "./find-topic.ts";
import { METADATA_COLUMNS, type MetadataColumn } from "./metadata.ts";
import { openPayloads } from "./open-payloads.ts";
import { PAYLOAD_COLUMNS, type PayloadProjection, type Payloads, type StagedPayload } from "./payloads.ts";
import { pushRow } from "./push-row.ts";
import { ScanWarnings } from "./scan-warnings.ts";
import { ShapeTally } from "./shape-tally.ts";
import { StagingTable } from "./staging-table.ts";

const PROGRESS_INTERVAL_MS = 200;

export interface QueryContext {
  readonly session: Session;
  readonly catalog: TopicCatalog;
  readonly namespace: string;
  readonly decryption: DecryptionKeys | undefined;
  readonly options: QueryOptions;
  readonly cache?: TopicCache | undefined;
  /** Whether the query will run repeatedly. If so, caching a whole topic pays even if the query needs only a part. */
  readonly repeats?: boolean | undefined;
  /** Called at every step of a read, whereas `onProgress` is called only a few times a second. */
  readonly onRead?: ((plan: ScanPlan, messages: number) => void) | undefined;
}

export interface ScanPlan {
  readonly topic: string;
  readonly found: FoundTopic;
  readonly compacted: boolean;
  readonly used: UsedColumns;
  readonly narrowing: Narrowing;
  /** The temporary view through which the query sees the rows, and the table that holds them. */
  readonly view: string;
  readonly table: string;
}

/** One read of a topic into a temporary view. */
export class TopicScan {
  readonly plan: ScanPlan;
  readonly #context: QueryContext;
  readonly #warnings: ScanWarnings;
  readonly #payloads: Payloads;
  readonly #needsPayloads: boolean;
  readonly #tally = new ShapeTally();
  readonly #metadata: readonly MetadataColumn[];
  readonly #partitions: readonly TopicPartition[];
  /** Whether the query reads ids from parent and child segments, whose ids may not sort in the order of writing. */
  readonly #mixesIds: boolean;
  #cached: CachedSelection | undefined;
  /** The columns of its view that are not part of `*`. */
  hiddenColumns: readonly string[] = [];
  #rows = 0;
  #bytes = 0;
  #sampled = 0;
  #hasSkipped = false;
  #progressAt = 0;

  constructor(context: QueryContext, plan: ScanPlan) {
    const { found, used, narrowing } = plan;
    this.plan = plan;
    this.#context = context;
    this.#warnings = new ScanWarnings(plan.topic);
    this.#payloads = openPayloads(plan.topic, found, context.catalog, used);
    this.#needsPayloads = this.#payloads.needs(used);
    this.#partitions = found.partitions.filter(({ index }) => narrowing.partitions?.includes(index) ?? true);
    this.#mixesIds = isUsed(used, MESSAGE_ID) && this.#partitions.some(({ ancestors }) => ancestors.length > 0);
    this.#metadata = METADATA_COLUMNS.filter(
      ({ name }) => isUsed(used, name) || (this.#mixesIds && name === PARTITION),
    );
  }

  /** Whether its columns depend on the messages that it reads. */
  get inferred(): boolean {
    return this.#payloads.infers(this.plan.used);
  }

  /** Whether it has left messages unread, or would. */
  get narrowed(): boolean {
    return this.#partitions.length < this.plan.found.partitions.length || this.#hasSkipped || this.#hasEnough();
  }

  get summary(): ScanSummary {
    const { topic, compacted } = this.plan;
    const cache = this.#cached && { cache: { messages: this.#cached.messages } };
    return {
      topic,
      compacted,
      partitions: this.#partitions.length,
      rows: this.#rows,
      payloads: this.#needsPayloads,
      ...cache,
    };
  }

  get warnings(): QueryWarning[] {
    const ofPayloads = this.#cached?.warnings ?? this.#payloads.warnings(this.#tally.shapes, this.plan.used);
    return [...this.#warnings.list(), ...ofPayloads];
  }

  /** Makes the view with no rows, so that the query can be checked before anything is read. */
  declare(): Promise<void> {
    return this.#build(async () => {});
  }

  async load(): Promise<void> {
    if (this.#partitions.length === 0 || this.#hasEnough()) return this.declare();
    this.#cached = await this.#context.cache?.select(this.#context, this.plan, (messages) => this.#progress(messages));
    await (this.#cached ? this.#adopt(this.#cached) : this.#build((table) => this.#read(table)));
    const isEmpty = this.#rows + this.#sampled === 0 && !this.narrowed;
    if (isEmpty && !this.#warnings.isHeldBack) this.#warnings.empty(this.plan.compacted);
  }

  /** Warns if the ids of the loaded rows do not sort parents before children. */
  async checkIdOrder(): Promise<void> {
    const found = this.#mixesIds && (await findIdsOutOfOrder(this.#context.session, this.plan.view, this.#partitions));
    if (found) this.#warnings.idsOutOfOrder(found.ancestor, found.segment);
  }

  async #adopt({ source, rows, projection, heldBack, untimely }: CachedSelection): Promise<void> {
    const { topic, found, compacted } = this.plan;
    const deleted = compacted ? deletedSegments(found.partitions) : [];
    this.#rows = rows;
    if (deleted.length > 0) this.#warnings.lostByRetention(deletedSegmentsWarning(topic, deleted));
    if (heldBack.length > 0) this.#warnings.openTransaction(openTransactionWarning(heldBack));
    adviseOnClockSkew(this.#warnings, this.plan.narrowing, {
      partitions: this.#partitions.length,
      count: rows,
      outside: untimely,
    });
    await this.#context.session.rows(this.#viewDefinition(source, projection));
  }

  async #build(fill: (table: StagingTable) => Promise<void>): Promise<void> {
    const { session } = this.#context;
    const columns = [...this.#metadata, ...(this.#needsPayloads ? PAYLOAD_COLUMNS : [])];
    const table = await StagingTable.create(session, this.plan.table, columns);
    try {
      await fill(table);
      table.flush();
    } finally {
      table.close();
    }
    const shapes = this.#tally.shapes.map(({ shape }) => shape);
    await session.rows(this.#viewDefinition(table.source, this.#payloads.projection(shapes, this.plan.used)));
  }

  #viewDefinition(source: string, { fieldsType, columns }: PayloadProjection): string {
    this.hiddenColumns = columns.filter(({ hidden }) => hidden).map(({ name }) => name);
    const selected = [
      ...columns,
      ...METADATA_COLUMNS.map((column) => ({
        name: column.name,
        sql: this.#metadata.includes(column) ? column.name : `NULL::${column.type.toString()}`,
      })),
      { name: COMPACTED_FLAG, sql: String(this.plan.compacted) },
    ];
    const fields = fieldsType ? `, json_transform(json, ${quoteText(JSON.stringify(fieldsType))}) AS fields` : "";
    return `CREATE OR REPLACE TEMP VIEW ${quoteName(this.plan.view)} (${selected.map(({ name }) => quoteName(name)).join()})
      AS SELECT ${selected.map(({ sql }) => sql).join()} FROM (SELECT *${fields} FROM ${source})`;
  }

  #read(table: StagingTable): Promise<void> {
    const { catalog, session, decryption } = this.#context;
    const { topic, compacted, narrowing } = this.plan;
    const read: TopicRead = {
      catalog,
      decryption,
      signal: session.signal,
      topic,
      partitions: this.#partitions,
      listed: this.plan.found.partitions,
      narrowing,
      warnings: this.#warnings,
      sample: this.inferred ? (message) => this.#sample(message) : undefined,
      samplesAll: !infersFromSample(narrowing, compacted),
      onSkip: () => (this.#hasSkipped = true),
      onProgress: (messages) => this.#progress(messages),
    };
    if (!compacted) return readRetained(read, (messages) => this.#take(table, messages));
    if (this.#needsPayloads || this.#metadata.some(({ readIndexed }) => !readIndexed))
      return readLatestMessages(read, (messages) => this.#take(table, messages));
    return readLatestKeys(read, (keys) => this.#takeKeys(table, keys));
  }

  #takeKeys(table: StagingTable, entries: readonly CompactedKey[]): boolean {
    const readers = this.#metadata.flatMap(({ readIndexed }) => readIndexed ?? []);
    for (const entry of entries) {
      if (this.#hasEnough()) return false;
      if (entry.error) this.#warnings.undecodable(entry, entry.error.message);
      for (const [index, read] of readers.entries()) table.columns[index]?.push(read(entry));
      table.endRow(entry.key?.length ?? 0);
      this.#rows++;
    }
    return true;
  }

  /** Stages messages, and says whether more are wanted. */
  async #take(table: StagingTable, messages: readonly Message[]): Promise<boolean> {
    for (const message of messages) {
      if (this.#hasEnough()) return false;
      if (message.error && !this.#needsPayloads) this.#warnings.undecodable(message, message.error.message);
      const payload = this.#needsPayloads ? this.#payloads.stage(message) : undefined;
      this.#addRow(table, message, payload instanceof Promise ? await payload : payload);
    }
    return !this.#hasEnough();
  }

  /** Lets a message that is not a row count towards the inferred columns. */
  #sample(message: Message): Promise<void> | void {
    this.#sampled++;
    this.#bytes += message.data.length;
    return andThen(this.#payloads.stage(message), ({ shape }) => this.#tally.include(shape, message));
  }

  #addRow(table: StagingTable, message: Message, payload: StagedPayload | undefined): void {
    const bytes = pushRow(table, this.#metadata, message, payload);
    if (payload) this.#tally.add(payload, message);
    this.#rows++;
    this.#bytes += bytes;
  }

  #hasEnough(): boolean {
    const { limit } = this.plan.narrowing;
    if (limit === undefined || this.#rows < limit) return false;
    return !this.inferred || this.#rows + this.#sampled >= SAMPLE_ROWS || this.#bytes >= SAMPLE_BYTES;
  }

  #progress(messages: number): void {
    this.#context.onRead?.(this.plan, messages);
    const now = performance.now();
    if (now < this.#progressAt) return;
    this.#progressAt = now + PROGRESS_INTERVAL_MS;
    this.#context.options.onProgress?.({ topic: this.plan.topic, messages });
  }
}
