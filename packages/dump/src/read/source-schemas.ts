import { PulsekitError, type SchemaRegistry } from "@pulsekit/contracts";
import type { SchemaVersion } from "../carried-message.ts";
import type { Report } from "../report.ts";

export const MAX_SCHEMA_VERSIONS = 1000;

/** The versions of the schema of the topic that is being read. */
export class SourceSchemas {
  readonly #registry: SchemaRegistry;
  readonly #topic: string;
  readonly #report: Report;
  readonly #signal: AbortSignal;
  readonly #known = new Map<string, SchemaVersion | undefined>();

  constructor(registry: SchemaRegistry, topic: string, report: Report, signal: AbortSignal) {
    this.#registry = registry;
    this.#topic = topic;
    this.#report = report;
    this.#signal = signal;
  }

  /** All versions, oldest first. The binary protocol cannot list them, so this asks for each number from 0 upwards. */
  async list(): Promise<SchemaVersion[]> {
    const versions: SchemaVersion[] = [];
    if (!(await this.#registry.getSchema(this.#topic, { signal: this.#signal }))) return versions;
    for (;;) {
      const version = Buffer.alloc(8);
      version.writeUInt32BE(versions.length, 4);
      const found = await this.#load(version);
      if (!found) return versions;
      versions.push(found);
    }
  }

  /** The version that a message names. If the registry no longer has it, a gap is reported. */
  find(version: Uint8Array): SchemaVersion | undefined | Promise<SchemaVersion | undefined> {
    const name = nameOf(version);
    if (this.#known.has(name)) return this.#known.get(name);
    return this.#load(version).then((found) => {
      if (found) return found;
      this.#known.set(name, undefined);
      const problem = `The registry no longer has version ${name} of the schema of ${this.#topic}. The messages that it wrote keep their bytes, and have no schema`;
      this.#report.gap(new PulsekitError("SCHEMA_NOT_FOUND", problem));
      return undefined;
    });
  }

  async #load(version: Uint8Array): Promise<SchemaVersion | undefined> {
    const info = await this.#registry.getSchema(this.#topic, { version, signal: this.#signal });
    if (this.#known.size >= MAX_SCHEMA_VERSIONS)
      throw new PulsekitError(
        "UNSUPPORTED",
        `${this.#topic} has ${MAX_SCHEMA_VERSIONS} versions of its schema or more`,
      );
    if (!info) return undefined;
    if (info.type === "External") {
      const problem = `${this.#topic} keeps its schemas in an external registry, and a copy would lack the schema id of each message`;
      throw new PulsekitError("UNSUPPORTED", problem);
    }
    const found = { version: nameOf(version), info };
    this.#known.set(found.version, found);
    return found;
  }
}

function nameOf(version: Uint8Array): string {
  return String(version.reduce((number, byte) => number * 256n + BigInt(byte), 0n));
}
