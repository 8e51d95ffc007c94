import { timed } from "./serve-jobs.ts";

const ROW_BYTES = 100;
/** A prime, so that stepping by it visits every key once, each far from the last. */
const STRIDE = 611_953;

export interface TableJob {
  readonly url: string;
  readonly topic: string;
  /** Each has a key of its own. */
  readonly messages: number;
  /** Where the rows are stored. Default: in memory. */
  readonly folder?: string;
}

export function keyOf(order: number): string {
  return `order-${order}`;
}

export function rowOf(order: number): string {
  return JSON.stringify({ order, status: "paid", total: order % 9973 });
}

export function paddedRowOf(order: number): string {
  const start = `${rowOf(order).slice(0, -1)},"note":"`;
  return `${start.padEnd(ROW_BYTES - 2, "x")}"}`;
}

/** The microseconds of one `get`, over all keys, after a pass that warms the caches and checks every row. */
export async function timeGets({ messages }: TableJob, get: (key: string) => unknown): Promise<number> {
  const orders = Array.from({ length: messages }, (_, n) => (n * STRIDE) % messages);
  const keys = orders.map(keyOf);
  for (const [index, key] of keys.entries()) {
    const row = get(key);
    const text = row instanceof Uint8Array ? Buffer.from(row).toString() : JSON.stringify(row);
    if (text !== paddedRowOf(orders[index] as number)) throw new Error(`The row of ${key} is ${text}`);
  }
  const { wallMs } = await timed(async () => {
    for (const key of keys) if (get(key) === undefined) throw new Error(`${key} has no row`);
  });
  return (1000 * wallMs) / messages;
}
