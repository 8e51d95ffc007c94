import { readFile, writeFile } from "node:fs/promises";

export const HISTORY_SIZE = 1000;
const MAX_ENTRY_LENGTH = 100_000;
/**
 * The history file has one entry on each line, normally as plain text, which is all that version 1 of the format has.
 * An entry with line ends is written as this mark and a JSON string. A shell that knows only version 1 takes that line
 * for a SQL comment.
 */
const VERSION_2 = "--v2 ";

/** The statements of earlier sessions, newest first. A shell works without them, so a missing file is no error. */
export async function loadHistory(file: string): Promise<string[]> {
  const saved = await readFile(file, "utf8").catch(() => "");
  return saved.split("\n").filter(Boolean).slice(-HISTORY_SIZE).map(decode).reverse();
}

/**
 * Adds an entry to the file. It reads the file again first, as another shell may have written to it. With an empty
 * path, nothing is saved.
 */
export async function addToHistory(file: string, entry: string): Promise<void> {
  if (entry.length > MAX_ENTRY_LENGTH) return;
  const lines = [entry, ...(await loadHistory(file))].slice(0, HISTORY_SIZE).map(encode).reverse();
  // Only the owner may read the file, as queries can hold private values. If the home folder is read-only, there is
  // simply no history.
  await writeFile(file, `${lines.join("\n")}\n`, { mode: 0o600 }).catch(() => {});
}

function encode(entry: string): string {
  return entry.includes("\n") || entry.startsWith(VERSION_2) ? VERSION_2 + JSON.stringify(entry) : entry;
}

function decode(line: string): string {
  if (!line.startsWith(`${VERSION_2}"`)) return line;
  try {
    return String(JSON.parse(line.slice(VERSION_2.length)));
  } catch {
    return line;
  }
}
