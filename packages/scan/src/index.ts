export { readDecryption } from "./decryption.ts";
export { encryptedBatchesWarning, isHiddenFromCompaction } from "./encrypted-batches.ts";
export { missingPartitionsWarning } from "./missing-partitions.ts";
export { openTransactionWarning } from "./open-transaction.ts";
export { follows, hasReached, isAfter } from "./order.ts";
export { GROUP_SIZE } from "./partition-scan.ts";
export type { Scan, ScanEnd, ScanEndOptions, ScanOptions, ScanPosition } from "./scan.ts";
export { Scanner, type ScannerOptions } from "./scanner.ts";
export { TimeSlice } from "./time-slice.ts";
