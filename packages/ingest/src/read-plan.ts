import type { IngestOptions, Row, RowSource } from "./types.ts";

/** A column, or a path such as `customer.id`, whose value is wanted beside the row. */
export interface PickedColumn {
  readonly name: string;
  /** The option that names it. */
  readonly option: "eventTime" | "propertyColumns" | "tombstone";
}

/** The options, with what `openMessages` adds to them. */
export interface ReadPlan extends IngestOptions {
  readonly picks?: readonly PickedColumn[] | undefined;
  /** The type that a schema requires of a CSV column. It replaces the detected type. */
  readonly columnType?: ((name: string) => "number" | "text" | undefined) | undefined;
}

export interface PickedRow extends Row {
  /** For each of `picks`: its text as written, `null` if it is empty, or `undefined` if the row lacks it. */
  readonly picked?: readonly (string | null | undefined)[];
}

export interface PickedRows extends RowSource {
  batches(): AsyncIterable<readonly PickedRow[]>;
}
