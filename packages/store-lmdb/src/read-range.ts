import type { StoreRange } from "@pulsekit/contracts";
import type { CheckedRecord } from "./data-file.ts";
import { damaged } from "./errors.ts";
import { beginAlike, headOf, isLong, keyIn, valueIn } from "./records.ts";
import type { Sections } from "./sections.ts";

/** Most ranges are short, so the first read is too. */
const FIRST_READ = 4;
const LARGEST_READ = 512;
const NO_KEY = new Uint8Array(0);
const ZERO = Buffer.of(0);

export type Entry = [key: Buffer, value: Buffer];

/**
 * The entries of a range, in key order. After reading a whole section that did not change during the read, it checks
 * that the number of entries matches the section's count.
 */
export function* readRange(sections: Sections, name: string, { from = NO_KEY, before }: StoreRange): Generator<Entry> {
  const section = sections.find(name);
  if (!section) return;
  const { id, count, changes } = section;
  const end = before && headOf(id, before);
  let found = 0;
  let longKeys: Buffer[] = [];
  let previous: Buffer | undefined;
  for (const { lmdbKey, body } of recordsFrom(sections, headOf(id, from))) {
    if (previous && longKeys.length > 0 && !beginAlike(previous, lmdbKey)) {
      for (const key of longKeys.sort((one, other) => one.compare(other))) {
        const value = sections.get(name, key);
        if (!value) continue;
        found++;
        yield [key, value];
      }
      longKeys = [];
    }
    previous = lmdbKey;
    if (lmdbKey[0] !== id) break;
    const key = keyIn(lmdbKey, body);
    if (before && key.compare(before) >= 0) {
      // Long keys with the same prefix are in hash order, so a key that sorts before `before` may still follow.
      if (end && isLong(lmdbKey) && end.equals(lmdbKey.subarray(0, end.length)) && before.length >= end.length)
        continue;
      break;
    }
    if (key.compare(from) < 0) continue;
    if (isLong(lmdbKey)) longKeys.push(key);
    else {
      found++;
      yield [key, valueIn(lmdbKey, body)];
    }
  }
  if (from.length === 0 && !before && section.changes === changes && found !== count)
    throw damaged(sections.folder, `its section ${JSON.stringify(name)} has ${found} of its ${count} keys`);
}

/** This generator has no end of its own. The catalog is the last record, and the caller stops there at the latest. */
function* recordsFrom({ file, folder }: Sections, first: Buffer): Generator<CheckedRecord> {
  let start = first;
  for (let limit = FIRST_READ; ; limit = Math.min(4 * limit, LARGEST_READ)) {
    const records = file.read(start, limit);
    let previous: Buffer | undefined;
    for (const record of records) {
      if (previous ? record.lmdbKey.compare(previous) <= 0 : record.lmdbKey.compare(start) < 0)
        throw damaged(folder, "its keys are out of order");
      previous = record.lmdbKey;
      yield record;
    }
    if (!previous) throw damaged(folder, "its keys end too soon");
    start = Buffer.concat([previous, ZERO]);
  }
}
