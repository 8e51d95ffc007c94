import type { SetupDocument } from "./setup.ts";

// The parser is loaded on first use, since most programs read no set-up.

/**
 * Reads a set-up from YAML or JSON text, without reading any file. Rejects with a `SetupError` if the set-up is
 * invalid. `name` is what error messages call the text.
 */
export async function parseSetup(text: string, name: string = "set-up"): Promise<SetupDocument> {
  return (await import("./parse.ts")).fromText(text, name);
}

/** Reads a set-up file in YAML or JSON, and the schema files that it names. Rejects with a `SetupError`. */
export async function readSetup(path: string): Promise<SetupDocument> {
  return (await import("./parse.ts")).fromFile(path);
}
