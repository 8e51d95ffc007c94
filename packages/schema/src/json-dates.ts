import { dateFromText } from "@pulsekit/support";

/**
 * The Avro type of a Date that is written as ISO text. `jsonFormat` distinguishes it from Java's timestamps, whose JSON
 * form varies.
 */
export const ISO_TIMESTAMP = { type: "long", logicalType: "timestamp-millis", jsonFormat: "iso-8601" } as const;

const NANOS = { days: 86_400_000_000_000n, millis: 1_000_000n, micros: 1000n, nanos: 1n };

/** The unit of an integer that represents a date. */
export type DateUnit = keyof typeof NANOS;

const JAVA_INSTANT = /(?<=^|[:,[\s])(-?\d+)\.(\d{3})\d{6}(?=$|[,}\]\s])/g;

/** Reads the timestamps of one JSON text. */
export class JsonDates {
  readonly #text: string;
  #instants: Map<number, number> | undefined;

  constructor(text: string) {
    this.#text = text;
  }

  /** Converts a timestamp to a Date, and returns any other value unchanged. An integer counts `unit` from 1970. */
  revive(json: unknown, unit: DateUnit = "millis"): unknown {
    if (typeof json === "string") return dateFromText(json) ?? json;
    if (typeof json === "bigint") return valid(new Date(wholeMs(json, unit))) ?? json;
    if (typeof json !== "number") return json;
    const ms = this.#javaInstant(json) ?? (Number.isInteger(json) ? wholeMs(BigInt(json), unit) : Number.NaN);
    return valid(new Date(ms)) ?? json;
  }

  /**
   * Java writes an `Instant` as seconds with nine decimals. For a whole second, parsing drops the decimals, so only the
   * source text shows that the number is not milliseconds. The decimals count forward even before 1970: -1.750000000 is
   * 250 ms before 1970.
   */
  #javaInstant(parsed: number): number | undefined {
    this.#instants ??= new Map(
      Array.from(this.#text.matchAll(JAVA_INSTANT), ([all, seconds, ms]) => [
        Number(all),
        Number(seconds) * 1000 + Number(ms),
      ]),
    );
    return this.#instants.get(parsed);
  }
}

/** Rounds down, also before 1970. */
function wholeMs(count: bigint, unit: DateUnit): number {
  const nanos = count * NANOS[unit];
  return Number(nanos / NANOS.millis) - (nanos % NANOS.millis < 0n ? 1 : 0);
}

function valid(date: Date): Date | undefined {
  return Number.isNaN(date.getTime()) ? undefined : date;
}
