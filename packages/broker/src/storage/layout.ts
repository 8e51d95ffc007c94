// How a broker's data is laid out in a store. One section holds the records as JSON, keyed by kind and key. A second
// holds the index of the entries, and a third holds their bytes. Both are keyed by the entry's arrival number.
import { type OpenStore, PulsekitError, type StoreChange } from "@pulsekit/contracts";
import type { EntryFacts, EntryPlace, Records, SavedRecords } from "./records.ts";

/** A store keeps this format until it holds a scalable topic, so that older releases can open it until then. */
const FIRST_FORMAT = 1;
const FORMAT = 2;
const RECORDS = "broker";
const ENTRIES = "broker-entries";
const PAYLOADS = "broker-payloads";
const HEADER_KEY = Buffer.from("header");
/** Where `@pulsekit/tableview` keeps its own header. */
const TABLE_SECTION = "table";
const ARRIVAL_BYTES = 6;

export type EntryRecord = EntryFacts & EntryPlace;

function json(value: object | undefined): Buffer | undefined {
  return value && Buffer.from(JSON.stringify(value));
}

function arrivalKey(arrival: number): Buffer {
  const key = Buffer.allocUnsafe(ARRIVAL_BYTES);
  key.writeUIntBE(arrival, 0, ARRIVAL_BYTES);
  return key;
}

export function headerChange(hasScalableTopics: boolean): StoreChange {
  return { section: RECORDS, key: HEADER_KEY, value: json({ format: hasScalableTopics ? FORMAT : FIRST_FORMAT }) };
}

export function recordName(kind: keyof Records, key: string | number): string {
  return `${kind}/${key}`;
}

export function recordChange(name: string, record: object | undefined): StoreChange {
  return { section: RECORDS, key: Buffer.from(name), value: json(record) };
}

export function entryChange(arrival: number, record: EntryRecord | undefined): StoreChange {
  return { section: ENTRIES, key: arrivalKey(arrival), value: json(record) };
}

export function payloadChange(arrival: number, bytes: Buffer | undefined): StoreChange {
  return { section: PAYLOADS, key: arrivalKey(arrival), value: bytes };
}

/** Whether a broker has used the store. Throws if it holds what this release cannot open. */
export function holdsBroker(store: OpenStore, name: string): boolean {
  const header = store.get(RECORDS, HEADER_KEY);
  if (!header && store.count(TABLE_SECTION) > 0)
    throw new PulsekitError("INVALID_OPTION", `The store in ${name} holds a table. Give the broker a store of its own`);
  if (!header) return false;
  const { format } = JSON.parse(header.toString()) as { format: number };
  if (format === FIRST_FORMAT || format === FORMAT) return true;
  throw new PulsekitError(
    "STORE_TOO_NEW",
    `The broker's data in ${name} has format ${format}, and this release reads up to format ${FORMAT}. Upgrade @pulsekit/broker`,
  );
}

export function readRecords(store: OpenStore): SavedRecords {
  const byKind = new Map<string, unknown[]>();
  for (const [key, value] of store.range(RECORDS)) {
    const [kind = ""] = key.toString().split("/", 1);
    const records = byKind.get(kind) ?? [];
    records.push(JSON.parse(value.toString()));
    byKind.set(kind, records);
  }
  return <Kind extends keyof Records>(kind: Kind) => (byKind.get(kind) ?? []) as Records[Kind][];
}

/** In the order of their arrival. */
export function* readEntries(store: OpenStore): Generator<[arrival: number, record: EntryRecord]> {
  for (const [key, value] of store.range(ENTRIES))
    yield [key.readUIntBE(0, ARRIVAL_BYTES), JSON.parse(value.toString()) as EntryRecord];
}

export function readPayload(store: OpenStore, name: string, arrival: number): Buffer {
  const bytes = store.get(PAYLOADS, arrivalKey(arrival));
  if (bytes) return bytes;
  throw new PulsekitError("STORE_DAMAGED", `The store in ${name} is damaged: the bytes of a message are missing`);
}
