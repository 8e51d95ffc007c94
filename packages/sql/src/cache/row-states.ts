import { addExample, isExample, rowPosition } from "../load/row-order.ts";
import { grown } from "./grown.ts";

const [DROPPED, HIDDEN, SHOWN] = [0, 1, 2];
const BYTES_PER_ROW = 13;

/**
 * A set of rows of a table: those from `from` up to, but not including, `to` whose bit is set. The highest bit of a
 * byte comes first. Without `bits`, every row in that range is included.
 */
export interface RowSet {
  readonly from: number;
  readonly to: number;
  readonly bits: Uint8Array | undefined;
  readonly count: number;
}

/**
 * The rows of a set that have one shape. `first` holds the earliest rows, each with its number and its position in the
 * order of a read.
 */
export interface ShapeCount {
  readonly shape: number;
  count: number;
  readonly first: { readonly row: number; readonly position: number }[];
}

/**
 * Tracks which rows of a cached table are visible, and what each adds to types and warnings. The table itself is only
 * appended to.
 */
export class RowStates {
  length = 0;
  /** The size of all the rows in the table, and the size of the dropped rows, which will never be shown again. */
  tableBytes = 0;
  droppedBytes = 0;
  /** Whether a row has ever been dropped or hidden. */
  hasLostRows = false;
  #states = new Uint8Array(0);
  #shapes = new Int32Array(0);
  #ranks = new Int32Array(0);
  #sizes = new Int32Array(0);

  /** The memory that this object itself uses. */
  get bytes(): number {
    return this.#states.length * BYTES_PER_ROW;
  }

  add(rank: number, shape: number, bytes: number): void {
    const row = this.length++;
    if (row === this.#states.length) {
      this.#states = grown(this.#states, row);
      this.#shapes = grown(this.#shapes, row);
      this.#ranks = grown(this.#ranks, row);
      this.#sizes = grown(this.#sizes, row);
    }
    this.#states[row] = SHOWN;
    this.#shapes[row] = shape;
    this.#ranks[row] = rank;
    this.#sizes[row] = bytes;
    this.tableBytes += bytes;
  }

  drop(row: number): void {
    this.#states[row] = DROPPED;
    this.droppedBytes += this.#sizes[row] as number;
    this.hasLostRows = true;
  }

  show(row: number, isShown: boolean): void {
    this.#states[row] = isShown ? SHOWN : HIDDEN;
    this.hasLostRows ||= !isShown;
  }

  /** The rows that a query sees on these partitions, or on all. */
  shown(ranks: ReadonlySet<number> | undefined): RowSet {
    return this.#select(SHOWN, ranks);
  }

  /** The rows that have not been dropped. */
  kept(): RowSet {
    return this.#select(HIDDEN, undefined);
  }

  /** Leaves only these rows, and gives the new number of each. */
  keepOnly(set: RowSet): Int32Array {
    const numbers = new Int32Array(this.length);
    this.length = this.tableBytes = this.droppedBytes = 0;
    forEachRow(set, (row) => {
      const [number, state] = [this.length, this.#states[row] as number];
      this.add(this.#ranks[row] as number, this.#shapes[row] as number, this.#sizes[row] as number);
      if (state === DROPPED) this.drop(number);
      else this.#states[number] = state;
      numbers[row] = number;
    });
    return numbers;
  }

  /** Counts the rows of each shape, in order of first appearance in a read that takes the partitions one by one. */
  countShapes({ from, to, bits }: RowSet): ShapeCount[] {
    const [shapes, ranks] = [this.#shapes, this.#ranks];
    const counts: ShapeCount[] = [];
    for (let row = from; row < to; ) {
      if (!isIn(bits, row)) {
        row++;
        continue;
      }
      const [shape, rank] = [shapes[row] as number, ranks[row] as number];
      counts[shape] ??= { shape, count: 0, first: [] };
      const counted = counts[shape];
      const position = rowPosition(rank, row);
      if (isExample(counted.first, position)) {
        addExample(counted.first, { row: row++, position });
        counted.count++;
      } else {
        // The next rows usually have the same shape, and are too late to be examples, so just count them.
        for (; row < to && shapes[row] === shape && ranks[row] === rank; row++) if (isIn(bits, row)) counted.count++;
      }
    }
    return Object.values(counts).sort((a, b) => (a.first[0]?.position ?? 0) - (b.first[0]?.position ?? 0));
  }

  /** The shapes in the first `maxRows` rows or `maxBytes` bytes of a read that takes the partitions one by one. */
  firstShapes(set: RowSet, maxRows: number, maxBytes: number): number[] {
    let first = Number.POSITIVE_INFINITY;
    const shapes = new Set<number>();
    let [rows, bytes] = [0, 0];
    for (let rank = -1; rows < Math.min(maxRows, set.count) && bytes < maxBytes; rank = first) {
      first = Number.POSITIVE_INFINITY;
      forEachRow(set, (row) => {
        const own = this.#ranks[row] as number;
        if (own > rank && own < first) first = own;
        if (own !== rank || rows >= maxRows || bytes >= maxBytes) return;
        shapes.add(this.#shapes[row] as number);
        rows++;
        bytes += this.#sizes[row] as number;
      });
    }
    return [...shapes];
  }

  #select(least: number, ranks: ReadonlySet<number> | undefined): RowSet {
    const states = this.#states;
    const bits = new Uint8Array((this.length >> 3) + 1);
    let [from, to, count] = [0, 0, 0];
    for (let row = 0; row < this.length; row++) {
      if ((states[row] as number) < least || (ranks && !ranks.has(this.#ranks[row] as number))) continue;
      bits[row >> 3] = (bits[row >> 3] as number) | (0x80 >> (row & 7));
      if (count++ === 0) from = row;
      to = row + 1;
    }
    return { from, to, count, bits: count === to - from ? undefined : bits };
  }
}

function forEachRow({ from, to, bits }: RowSet, visit: (row: number) => void): void {
  for (let row = from; row < to; row++) if (isIn(bits, row)) visit(row);
}

function isIn(bits: RowSet["bits"], row: number): boolean {
  return !bits || ((bits[row >> 3] as number) & (0x80 >> (row & 7))) !== 0;
}
