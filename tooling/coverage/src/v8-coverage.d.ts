declare module "@bcoe/v8-coverage" {
  export interface ProcessCov {
    result: import("node:inspector").Profiler.ScriptCoverage[];
  }
  export function mergeProcessCovs(all: readonly ProcessCov[]): ProcessCov;
}
