import {
  type CopySource,
  PulsekitError,
  parseTopicName,
  type StoredMessage,
  type TableSource,
} from "@pulsekit/contracts";
import { GROUP_SIZE, inWaves, listPartitions, Scanner, TimeSlice } from "@pulsekit/scan";
import { isPromise } from "@pulsekit/support";
import { type CarriedMessage, Group, type SchemaVersion, type TopicOutline } from "../carried-message.ts";
import type { ReadSettings, TransferSettings } from "../options.ts";
import type { Report } from "../report.ts";
import { PartitionSet, type Progress } from "./partition-set.ts";
import { SourceSchemas } from "./source-schemas.ts";

/** The number of bytes that the readers of all partitions together may fetch ahead. */
const PREFETCH_BYTES = 64 * 1024 * 1024;

/**
 * One read of a whole topic. Its partitions are merged by publish time, because a key can have messages in several
 * partitions. A segment's messages come after those of its ancestors, whatever their publish times.
 */
export class TopicRead {
  readonly outline: TopicOutline;
  readonly #scanner: Scanner;
  readonly #schemas: SourceSchemas;
  readonly #report: Report;
  readonly #partitions: PartitionSet;

  private constructor(
    outline: TopicOutline,
    scanner: Scanner,
    schemas: SourceSchemas,
    report: Report,
    partitions: PartitionSet,
  ) {
    this.outline = outline;
    this.#scanner = scanner;
    this.#schemas = schemas;
    this.#report = report;
    this.#partitions = partitions;
  }

  static async open(
    client: CopySource,
    { topic, signal, decryption, transactionWaitMs }: TransferSettings & ReadSettings,
    report: Report,
    earlier?: Progress,
  ): Promise<TopicRead> {
    const name = parseTopicName(topic);
    const { fullName, parent, persistent, scalable } = name;
    if (!persistent) throw new PulsekitError("INVALID_OPTION", `${fullName} is non-persistent, and stores no messages`);
    const listed = await listPartitions(client, fullName, { signal });
    const widest = Math.max(...inWaves(listed).map(({ length }) => length));
    const source = withQueueBytes(client, Math.ceil(PREFETCH_BYTES / widest));
    const scanner = new Scanner(source, { signal, decryption, deletedIsEmpty: listed[0]?.name !== fullName });
    try {
      const partitions = new PartitionSet({ scanner, report, transactionWaitMs }, name, listed, earlier);
      const schemas = new SourceSchemas(client, parent, report, scanner.signal);
      const outline = { topic: fullName, partitions: scalable ? 1 : listed.length, schemas: await schemas.list() };
      await partitions.openReady();
      if (partitions.isMissing) {
        const cause = "If it had messages, Pulsar has deleted them as inactive";
        report.warn("PARTITIONS_MISSING", `None of the partitions of ${fullName} exists. ${cause}`);
      }
      return new TopicRead(outline, scanner, schemas, report, partitions);
    } catch (error) {
      await scanner.close();
      throw error;
    }
  }

  /** The progress after the groups that have been yielded so far. */
  get progress(): Progress {
    return this.#partitions.progress;
  }

  /** The full name of the partition or segment that has the next message, if there is one. */
  get nextPartition(): string | undefined {
    return this.#partitions.earliest()?.partition.name;
  }

  async *groups(): AsyncGenerator<CarriedMessage[]> {
    const group = new Group<CarriedMessage>();
    const slice = new TimeSlice();
    for (let member = this.#partitions.earliest(); member?.read; member = this.#partitions.earliest()) {
      const { read, number, partition } = member;
      const message = read.head as StoredMessage;
      const found = message.schemaVersion && this.#schemas.find(message.schemaVersion);
      const isFull = group.add(this.#carry(message, number, isPromise(found) ? await found : found), sizeOf(message));
      const taking = read.take();
      if (taking) await taking;
      if (partition.sealed && !read.head) await this.#partitions.openReady();
      if (!isFull) continue;
      yield group.take();
      await slice.tick(GROUP_SIZE);
    }
    yield group.take();
  }

  close(): Promise<void> {
    return this.#scanner.close();
  }

  #carry(original: StoredMessage, partition: number, schema: SchemaVersion | undefined): CarriedMessage {
    const { key, keyIsBase64, orderingKey, properties, publishTime, eventTime, deliverAt } = original;
    const id = original.id.toString();
    if (eventTime !== undefined && !Number.isSafeInteger(eventTime)) {
      const problem = `Message ${id} is the first with an event time above 2^53, such as a count of nanoseconds. Those are rounded to 53 bits`;
      this.#report.warn("EVENT_TIME_ROUNDED", problem);
    }
    return {
      id,
      partition,
      publishTime,
      key: key !== undefined && keyIsBase64 ? Buffer.from(key, "base64") : key,
      orderingKey,
      value: original.value === null ? null : original.data,
      properties,
      eventTime,
      deliverAt,
      schema,
      encrypted: original.encryption !== undefined,
      original,
    };
  }
}

/** Counts the key and the properties too, because they can be as large as a payload. */
function sizeOf({ data, key, orderingKey, properties }: StoredMessage): number {
  let size = data.length + (key?.length ?? 0) + (orderingKey?.length ?? 0);
  for (const [name, value] of Object.entries(properties)) size += name.length + value.length;
  return size;
}

function withQueueBytes(client: CopySource, receiverQueueBytes: number): TableSource {
  return {
    getSchema: (topic, options) => client.getSchema(topic, options),
    getPartitions: (topic, options) => client.getPartitions(topic, options),
    createReader: (options) => client.createReader({ ...options, receiverQueueBytes }),
  };
}
