import type { Interceptor } from "./types.ts";

/** What is wrong with one direction at present, on every connection. */
export class Faults {
  delayMs = 0;
  stalled = false;
  /** The bytes that may still pass before the connection that carries the last of them is cut. */
  fuse: { remaining: number; readonly blown: () => void } | undefined;
  readonly interceptors: Set<Interceptor> = new Set();
}
