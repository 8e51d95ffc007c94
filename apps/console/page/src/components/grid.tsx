import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp } from "lucide-react";
import { type KeyboardEvent, type MouseEvent, type ReactNode, useRef } from "react";

/** Must match data.css. All rows have the same height, so only the visible rows need to be rendered. */
const ROW_HEIGHT = 36;
const LEAST_WIDTH = 200;

export interface Column<Row> {
  readonly title: string;
  /** Shown in the header instead of `title`. */
  readonly header?: ReactNode;
  /** In pixels. Columns without a width share the remaining space. */
  readonly width?: number | undefined;
  readonly numeric?: boolean;
  readonly sort?: { readonly href: string; readonly direction: "ascending" | "descending" | undefined };
  readonly cell: (row: Row) => ReactNode;
}

interface GridProps<Row> {
  readonly label: string;
  readonly columns: readonly Column<Row>[];
  readonly rows: readonly Row[];
  readonly keyOf?: (row: Row) => string;
  /** The content of a row that spans all columns, or `undefined` for an ordinary one. */
  readonly headingOf?: (row: Row) => ReactNode;
  readonly isCurrent?: (row: Row) => boolean;
}

/** A table of any length. A click on a row follows its first link, and the arrow keys go from row to row. */
export function Grid<Row>({ label, columns, rows, keyOf, headingOf, isCurrent }: GridProps<Row>): ReactNode {
  const scroller = useRef<HTMLElement>(null);
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
  });
  const items = virtual.getVirtualItems();
  const spacer = (height: number): ReactNode => height > 0 && <tr aria-hidden style={{ height }} />;
  const minWidth = columns.reduce((sum, { width = LEAST_WIDTH }) => sum + width, 0);
  return (
    <section className="grid" ref={scroller} aria-label={label} tabIndex={0} onKeyDown={moveFocus}>
      <table aria-label={label} aria-rowcount={rows.length + 1} style={{ minWidth }}>
        <thead>
          <tr aria-rowindex={1}>
            {columns.map(({ title, header = title, width, numeric, sort }, index) => (
              <th key={index} style={{ width }} className={numeric ? "numeric" : ""} aria-sort={sort?.direction}>
                {sort ? <a href={sort.href}>{header}</a> : header}
                {sort?.direction && (sort.direction === "ascending" ? <ArrowUp size={12} /> : <ArrowDown size={12} />)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {spacer(items[0]?.start ?? 0)}
          {items.map(({ index }) => {
            const row = rows[index] as Row;
            const heading = headingOf?.(row);
            const className = heading ? "heading" : isCurrent?.(row) ? "current" : "";
            return (
              <tr key={keyOf?.(row) ?? index} aria-rowindex={index + 2} className={className} onClick={followLink}>
                {heading ? (
                  <td colSpan={columns.length}>{heading}</td>
                ) : (
                  columns.map(({ numeric, cell }, column) => (
                    <td key={column} className={numeric ? "numeric" : ""}>
                      {cell(row)}
                    </td>
                  ))
                )}
              </tr>
            );
          })}
          {spacer(virtual.getTotalSize() - (items.at(-1)?.end ?? 0))}
        </tbody>
      </table>
    </section>
  );
}

function followLink({ target, currentTarget }: MouseEvent<HTMLElement>): void {
  const isOnControl = target instanceof Element && target.closest("a, button, input, label");
  if (!isOnControl && getSelection()?.isCollapsed) currentTarget.querySelector("a")?.click();
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step === undefined) return;
  const rows = [...event.currentTarget.querySelectorAll("tbody tr:has(a)")];
  const link = rows[rows.findIndex((row) => row.contains(document.activeElement)) + step]?.querySelector("a");
  if (!link) return;
  event.preventDefault();
  link.focus();
}
