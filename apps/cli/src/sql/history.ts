import { readFile, writeFile } from "node:fs/promises";

export const HISTORY_SIZE = 1000;

/** The lines of earlier sessions, newest first. A shell works without them, so a missing file is no error. */
export async function loadHistory(file: string): Promise<string[]> {
  const saved = await readFile(file, "utf8").catch(() => "");
  return saved.split("\n").filter(Boolean).slice(-HISTORY_SIZE).reverse();
}

/** Adds a line to what is in the file by now, as another shell may have written to it. An empty path keeps nothing. */
export async function addToHistory(file: string, line: string): Promise<void> {
  const lines = [line, ...(await loadHistory(file))].slice(0, HISTORY_SIZE).reverse();
  // Queries can hold private values. A read-only home folder only means that there is no history.
  await writeFile(file, `${lines.join("\n")}\n`, { mode: 0o600 }).catch(() => {});
}
