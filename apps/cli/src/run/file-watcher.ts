import { type Dirent, readdirSync, statSync, unwatchFile, watchFile } from "node:fs";
import { dirname, join, sep } from "node:path";

const POLL_INTERVAL_MS = 200;
const MAX_NEIGHBOURS = 1000;

/**
 * Watches the files of one run. It polls, because file system events fail for a file that an editor replaces, a folder
 * that a build deletes and creates again, and a volume that is mounted into a container.
 */
export class FileWatcher {
  readonly #onChange: (path: string) => void;
  readonly #startedAt = Date.now();
  readonly #paths = new Set<string>();

  constructor(onChange: (path: string) => void) {
    this.#onChange = onChange;
  }

  /**
   * Watches a file that the run has read. A change since the run began counts too, as the run may have read the file
   * before that change.
   */
  add(path: string): void {
    if (!this.#watch(path)) return;
    const changedAt = Math.floor(modifiedAt(path) ?? 0);
    if (changedAt > this.#startedAt && changedAt <= Date.now()) this.#onChange(path);
  }

  /**
   * Also watches the nearby folders and JSON files. A run may have been stopped by a missing module or by JSON that
   * does not parse, and such files are not among those that were loaded.
   */
  addNeighbours(root: string): void {
    const loadedFrom = [...this.#paths].map((path) => dirname(path)).filter((path) => path.startsWith(root + sep));
    const folders = new Set([root, ...loadedFrom]);
    const limit = this.#paths.size + MAX_NEIGHBOURS;
    for (const folder of folders) {
      if (this.#paths.size >= limit) return;
      this.#watch(folder);
      for (const entry of entriesOf(folder)) {
        if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
        if (entry.isDirectory()) folders.add(join(folder, entry.name));
        else if (entry.name.endsWith(".json") && this.#paths.size < limit) this.#watch(join(folder, entry.name));
      }
    }
  }

  close(): void {
    for (const path of this.#paths) unwatchFile(path);
    this.#paths.clear();
  }

  #watch(path: string): boolean {
    if (this.#paths.has(path)) return false;
    this.#paths.add(path);
    // Node also calls the listener once for a file that is missing from the start.
    watchFile(path, { interval: POLL_INTERVAL_MS }, (now, before) => {
      if (now.mtimeMs !== 0 || before.mtimeMs !== 0) this.#onChange(path);
    });
    return true;
  }
}

function modifiedAt(path: string): number | undefined {
  try {
    return statSync(path).mtimeMs;
  } catch {
    return undefined;
  }
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
