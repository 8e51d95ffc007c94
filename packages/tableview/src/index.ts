export { createTableView } from "./live-view.ts";
export type {
  TableChange,
  TableChangesOptions,
  TableErrorContext,
  TableIndex,
  TableIndexValue,
  TableListener,
  TableListenerContext,
  TableMessage,
  TableRebuildReason,
  TableView,
  TableViewOptions,
  TableViewStats,
} from "./types.ts";
