import { closeSync, existsSync, fsyncSync, openSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PulsekitError } from "@pulsekit/contracts";
import { damaged } from "./errors.ts";

const FILE = "store.json";
const FORMAT = "pulsekit-store-lmdb";
const VERSION = 1;
/** Padding lets an update overwrite the text in place, within one disk sector. */
const LENGTH = 128;

/**
 * The minimum that the data file must hold. The manifest is written after each save, so after a crash it can be older
 * than the data file, but never newer. LMDB's own header cannot be used for this, because an intact file may end before
 * the last page that the header counts.
 */
export interface Manifest {
  /** How many times the data file was saved. If 0, the file is left from an unfinished start or a clear. */
  readonly saves: number;
  /** The file's length at the last save. The file never shrinks. */
  readonly bytes: number;
}

export const EMPTY: Manifest = { saves: 0, bytes: 0 };

export function readManifest(folder: string): Manifest | undefined {
  const path = join(folder, FILE);
  if (!existsSync(path)) return undefined;
  const { format, version, saves, bytes } = parse(readFileSync(path, "utf8"));
  if (format === FORMAT && isCount(version) && version > VERSION)
    throw new PulsekitError(
      "STORE_TOO_NEW",
      `The store in ${folder} has format ${version}, and this release reads format ${VERSION}. Upgrade @pulsekit/store-lmdb, or delete a table's folder to rebuild it`,
    );
  if (format === FORMAT && version === VERSION && isCount(saves) && isCount(bytes) && (saves === 0) === (bytes === 0))
    return { saves, bytes };
  throw damaged(folder, `${FILE} cannot be read`);
}

/** Replaces the manifest so that the change survives a power cut. */
export function replaceManifest(folder: string, manifest: Manifest): void {
  const path = join(folder, FILE);
  writeFileSync(`${path}.new`, textOf(manifest), { mode: 0o600, flush: true });
  renameSync(`${path}.new`, path);
  // Windows cannot sync a folder.
  if (process.platform === "win32") return;
  const descriptor = openSync(folder, "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Overwrites the manifest with higher figures. It does not sync, because the old figures are still a valid minimum. */
export function updateManifest(folder: string, manifest: Manifest): void {
  writeFileSync(join(folder, FILE), textOf(manifest), { flag: "r+" });
}

function textOf({ saves, bytes }: Manifest): string {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, saves, bytes }).padEnd(LENGTH - 1)}\n`;
}

function parse(text: string): Record<string, unknown> {
  try {
    return { ...(JSON.parse(text) as object) };
  } catch {
    return {};
  }
}

function isCount(value: unknown): value is number {
  return typeof value === "number" && Number.isSafeInteger(value) && value >= 0;
}
