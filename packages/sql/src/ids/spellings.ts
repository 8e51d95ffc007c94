import { compareEntries } from "@pulsekit/messageid";

/** The position that `__message_id__` holds. It needs no partition, because no two partitions share a ledger. */
export interface LogPosition {
  readonly ledgerId: bigint;
  readonly entryId: bigint;
  /** 0 outside a batch. */
  readonly batchIndex: number;
}

const SPACE = "[ \\t\\r\\n]*";
const NUMBER = `${SPACE}0*(\\d{1,19}|-1)${SPACE}`;
const PARTITION = `${SPACE}-?\\d+${SPACE}`;
const BATCH_INDEX = `${SPACE}(?:0*(\\d{1,10})|-1)${SPACE}`;
const BRACKETED = `${SPACE}\\(${NUMBER},${NUMBER}(?:,(?:${PARTITION},)?${BATCH_INDEX})?\\)${SPACE}`;
const WITH_COLONS = `${NUMBER}:${NUMBER}(?::${PARTITION}(?::${BATCH_INDEX})?)?`;
const FIRST_CHUNK = "[-\\d(),: \\t\\r\\n]+;";
/**
 * The spellings that `parseMessageId` reads. DuckDB and the planner share this pattern, so a read is narrowed to
 * exactly the ids that the query then accepts. Ledger, entry and batch index are groups 1 to 3, or else 4 to 6.
 */
const SPELLINGS = `^(?:${FIRST_CHUNK})?(?:${BRACKETED}|${WITH_COLONS})$`;
const SPELLINGS_REGEXP = new RegExp(SPELLINGS);
const OWN_SPELLING = "\\((0|[1-9]\\d*),(0|[1-9]\\d*),(0|[1-9]\\d*)\\)";

export const NOT_AN_ID = "is not a message id, such as 12:3:-1:0 or (12,3,0)";

/** The function for users, which spells an id with its numbers padded, so that its text sorts in log order. */
export const ID_FUNCTION = "message_id";
/**
 * Like `ID_FUNCTION`, but the empty string sorts before every id, since queries often use it to ask for a first page.
 */
export const ID_BOUND = "__message_id_bound";
/** Converts any spelling of an id to that of `__message_id__`. Other text stays as it is, and so equals no id. */
export const ID_TEXT = "__message_id_text";
/** `ID_TEXT` for each member of a list. Anything else stays as it is. */
export const ID_TEXTS = "__message_id_texts";

/**
 * Defines the functions above. A lambda over a one-item list computes a value once, whereas a macro would compute it at
 * each mention. The error is raised by a cast, because `error()` is volatile and so is not allowed in `try()`. The
 * sortable value is text, because DuckDB fails on a struct between two bounds.
 */
export const MESSAGE_ID_MACROS: string = `
  CREATE MACRO ${ID_TEXT}(id) AS list_transform([id::VARCHAR], lambda t: CASE
    WHEN regexp_full_match(t, '${OWN_SPELLING}') OR NOT regexp_matches(t, '${SPELLINGS}') THEN t
    ELSE replace(regexp_replace(t, '${SPELLINGS}', '(\\1\\4,\\2\\5,\\3\\6)'), ',)', ',0)') END)[1];
  CREATE MACRO ${ID_TEXTS}(ids) AS ids, (ids VARCHAR[]) AS list_transform(ids, lambda id: ${ID_TEXT}(id));
  CREATE MACRO ${ID_FUNCTION}(id) AS list_transform([${ID_TEXT}(id)], lambda t: CASE
    WHEN regexp_full_match(t, '\\((\\d{1,19}|-1),(\\d{1,19}|-1),\\d{1,10}\\)') THEN
      list_transform([string_split(t[2:-2], ',')], lambda p: format('({:0>19},{:0>19},{:0>10})', p[1], p[2], p[3]))[1]
    ELSE ('"' || left(t, 100) || '" ${NOT_AN_ID}')::BIGINT::VARCHAR END)[1];
  CREATE MACRO ${ID_BOUND}(id) AS ${ID_FUNCTION}(regexp_replace(id::VARCHAR, '^$', '-1:-1'));`;

/** The position that `text` names, or `undefined` if it is not a message id. */
export function positionIn(text: string): LogPosition | undefined {
  const groups = SPELLINGS_REGEXP.exec(text);
  if (!groups) return undefined;
  const [ledger = "", entry = "", batchIndex = "0"] = groups.slice(groups[1] === undefined ? 4 : 1);
  const [ledgerId, entryId] = [BigInt(ledger), BigInt(entry)];
  return ledgerId < 2n ** 63n && entryId < 2n ** 63n
    ? { ledgerId, entryId, batchIndex: Number(batchIndex) }
    : undefined;
}

/** Log order. A message outside a batch has index -1 in its id, and 0 in a position. */
export function compareToPosition(id: LogPosition, position: LogPosition): number {
  return compareEntries(id, position) || Math.max(id.batchIndex, 0) - position.batchIndex;
}
