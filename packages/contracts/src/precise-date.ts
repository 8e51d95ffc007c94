const NANOS_PER_MILLI = 1_000_000n;

/**
 * A Date with nanosecond precision. An Avro timestamp that has digits below a millisecond is decoded as a
 * `PreciseDate`, and keeps those digits when it is sent again. `toISOString` and JSON include them, while `getTime` and
 * a copy made by `new Date` do not.
 */
export class PreciseDate extends Date {
  /** Nanoseconds past the millisecond of `getTime()`, from 0 to 999,999. */
  readonly extraNanoseconds: number;

  /** Takes nanoseconds from 1970-01-01T00:00Z. */
  constructor(epochNanoseconds: bigint) {
    if (typeof epochNanoseconds !== "bigint") throw new TypeError("A PreciseDate takes nanoseconds, as a bigint");
    const extra = ((epochNanoseconds % NANOS_PER_MILLI) + NANOS_PER_MILLI) % NANOS_PER_MILLI;
    super(Number((epochNanoseconds - extra) / NANOS_PER_MILLI));
    this.extraNanoseconds = Number(extra);
  }

  /** Nanoseconds from 1970-01-01T00:00Z. */
  get epochNanoseconds(): bigint {
    return nanosecondsOf(this);
  }

  /** The time with three, six or nine digits after the second, as many as it needs. */
  override toISOString(): string {
    const digits = String(this.extraNanoseconds)
      .padStart(6, "0")
      .replace(/(000)+$/, "");
    return `${super.toISOString().slice(0, -1)}${digits}Z`;
  }
}

/**
 * The nanoseconds since 1970-01-01T00:00Z of any valid Date. It reads `extraNanoseconds` rather than testing for
 * `PreciseDate`, because a program may have loaded two copies of this package.
 */
export function nanosecondsOf(date: Date & { readonly extraNanoseconds?: number }): bigint {
  return BigInt(date.getTime()) * NANOS_PER_MILLI + BigInt(date.extraNanoseconds ?? 0);
}
