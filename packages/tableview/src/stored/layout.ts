// The layout of a table in a store. The store has two sets of sections, called sides. The header says what the table
// was built from, and which side is served. The other side holds a rebuild until it is complete. Any change to what
// this file or row-codec.ts writes, or to the terms of indexes.ts, needs a new FORMAT and a fixture of that format.
import { type OpenStore, PulsekitError, parseTopicName, type StoreChange } from "@pulsekit/contracts";
import { createMessageId, type MessageIdAdv, type MessageIdJson, messageIdFromJson } from "@pulsekit/messageid";
import type { Checkpoint } from "../rows.ts";

/**
 * Format 2 adds the segments of a scalable topic. The table of a classic topic is written as format 1, so that earlier
 * releases can open it.
 */
const [CLASSIC_FORMAT, FORMAT] = [1, 2];
const HEADER_SECTION = "table";
const HEADER_KEY = "header";
/** Where `@pulsekit/broker` keeps its records. */
const BROKER_SECTION = "broker";

/** What a table was built from. */
export interface Origin {
  readonly topic: string;
  /** A hash of the schema's type, definition and properties, followed by its variant. */
  readonly schema: string;
  readonly version: string | undefined;
  readonly hasMap: boolean;
  readonly indexes: readonly string[];
  /** The service URL. It is used only to explain a rebuild and never causes one, as a cluster can have many URLs. */
  readonly url: string | undefined;
}

export interface Header extends Origin {
  readonly side: 0 | 1;
}

/** The sections of one side. */
export interface Sections {
  /** From a key to its record. */
  readonly rows: string;
  /** Each term followed by a key, with no value. */
  readonly index: string;
  /** From a partition's name to its checkpoint. */
  readonly checkpoints: string;
  /** The segments of a scalable topic, as one list under the empty key. */
  readonly segments: string;
  /** From a key to the error that kept its last message from being applied or indexed. */
  readonly skipped: string;
  /** The reason to rebuild at the next start, if there is one, under the empty key. */
  readonly doubt: string;
}

export function sectionsOf(side: number): Sections {
  return {
    rows: `table-rows-${side}`,
    index: `table-index-${side}`,
    checkpoints: `table-checkpoints-${side}`,
    segments: `table-segments-${side}`,
    skipped: `table-skipped-${side}`,
    doubt: `table-doubt-${side}`,
  };
}

export function jsonChange(section: string, key: string, value: unknown): StoreChange {
  return { section, key: Buffer.from(key), value: Buffer.from(JSON.stringify(value)) };
}

export function headerChange(header: Header): StoreChange {
  const format = parseTopicName(header.topic).scalable ? FORMAT : CLASSIC_FORMAT;
  return jsonChange(HEADER_SECTION, HEADER_KEY, { format, ...header });
}

/** `undefined` if the store holds no table. */
export function readHeader(store: OpenStore, name: string): Header | undefined {
  const bytes = store.get(HEADER_SECTION, Buffer.from(HEADER_KEY));
  if (!bytes && store.count(BROKER_SECTION) > 0)
    throw new PulsekitError(
      "INVALID_OPTION",
      `The store in ${name} holds a broker's data. Give the table a store of its own`,
    );
  if (!bytes) return undefined;
  const { format, ...header } = JSON.parse(bytes.toString()) as Header & { format: number };
  if (format === CLASSIC_FORMAT || format === FORMAT) return header;
  throw new PulsekitError(
    "STORE_TOO_NEW",
    `The table in ${name} has format ${format}, and this release reads formats up to ${FORMAT}. Upgrade @pulsekit/tableview, or delete the store to rebuild it`,
  );
}

interface CheckpointJson {
  readonly id: MessageIdJson;
  readonly publishTime: number;
  readonly producerName?: string | undefined;
  readonly replicatedFrom?: string | undefined;
  readonly floor?: MessageIdJson | undefined;
}

export function checkpointChange(section: string, partition: string, { after, floor }: Checkpoint): StoreChange {
  const json: CheckpointJson = { ...after, id: idToJson(after.id), floor: floor && idToJson(floor) };
  return jsonChange(section, partition, json);
}

export function decodeCheckpoint(bytes: Buffer): Checkpoint {
  const { id, floor, ...stamp } = JSON.parse(bytes.toString()) as CheckpointJson;
  return { after: { ...stamp, id: messageIdFromJson(id) }, floor: floor && messageIdFromJson(floor) };
}

function idToJson(id: MessageIdAdv): MessageIdJson {
  const { ledgerId, entryId, partition, batchIndex, batchSize } = id;
  const first = id.firstChunkMessageId;
  const firstChunkMessageId = first && { ledgerId: first.ledgerId, entryId: first.entryId, partition };
  return createMessageId({ ledgerId, entryId, partition, batchIndex, batchSize, firstChunkMessageId }).toJSON();
}
