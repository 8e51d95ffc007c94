export { createTableView } from "./live-view.ts";
export type {
  TableChange,
  TableChangesOptions,
  TableErrorContext,
  TableListener,
  TableView,
  TableViewOptions,
} from "./types.ts";
