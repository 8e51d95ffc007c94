export type { CompactedKey, CompactedReadOptions, CompactedReadProgress } from "./options.ts";
export { readCompacted, readCompactedBatches, readCompactedKeys } from "./read-compacted.ts";
