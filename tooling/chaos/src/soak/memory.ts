import { setTimeout as sleep } from "node:timers/promises";

export const MIB: number = 1024 * 1024;

/** What the process holds after a full collection. */
export interface Sample {
  readonly heap: number;
  readonly buffers: number;
  /** Sockets and timers that keep the process alive. */
  readonly handles: number;
}

export interface Trend {
  readonly measure: keyof Sample;
  /**
   * The lowest sample of each quarter of the run. Work in flight adds to a sample, but only a leak raises the lowest
   * one.
   */
  readonly quarters: number[];
  readonly level: boolean;
}

const ALLOWED_RISE: Sample = { heap: MIB, buffers: MIB, handles: 4 };

export async function takeSample(): Promise<Sample> {
  if (!globalThis.gc) throw new Error("Measuring memory needs node --expose-gc.");
  globalThis.gc();
  // Buffers are freed in the background, after the collection that found them.
  await sleep(20);
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return { heap: heapUsed, buffers: arrayBuffers, handles: process.getActiveResourcesInfo().length };
}

/** Compares the last quarter with the second: in the first, code is still being compiled. */
export function trends(samples: readonly Sample[]): Trend[] {
  return (["heap", "buffers", "handles"] as const).map((measure) => {
    const floor = (quarter: number): number => {
      const part = samples.slice((samples.length * quarter) / 4, (samples.length * (quarter + 1)) / 4);
      return Math.min(...part.map((sample) => sample[measure]));
    };
    return { measure, quarters: [0, 1, 2, 3].map(floor), level: floor(3) - floor(1) <= ALLOWED_RISE[measure] };
  });
}
