import { branchName, isObject, jsTypeOf, jsTypeOfShape, mapValues, type Shape, setField } from "../shape.ts";

const ESCAPE = "_0x";

/**
 * A name that avsc takes. It refuses the letters beyond ASCII that Java allows, and keeps names in plain objects,
 * where one such as "valueOf" seems to be there already.
 */
export function safeName(name: string): string {
  const safe = /^[A-Za-z_]\w*$/.test(name) && !(name in Object.prototype) && !name.startsWith(ESCAPE);
  return safe ? name : ESCAPE + Buffer.from(name, "utf16le").toString("hex");
}

export function safeTypeName(name: string): string {
  return name.split(".").map(safeName).join(".");
}

function realName(name: string): string {
  return name.startsWith(ESCAPE) ? Buffer.from(name.slice(ESCAPE.length), "hex").toString("utf16le") : name;
}

/** A value of this shape, with its fields, symbols and branches under their safe names, or their real ones. */
export function renamed(shape: Shape, value: unknown, to: "safe" | "real"): unknown {
  const pair = (real: string, safe: string): [from: string, to: string] =>
    to === "safe" ? [real, safe] : [safe, real];
  const fields = value as Record<string, unknown>;
  switch (shape.kind) {
    case "enum":
      return (to === "safe" ? safeName : realName)(value as string);
    case "list":
      return (value as unknown[]).map((item) => renamed(shape.items, item, to));
    case "map":
      return mapValues(fields, (item) => renamed(shape.values, item, to));
    case "record": {
      const record: Record<string, unknown> = {};
      for (const field of shape.fields) {
        const [before, after] = pair(field.name, safeName(field.name));
        setField(record, after, renamed(field.shape, fields[before], to));
      }
      return record;
    }
    case "union":
      for (const branch of shape.branches) {
        if (!shape.wrapped && jsTypeOfShape(branch) === jsTypeOf(value)) return renamed(branch, value, to);
        if (!shape.wrapped || !isObject(value)) continue;
        const [before, after] = pair(branchName(branch), safeTypeName(branchName(branch)));
        if (Object.hasOwn(value, before)) return { [after]: renamed(branch, value[before], to) };
      }
      return value;
    default:
      return value;
  }
}
