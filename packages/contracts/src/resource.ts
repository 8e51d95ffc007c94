/// <reference lib="esnext.disposable" preserve="true" />

/** Something that holds sockets or timers. `close()` can be repeated, and settles every pending promise. */
export interface Resource extends AsyncDisposable {
  close(): Promise<void>;
}

/** Taken by every call that waits. */
export interface WaitOptions {
  /** Ends the wait, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal | undefined;
}
