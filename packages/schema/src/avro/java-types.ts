import type { ValueType } from "../value-type.ts";

// Jackson writes a number with the digits that it has, whatever the definition allows.
const unboundedDecimal = (scale: number): ValueType => ({ kind: "decimal", precision: Infinity, scale });

const INSTANT: ValueType = { kind: "timestamp", unit: "millis", local: false };
const TIME: ValueType = { kind: "time", unit: "millis" };

/** The classes that Java describes as records without fields. A `Duration` is written as seconds. */
const OPAQUE_CLASSES = new Map<string, ValueType>([
  ["java.util.Date", INSTANT],
  ["java.util.Calendar", INSTANT],
  ["java.util.GregorianCalendar", INSTANT],
  ["java.sql.Date", INSTANT],
  ["java.sql.Timestamp", INSTANT],
  ["java.sql.Time", TIME],
  ["java.time.Instant", INSTANT],
  ["java.time.OffsetDateTime", INSTANT],
  ["java.time.ZonedDateTime", INSTANT],
  ["java.time.LocalDateTime", { kind: "timestamp", unit: "millis", local: true }],
  ["java.time.LocalDate", { kind: "date" }],
  ["java.time.LocalTime", TIME],
  ["java.time.Duration", unboundedDecimal(0)],
]);

export function isJavaNumber(javaClass: string): boolean {
  return javaClass === "java.math.BigDecimal" || javaClass === "java.math.BigInteger";
}

/** The type of a JSON value whose definition has a logical type or names a Java class. */
export function declaredInJson(meaning: ValueType | undefined, javaClass: string): ValueType | undefined {
  if (meaning) return meaning.kind === "decimal" ? unboundedDecimal(meaning.scale) : meaning;
  return isJavaNumber(javaClass) ? unboundedDecimal(0) : undefined;
}

/** The type of a JSON value whose definition is a record with this name and no fields. */
export function javaRecordType(name: string): ValueType | undefined {
  return OPAQUE_CLASSES.get(name);
}
