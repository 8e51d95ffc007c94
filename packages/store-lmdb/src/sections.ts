import { existsSync } from "node:fs";
import { join } from "node:path";
import { PulsekitError, type StoreChange } from "@pulsekit/contracts";
import { DATA_FILE, DataFile } from "./data-file.ts";
import { damaged } from "./errors.ts";
import { EMPTY, type Manifest, readManifest, replaceManifest, updateManifest } from "./manifest.ts";
import { CATALOG_KEY, recordKey, recordValue, valueIn } from "./records.ts";

const MAX_SECTIONS = 16;
const NO_KEY = new Uint8Array(0);

/** The record that each save writes. A section's place in the list is the first byte of its keys. */
interface Catalog {
  readonly saves: number;
  readonly sections: readonly (readonly [name: string, count: number])[];
}

export interface Section {
  readonly id: number;
  /** Whether it had keys when the file was opened. */
  readonly isOld: boolean;
  count: number;
  /** Counts the changes, so that a range read can tell whether the section changed while it was being read. */
  changes: number;
}

/** The named sections of one data file, with their counts. */
export class Sections {
  readonly folder: string;
  readonly file: DataFile;
  readonly #byName = new Map<string, Section>();
  #saves = 0;

  static open(folder: string): Sections {
    const manifest = readManifest(folder);
    if (manifest && manifest.saves > 0) return new Sections(folder, manifest);
    if (manifest || !existsSync(join(folder, DATA_FILE))) return Sections.create(folder);
    throw new PulsekitError(
      "STORE_DAMAGED",
      `${folder} has a ${DATA_FILE} but no store.json, so it is another program's database, or a damaged store. Choose another folder, or delete this one`,
    );
  }

  /** Drops whatever the folder's store holds, in one step. */
  static create(folder: string): Sections {
    replaceManifest(folder, EMPTY);
    return new Sections(folder, EMPTY);
  }

  private constructor(folder: string, { saves, bytes }: Manifest) {
    this.folder = folder;
    this.file = new DataFile(folder, bytes);
    try {
      if (saves === 0) this.save();
      else this.#readCatalog(saves);
    } catch (error) {
      const explained = this.file.explain(error);
      this.file.close();
      throw explained;
    }
  }

  find(name: string): Section | undefined {
    return this.#byName.get(name);
  }

  get(name: string, key: Uint8Array): Buffer | undefined {
    const section = this.#byName.get(name);
    if (!section) return undefined;
    const lmdbKey = recordKey(section.id, key);
    const body = this.file.get(lmdbKey);
    // Skip the check for a new section. A table's first load misses once for each key, on pages that it has just
    // written.
    if (!body && section.isOld) this.file.checkPages(lmdbKey, 1);
    return body && valueIn(lmdbKey, body);
  }

  /** Throws if the changes would make too many sections. */
  checkRoomFor(changes: readonly StoreChange[]): void {
    if (changes.every(({ section }) => this.#byName.has(section))) return;
    if (new Set([...this.#byName.keys(), ...changes.map(({ section }) => section)]).size > MAX_SECTIONS)
      throw new PulsekitError("INVALID_OPTION", `A store has at most ${MAX_SECTIONS} sections`);
  }

  apply({ section: name, key, value }: StoreChange): void {
    const section = this.#byName.get(name) ?? this.#add(name, 0);
    const lmdbKey = recordKey(section.id, key);
    section.changes++;
    if (value === undefined) {
      if (this.file.remove(lmdbKey)) section.count--;
    } else if (this.file.put(lmdbKey, recordValue(lmdbKey, key, value))) section.count++;
  }

  save(): void {
    const saves = ++this.#saves;
    const catalog: Catalog = { saves, sections: [...this.#byName].map(([name, { count }]) => [name, count]) };
    this.file.put(CATALOG_KEY, recordValue(CATALOG_KEY, NO_KEY, Buffer.from(JSON.stringify(catalog))));
    this.file.commit();
    (saves === 1 ? replaceManifest : updateManifest)(this.folder, { saves, bytes: this.file.bytes });
  }

  #readCatalog(leastSaves: number): void {
    const body = this.file.get(CATALOG_KEY);
    if (!body) throw damaged(this.folder, "its list of sections is missing");
    const { saves, sections }: Catalog = JSON.parse(body.toString());
    if (saves < leastSaves) throw damaged(this.folder, `${DATA_FILE} lacks the latest changes that were saved`);
    this.#saves = saves;
    for (const [name, count] of sections) this.#add(name, count);
  }

  #add(name: string, count: number): Section {
    const section = { id: this.#byName.size, isOld: count > 0, count, changes: 0 };
    this.#byName.set(name, section);
    return section;
  }
}
