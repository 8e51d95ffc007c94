import { UsageError } from "../failure.ts";

/** A policy's value from the command line: one plain value, one JSON object, or `field=value` words. */
export function policyFromWords(words: readonly string[]): unknown {
  const [first = ""] = words;
  if (words.length === 1 && (first.startsWith("{") || !first.includes("="))) return typed(first);
  const fields = new Map<string, unknown>();
  for (const word of words) {
    const [, name, value = ""] = /^(\w+)=(.*)$/s.exec(word) ?? [];
    if (name === undefined) throw new UsageError(`Write each field as name=value, not as ${word}`);
    if (fields.has(name)) throw new UsageError(`The field ${name} is given twice`);
    fields.set(name, typed(value));
  }
  return Object.fromEntries(fields);
}

/** Formats a policy's value as words that `policyFromWords` can parse. */
export function policyToWords(value: unknown): string {
  if (typeof value !== "object" || value === null) return String(value);
  return Object.entries(value)
    .map(([name, field]) => `${name}=${String(field)}`)
    .join(" ");
}

function typed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    if (text.startsWith("{"))
      throw new UsageError("The value is not valid JSON. Its fields can also be written as name=value");
    return text;
  }
}
