import { nanosecondsOf } from "@pulsekit/contracts";
import { DAY_MS } from "@pulsekit/support";
import { timestampType, timeType } from "../avro/logical-times.ts";
import type { PrimitiveValues } from "../primitive.ts";
import { toBoolean, toBytes, toDay, toFloat, toText, toTime, toWholeNumber, wholeNumberOf } from "./scalars.ts";

export function primitiveColumnType(name: keyof PrimitiveValues): "number" | "text" {
  return /^(?:Int\d+|Float|Double)$/.test(name) ? "number" : "text";
}

/** A row's value as the primitive schema takes it. A whole number for a time is the count that the schema stores. */
export function primitiveValue(
  name: keyof PrimitiveValues,
  value: unknown,
  { cells = false, utc = false }: { readonly cells?: boolean | undefined; readonly utc?: boolean | undefined },
): unknown {
  switch (name) {
    case "Bytes":
      return toBytes(value);
    case "String":
      return toText(value);
    case "Bool":
      return toBoolean(value);
    case "Int8":
    case "Int16":
    case "Int32":
      return Number(toWholeNumber(value));
    case "Int64":
      return toWholeNumber(value);
    case "Float":
      return toFloat(value, "float");
    case "Double":
      return toFloat(value, "double");
    case "Date":
    case "Time":
    case "Timestamp":
      return new Date(Number(wholeNumberOf(value) ?? timestampType("millis").write(toTime(value, false, utc))));
    case "Instant":
    case "LocalDateTime":
      return wholeNumberOf(value) ?? nanosecondsOf(toTime(value, name === "LocalDateTime", utc));
    case "LocalDate":
      return toDay(value, cells).getTime() / DAY_MS;
    case "LocalTime":
      return wholeNumberOf(value) ?? timeType("nanos").write(value);
  }
}
