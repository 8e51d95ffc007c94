import { meaningOfShape, type Shape } from "../shape.ts";
import { logicalTypeOf } from "./logical.ts";

/**
 * Turns a writer's underlying number into the reader's, where they count in different units or scales. It throws for a
 * value that would lose digits. Gives `undefined` where there is nothing to convert.
 */
export function rescaling(writer: Shape, reader: Shape): ((value: unknown) => unknown) | undefined {
  if (stepOf(writer) === stepOf(reader)) return undefined;
  const [from, to] = [writer, reader].map((shape) =>
    logicalTypeOf(shape.kind === "fixed" ? { type: "fixed", size: shape.size } : {}, meaningOfShape(shape)),
  );
  if (!from || from.family !== to?.family) return undefined;
  return (value) => {
    const converted = to.write(from.read(value));
    return reader.kind === "int64" ? BigInt(converted as number | bigint) : converted;
  };
}

/** What the underlying number counts. */
function stepOf(shape: Shape): string | number | undefined {
  const meaning = meaningOfShape(shape);
  if (meaning?.kind === "decimal") return meaning.scale;
  return meaning && "unit" in meaning ? meaning.unit : meaning?.kind;
}
