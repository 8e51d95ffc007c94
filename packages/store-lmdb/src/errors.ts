import { constants } from "node:os";
import { describeError, isPulsekitError, PulsekitError } from "@pulsekit/contracts";

const FULL = ["ENOSPC", "EDQUOT", "EFBIG"] as const;
/** MDB_PAGE_NOTFOUND, MDB_CORRUPTED, MDB_VERSION_MISMATCH, MDB_INVALID, MDB_CURSOR_FULL, MDB_BAD_TXN, MDB_PROBLEM. */
const DAMAGED = new Set([-30797, -30796, -30794, -30793, -30787, -30782, -30779]);

export function damaged(folder: string, problem: string, cause?: unknown): PulsekitError {
  return new PulsekitError(
    "STORE_DAMAGED",
    `The store in ${folder} is damaged: ${problem}. Delete the folder to start anew: a table is rebuilt from its topic, but a broker's data is lost`,
    { cause },
  );
}

/** Node gives an error's code as a name, and LMDB as a number. */
export function hasCode(error: unknown, name: keyof typeof constants.errno): boolean {
  const code = codeOf(error);
  return code !== undefined && (code === name || code === constants.errno[name]);
}

export function isFull(error: unknown): boolean {
  return FULL.some((name) => hasCode(error, name));
}

/** Converts an error from LMDB or the file system into a `PulsekitError` with one of the store's codes. */
export function storeError(folder: string, cause: unknown): PulsekitError {
  if (isPulsekitError(cause)) return cause;
  const problem = describeError(cause);
  if (DAMAGED.has(Number(codeOf(cause)))) return damaged(folder, problem, cause);
  if (!isFull(cause)) return new PulsekitError("STORE_FAILED", `The store in ${folder} failed: ${problem}`, { cause });
  return new PulsekitError(
    "STORE_FULL",
    `The store in ${folder} cannot grow: its disk is full, or it has reached a limit on size (${problem}). What it saved earlier is intact. Make room, and open it again`,
    { cause },
  );
}

function codeOf(error: unknown): unknown {
  return typeof error === "object" && error !== null && "code" in error ? error.code : undefined;
}
