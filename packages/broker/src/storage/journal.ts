import { noop } from "@pulsekit/support";
import { Refusal } from "../refusal.ts";
import type { EntryPlace, Records } from "./records.ts";
import type { StoredEntry } from "./stored-entry.ts";

/**
 * Every change of state is saved through the journal. The broker changes its state in memory, and tells the journal
 * which record is affected. The changes of one turn of the event loop are saved as one batch. The broker sends nothing
 * until that batch is saved, so no client learns of a change that a crash could undo.
 */
export interface Journal {
  /** With a store, an entry's bytes leave memory once they are saved. */
  readonly hasStore: boolean;
  /** Why nothing can be saved any more. The broker then refuses whatever would change its data. */
  readonly failure: Error | undefined;
  /** Whether so much waits to be saved that the broker should stop reading its sockets. */
  readonly isBehind: boolean;
  /** Marks a record as changed. `read` is called at the commit, and returns the record, or `undefined` to delete it. */
  save<Kind extends keyof Records>(kind: Kind, key: string | number, read: () => Records[Kind] | undefined): void;
  /** Like `save`, for an entry and its bytes. */
  saveEntry(entry: StoredEntry, read: () => EntryPlace | undefined): void;
  /** Runs `action` once every change so far is saved, which may be at once. It never runs if saving them fails. */
  afterCommit(action: () => void): void;
}

/** The journal of a broker without a store. */
export const MEMORY_JOURNAL: Journal = {
  hasStore: false,
  failure: undefined,
  isBehind: false,
  save: noop,
  saveEntry: noop,
  afterCommit: (action) => action(),
};

/** What clients are told when they ask for a change that the journal cannot save. */
export function describeReadOnly(failure: Error): string {
  return `The embedded broker takes no changes until it is restarted. ${failure.message}`;
}

/** Throws a `Refusal` once the journal cannot save. */
export function refuseIfReadOnly({ failure }: Journal): void {
  if (failure) throw new Refusal("NotAllowedError", describeReadOnly(failure));
}
