import { isRecord } from "@pulsekit/support";

/**
 * The members of a JSON object from a file. Each method checks its member's type, and throws a plain `Error` if wrong.
 */
export class JsonFields {
  readonly #members: Readonly<Record<string, unknown>>;

  constructor(json: unknown) {
    if (!isRecord(json)) throw new Error("it is not a JSON object");
    this.#members = json;
  }

  raw(name: string): unknown {
    return this.#members[name];
  }

  has(name: string): boolean {
    return this.raw(name) !== undefined;
  }

  text(name: string): string {
    const value = this.raw(name);
    if (typeof value === "string") return value;
    throw wrong(name, "a string");
  }

  /** An integer that is 0 or more. */
  count(name: string): number {
    const value = this.raw(name);
    if (typeof value === "number" && Number.isInteger(value) && value >= 0) return value;
    throw wrong(name, "a whole number");
  }

  list(name: string): readonly unknown[] {
    const value = this.raw(name);
    if (Array.isArray(value)) return value;
    throw wrong(name, "an array");
  }

  properties(name: string): Record<string, string> {
    const value = this.raw(name) ?? {};
    if (isRecord(value) && Object.values(value).every((each) => typeof each === "string"))
      return value as Record<string, string>;
    throw wrong(name, "an object of strings");
  }

  /** The member `name` as UTF-8 bytes, or else the member `nameBase64` decoded, or `undefined` if there is neither. */
  bytes(name: string): Buffer | undefined {
    if (this.has(name)) return Buffer.from(this.text(name));
    if (!this.has(`${name}Base64`)) return undefined;
    const text = this.text(`${name}Base64`);
    const bytes = Buffer.from(text, "base64");
    // Node skips characters that are not base64, so check the length to detect them.
    if (text.length % 4 === 0 && bytes.length === Buffer.byteLength(text, "base64")) return bytes;
    throw wrong(`${name}Base64`, "base64");
  }
}

function wrong(name: string, expected: string): Error {
  return new Error(`"${name}" must be ${expected}`);
}
