import {
  type BatchMember,
  BatchWriter,
  type Codec,
  decodeBatch,
  decodeEntry,
  type Entry,
  encodeEntry,
} from "@pulsekit/proto";
import { nextTurn } from "@pulsekit/support";
import { codecOf } from "../storage/codec.ts";
import { StoredEntry } from "../storage/stored-entry.ts";

/** A message of an entry. A plain message is member 0. */
interface Slot {
  readonly id: number;
  readonly index: number;
}

interface Batch extends Entry {
  readonly members: readonly BatchMember[];
  readonly codec: Codec | undefined;
}

/** Other work gets a turn after this many messages. */
const MESSAGES_PER_TURN = 5000;
const EMPTY = Buffer.alloc(0);

/**
 * Keeps the latest message of each key, under its original id. It follows Pulsar's rules, including the harmful ones.
 * An encrypted batch counts as one message, with the batch's first key. The chunks of a message count as separate
 * messages with the same key, so only the last chunk is kept.
 */
export async function compact(entries: ReadonlyMap<number, StoredEntry>): Promise<Map<number, StoredEntry>> {
  const { latest, unreadable } = await findLatest(entries);
  const keptIndexes = new Map<number, Set<number>>();
  for (const { id, index } of latest.values()) keptIndexes.set(id, (keptIndexes.get(id) ?? new Set()).add(index));
  const survivors = new Map<number, StoredEntry>();
  for await (const [id, stored] of inTurns(entries)) {
    const kept = keptIndexes.get(id);
    if (kept) survivors.set(id, await keepOnly(stored, kept));
    else if (unreadable.has(id)) survivors.set(id, stored);
  }
  return survivors;
}

async function findLatest(
  entries: ReadonlyMap<number, StoredEntry>,
): Promise<{ latest: Map<string, Slot>; unreadable: Set<number> }> {
  const latest = new Map<string, Slot>();
  const unreadable = new Set<number>();
  const note = (key: string | undefined, size: number, slot: Slot): void => {
    if (key === undefined) return;
    if (size === 0) latest.delete(key);
    else latest.set(key, slot);
  };
  for await (const [id, { bytes }] of inTurns(entries)) {
    const entry = decodeEntry(bytes);
    const { key, uncompressedSize = entry.payload.length } = entry.metadata;
    try {
      const batch = await openBatch(entry);
      if (!batch) note(key, uncompressedSize, { id, index: 0 });
      for (const [index, member] of batch?.members.entries() ?? [])
        if (!member.compactedOut) note(member.key, member.payloadSize, { id, index });
    } catch {
      unreadable.add(id);
    }
  }
  return { latest, unreadable };
}

/** A batch keeps its size and its indexes: the other members become empty slots. */
async function keepOnly(stored: StoredEntry, kept: ReadonlySet<number>): Promise<StoredEntry> {
  const batch = kept.size < stored.messageCount ? await openBatch(decodeEntry(stored.bytes)) : undefined;
  if (!batch) return stored;
  const writer = new BatchWriter();
  let lastIndex = 0;
  for (const [index, member] of batch.members.entries()) {
    if (kept.has(index)) {
      writer.add(member, member.payload);
      lastIndex = index;
    } else writer.add({ payloadSize: 0, compactedOut: true }, EMPTY);
  }
  const plain = writer.finish();
  const metadata = { ...batch.metadata, uncompressedSize: plain.length };
  const payload = batch.codec ? await batch.codec.compress(plain) : plain;
  return StoredEntry.of(encodeEntry(metadata, payload), metadata, stored.storedAt, lastIndex);
}

/** Gives nothing for a plain or an encrypted entry, and rejects if the batch is corrupt. */
async function openBatch(entry: Entry): Promise<Batch | undefined> {
  const { batchSize, encryptionKeys, compression, uncompressedSize = 0 } = entry.metadata;
  if (batchSize === undefined || encryptionKeys) return undefined;
  const codec = compression ? await codecOf(compression) : undefined;
  const plain = codec ? await codec.decompress(entry.payload, uncompressedSize) : entry.payload;
  return { ...entry, codec, members: decodeBatch(plain, batchSize) };
}

async function* inTurns(entries: ReadonlyMap<number, StoredEntry>): AsyncGenerator<[number, StoredEntry]> {
  let messages = 0;
  for (const item of entries) {
    yield item;
    messages += item[1].messageCount;
    if (messages < MESSAGES_PER_TURN) continue;
    messages = 0;
    await nextTurn();
  }
}
