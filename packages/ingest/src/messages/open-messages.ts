import type { Readable } from "node:stream";
import { describeError } from "@pulsekit/contracts";
import { isJson } from "@pulsekit/support";
import { IngestError, quoted } from "../error.ts";
import { mapBatches } from "../map-batches.ts";
import { openPlanned } from "../open-rows.ts";
import { checkMessageOptions } from "../options.ts";
import type { PickedColumn, PickedRow, PickedRows } from "../read-plan.ts";
import { eventTimeOf } from "./event-time.ts";
import type { MessageOptions, MessageSource, RowFacts, RowMessage, RowSchema } from "./types.ts";

/** The data can cause any number of notes, such as one for each member that the schema lacks. */
const MAX_NOTES = 100;

/**
 * Opens a file, or a stream of bytes, as messages. It reads the input as `openRows` does. Throws `IngestError`.
 *
 * Before this resolves, every row is also checked against the schema and the other options. The exception is a stream
 * of lines or JSON Lines, whose rows are checked as they arrive.
 */
export async function openMessages(source: string | Readable, given: MessageOptions = {}): Promise<MessageSource> {
  checkMessageOptions(given);
  const options = { ...given, onNote: eachOnce(given.onNote) };
  const { schema, tombstone } = options;
  const picks = picksOf(options);
  const rows = await openPlanned(source, {
    ...options,
    picks: picks.length > 0 ? picks : undefined,
    columnType: schema && ((name) => schema.columnType(name)),
  });
  const { format, rowCount } = rows;
  const close = (): Promise<void> => rows.close();
  const batches = (): AsyncIterable<RowMessage[]> => messagesOf(rows, picks, options);
  try {
    if (rowCount !== undefined && (schema || tombstone || picks.length > 0)) {
      let checked = 0;
      for await (const batch of batches()) options.onProgress?.((checked += batch.length) / rowCount);
    }
    return { format, rowCount, batches, close, [Symbol.asyncDispose]: close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Reports each note only once, although the input is read more than once. */
function eachOnce(onNote: ((note: string) => void) | undefined): (note: string) => void {
  const told = new Set<string>();
  return (note) => {
    if (told.has(note) || told.size >= MAX_NOTES) return;
    told.add(note);
    onNote?.(note);
  };
}

/** The columns that the options name. Those of `propertyColumns` come first, in their order. */
function picksOf({ propertyColumns = {}, eventTime, tombstone }: MessageOptions): PickedColumn[] {
  const picks = Object.values(propertyColumns).map((name): PickedColumn => ({ name, option: "propertyColumns" }));
  if (eventTime !== undefined) picks.push({ name: eventTime, option: "eventTime" });
  if (typeof tombstone === "object") picks.push({ name: tombstone.column, option: "tombstone" });
  return picks;
}

async function* messagesOf(
  rows: PickedRows,
  picks: readonly PickedColumn[],
  options: MessageOptions,
): AsyncGenerator<RowMessage[]> {
  const { schema, literalKey, onNote } = options;
  const propertyNames = Object.keys(options.propertyColumns ?? {});
  const eventTimeAt = picks.findIndex(({ option }) => option === "eventTime");
  const facts: RowFacts = {
    cells: rows.format === "csv",
    utc: options.utc ?? false,
    spare: [...(options.key === undefined ? [] : [options.key]), ...picks.map(({ name }) => name)],
    onExtra: (name) => onNote?.(`The schema has no field ${quoted(name)}, so its readers will not see it`),
  };
  const unseen = new Set(picks);
  let isEmpty = true;

  yield* mapBatches(rows.batches(), (row: PickedRow): RowMessage => {
    const { line, picked = [] } = row;
    isEmpty = false;
    for (const pick of unseen) if (picked[picks.indexOf(pick)] !== undefined) unseen.delete(pick);
    const isDeleted = isTombstone(picked.at(-1), line, options);
    const json = schema && rows.format === "lines" && !isJson(row.value) ? JSON.stringify(row.value) : row.value;
    const encoded = schema && encode(schema, json, isDeleted, facts, line);
    const key = schema?.encodeKey ? encoded?.key : (literalKey ?? row.key);
    if (isDeleted && key === undefined)
      throw new IngestError("BAD_ROW", "a tombstone deletes its key, and this row has none", { line, option: "key" });
    const own = propertyNames.flatMap((name, index) => (picked[index] ? [[name, picked[index]] as const] : []));
    const time = picked[eventTimeAt];
    return {
      key,
      value: isDeleted ? null : encoded ? encoded.value : row.value,
      properties: own.length > 0 ? { ...options.properties, ...Object.fromEntries(own) } : options.properties,
      eventTime: time ? eventTimeOf(time, line, options) : undefined,
      line,
    };
  });
  if (!isEmpty) for (const { name } of unseen) onNote?.(`No row has a member ${quoted(name)}`);
}

function isTombstone(cell: string | null | undefined, line: number, { tombstone }: MessageOptions): boolean {
  if (typeof tombstone !== "object") return tombstone === true;
  const text = cell?.trim() ?? "";
  if (tombstone.equals !== undefined) return text === tombstone.equals;
  if (/^(?:true|1|false|0|)$/i.test(text)) return /^(?:true|1)$/i.test(text);
  const message = `${quoted(text)} in ${quoted(tombstone.column)} is neither true nor false; name the value that deletes`;
  throw new IngestError("BAD_ROW", message, { line, option: "tombstone" });
}

function encode(
  schema: RowSchema,
  json: string,
  isDeleted: boolean,
  facts: RowFacts,
  line: number,
): Pick<RowMessage, "key" | "value"> {
  try {
    return { key: schema.encodeKey?.(json, facts) ?? undefined, value: isDeleted ? null : schema.encode(json, facts) };
  } catch (cause) {
    // The schema's error wraps the one that says what is wrong, and where in the row.
    const reason = describeError(cause instanceof Error && cause.cause instanceof Error ? cause.cause : cause);
    const option = reason.includes("`utc`") ? "utc" : undefined;
    const message = `the row does not fit the schema: ${reason.replace(/^value\./, "").replace("`utc`", "UTC")}`;
    throw new IngestError("BAD_ROW", message, { line, option, cause });
  }
}
