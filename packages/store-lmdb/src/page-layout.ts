// The layout of LMDB's data version 2 on a 64-bit little-endian machine, as far as is needed to check its pages.

/** Fixed, so that a folder can move between machines. */
export const PAGE_BYTES = 4096;
export const PAGE_HEADER_BYTES = 24;
const FLAGS_AT = 18;
const LOWER_AT = 20;
const UPPER_AT = 22;
const BRANCH = 1;
const LEAF = 2;
const OVERFLOW = 4;
const META = 8;

const NODE_HEADER_BYTES = 8;
const BIG_DATA = 1;
const OVERFLOW_POINTER_BYTES = 24;

const MAGIC = 0xbeefc0de;
const DATA_VERSION = 2;

/** One of the two pages at the start of the file. The one with the higher `transaction` is in force. */
export interface Meta {
  readonly transaction: bigint;
  readonly root: number;
  readonly depth: number;
}

/** A key in a page. In a branch, the first one stands for the page's lower bound. */
export interface PageNode {
  readonly key: Buffer;
  /** The child of a branch, or the first page of a value that is too large for its leaf. */
  readonly page: number | undefined;
  /** The length of a leaf's value. */
  readonly valueBytes: number;
  /** Where that value starts in the leaf, unless it has a page. */
  readonly valueAt: number;
}

export function parseMeta(page: Buffer): Meta | undefined {
  const isMeta = page.readUInt16LE(FLAGS_AT) === META && page.readUInt32LE(24) === MAGIC;
  const hasOurSettings = page.readUInt32LE(48) === PAGE_BYTES && page.readUInt16LE(100) === 0;
  if (!isMeta || page.readUInt32LE(28) !== DATA_VERSION || !hasOurSettings) return undefined;
  return { depth: page.readUInt16LE(102), root: pageNumberAt(page, 136), transaction: page.readBigUInt64LE(152) };
}

/**
 * The nodes of a branch or a leaf. Returns `undefined` if the page has the wrong number or kind, or if the nodes do not
 * exactly fill its used part.
 */
export function parseNodes(page: Buffer, number: number, isLeaf: boolean): PageNode[] | undefined {
  const [lower, upper] = [page.readUInt16LE(LOWER_AT), page.readUInt16LE(UPPER_AT)];
  let unexplained = PAGE_BYTES - PAGE_HEADER_BYTES - upper;
  if (!isPage(page, number, isLeaf ? LEAF : BRANCH) || lower === 0 || lower > upper || unexplained < 0)
    return undefined;
  const nodes: PageNode[] = [];
  for (let pointer = 0; pointer < lower; pointer += 2) {
    const at = PAGE_HEADER_BYTES + page.readUInt16LE(PAGE_HEADER_BYTES + pointer);
    const keyAt = at + NODE_HEADER_BYTES;
    if (at < PAGE_HEADER_BYTES + upper || keyAt > PAGE_BYTES) return undefined;
    const valueAt = keyAt + page.readUInt16LE(at + 6);
    const flags = isLeaf ? page.readUInt16LE(at + 4) : 0;
    const valueBytes = isLeaf ? page.readUInt32LE(at) : 0;
    const end = valueAt + (flags === BIG_DATA ? OVERFLOW_POINTER_BYTES : valueBytes);
    if (flags > BIG_DATA || end > PAGE_BYTES) return undefined;
    unexplained -= end - at + ((end - at) % 2);
    const overflow = flags === BIG_DATA ? pageNumberAt(page, valueAt) : undefined;
    nodes.push({
      key: page.subarray(keyAt, valueAt),
      page: isLeaf ? overflow : page.readUIntLE(at, 6),
      valueBytes,
      valueAt,
    });
  }
  return unexplained === 0 ? nodes : undefined;
}

/** Whether `start` is the header of overflow page `number`, and its run of pages has room for the value. */
export function holdsValue(start: Buffer, number: number, valueBytes: number): boolean {
  return isPage(start, number, OVERFLOW) && start.readUInt32LE(LOWER_AT) * PAGE_BYTES >= PAGE_HEADER_BYTES + valueBytes;
}

function isPage(page: Buffer, number: number, kind: number): boolean {
  // Only the low byte of the flags is compared. The high byte holds LMDB's internal flags.
  return pageNumberAt(page, 0) === number && page[FLAGS_AT] === kind;
}

function pageNumberAt(page: Buffer, at: number): number {
  return page.readUInt32LE(at) + 2 ** 32 * page.readUInt32LE(at + 4);
}
