export type { CompactedReadOptions, CompactedReadProgress } from "./options.ts";
export { readCompacted, readCompactedBatches } from "./read-compacted.ts";
