import { createHash } from "node:crypto";
import type { History } from "./history.ts";

/** One send to a key. */
interface Version {
  /** The position of this send among the sends to all keys. */
  readonly moment: number;
  /** `digest` and `amount` are null for a tombstone. */
  readonly digest: string | null;
  readonly amount: number | null;
  /** The sum of this key's amounts, up to and including this send. */
  readonly sum: number;
}

interface Key {
  readonly versions: Version[];
  /** How many of the versions are known to be stored. */
  confirmed: number;
}

/** A key's latest value, only its amount, or a mark that the reader could not read the value. */
export type Row = { readonly key: string } & (
  | { readonly value: Uint8Array }
  | { readonly amount: number }
  | { readonly unreadable: true }
);

/** The count and the sum over all messages of a key. A tombstone is counted, and adds nothing to the sum. */
export interface KeySum {
  readonly key: string;
  readonly partition: number;
  readonly count: number;
  readonly sum: number;
}

/** Judges one read. Call a method as soon as the read has ended. */
export interface Judge {
  /** Each key must be as it was at some moment of the read. */
  latest(kind: "view" | "stored view" | "compacted read" | "compacted sum", rows: readonly Row[]): void;
  /** All keys of a partition must be as they were at one moment of the read. */
  sums(rows: readonly KeySum[]): void;
}

const digestOf = (value: Uint8Array): string => createHash("md5").update(value).digest("base64");

/**
 * Records what the table's only producer has sent, and so knows which answers a read of the table may give. A read must
 * show every send that was confirmed before the read began, and may show any send that was made before it ended. This
 * class imports nothing of Pulsekit.
 */
export class TableHistory {
  readonly #history: History;
  readonly #keys = new Map<string, Key>();
  #sends = 0;

  constructor(history: History) {
    this.#history = history;
  }

  /** A value is JSON with an `amount`. Returns the function to call once the send is confirmed. */
  sent(name: string, value: Buffer | null): () => void {
    const key = this.#keys.get(name) ?? { versions: [], confirmed: 0 };
    this.#keys.set(name, key);
    const amount = value && (JSON.parse(value.toString()) as { amount: number }).amount;
    const sum = (key.versions.at(-1)?.sum ?? 0) + (amount ?? 0);
    const count = key.versions.push({ moment: this.#sends++, digest: value && digestOf(value), amount, sum });
    return () => {
      key.confirmed = Math.max(key.confirmed, count);
    };
  }

  /** Call it just before a read begins. */
  begin(read: string): Judge {
    const floors = new Map([...this.#keys].map(([name, { confirmed }]) => [name, confirmed]));
    return {
      latest: (kind, rows) => {
        for (const fault of this.#wrongRows(floors, rows)) this.#history.report(kind, `${read} ${fault}`);
      },
      sums: (rows) => {
        for (const fault of this.#wrongSums(floors, rows)) this.#history.report("sum", `${read} ${fault}`);
      },
    };
  }

  *#wrongRows(floors: Map<string, number>, rows: readonly Row[]): Generator<string> {
    const given = yield* this.#byKey(rows);
    for (const [name, { versions }] of this.#keys) {
      const floor = floors.get(name) ?? 0;
      const row = given.get(name);
      if (row ? "unreadable" in row : floor === 0) continue;
      const digest = row && "value" in row ? digestOf(row.value) : null;
      const count =
        1 +
        versions.findLastIndex((each) =>
          row && "amount" in row ? each.amount === row.amount : each.digest === digest,
        );
      if (count > 0 && count >= floor) continue;
      if (!row) yield `lacks ${name}, whose send ${floor} was confirmed before it`;
      else if (count === 0) yield `gave ${name} a value that was never sent to it`;
      else yield `gave send ${count} of ${name}, though send ${floor} was confirmed before it`;
    }
  }

  *#wrongSums(floors: Map<string, number>, rows: readonly KeySum[]): Generator<string> {
    const given = yield* this.#byKey(rows);
    const partitions = new Map<number, { lastCounted: number; firstLeftOut: number }>();
    for (const [name, { versions }] of this.#keys) {
      const floor = floors.get(name) ?? 0;
      const { partition, count = 0, sum = 0 } = given.get(name) ?? {};
      const last = versions[count - 1];
      if (count < floor || count > versions.length)
        yield `counted ${count} messages of ${name}, not ${floor} to ${versions.length}`;
      else if (sum !== (last?.sum ?? 0)) yield `summed ${count} messages of ${name} to ${sum}, not ${last?.sum}`;
      if (partition === undefined || !last) continue;
      const { lastCounted = -1, firstLeftOut = this.#sends } = partitions.get(partition) ?? {};
      partitions.set(partition, {
        lastCounted: Math.max(lastCounted, last.moment),
        firstLeftOut: Math.min(firstLeftOut, versions[count]?.moment ?? this.#sends),
      });
    }
    for (const [partition, { lastCounted, firstLeftOut }] of partitions)
      if (firstLeftOut < lastCounted)
        yield `counted #${lastCounted} of partition ${partition}, but not #${firstLeftOut}`;
  }

  *#byKey<T extends { readonly key: string }>(rows: readonly T[]): Generator<string, Map<string, T>> {
    const given = new Map<string, T>();
    for (const row of rows) {
      if (given.has(row.key)) yield `gave ${row.key} twice`;
      if (!this.#keys.has(row.key)) yield `gave ${row.key}, which nobody sent`;
      given.set(row.key, row);
    }
    return given;
  }
}
