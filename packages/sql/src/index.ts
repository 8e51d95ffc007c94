export { openSql } from "./sql-engine.ts";
export type {
  QueryOptions,
  QueryReport,
  QueryResult,
  QueryWarning,
  ResultColumn,
  ScanProgress,
  ScanSummary,
  SplitScript,
  Sql,
  SqlOptions,
  SqlParameter,
  SqlRow,
  SqlValue,
} from "./types.ts";
