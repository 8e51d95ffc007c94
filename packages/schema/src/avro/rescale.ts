import { meaningOfShape, type Shape } from "../shape.ts";
import { logicalTypeOf } from "./logical.ts";

/**
 * Returns a function that converts a writer's underlying number to the reader's unit or scale, or `undefined` if there
 * is nothing to convert. The function throws for a value that would lose digits.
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

/** The unit or scale of the underlying number. */
function stepOf(shape: Shape): string | number | undefined {
  const meaning = meaningOfShape(shape);
  if (meaning?.kind === "decimal") return meaning.scale;
  return meaning && "unit" in meaning ? meaning.unit : meaning?.kind;
}
