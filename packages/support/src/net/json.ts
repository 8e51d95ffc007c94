/** Gives `undefined` in place of a syntax error, whose message would quote text that may be secret. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A field of a parsed value that need not be an object. */
export function jsonField(json: unknown, name: string): unknown {
  return typeof json === "object" && json !== null ? Reflect.get(json, name) : undefined;
}

/** As `jsonField`, but only if the field is a string that is not empty. */
export function jsonText(json: unknown, name: string): string | undefined {
  const value = jsonField(json, name);
  return typeof value === "string" && value !== "" ? value : undefined;
}
