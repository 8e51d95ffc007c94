export { IngestError, type IngestErrorCode, type IngestErrorDetails } from "./error.ts";
export { openRows } from "./open-rows.ts";
export type { Column, IngestOptions, InputFormat, Row, RowSource } from "./types.ts";
