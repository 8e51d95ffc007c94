import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { describeError, isPulsekitError, PulsekitError } from "@pulsekit/contracts";
import { type CarriedMessage, Group, type SchemaVersion, type TopicOutline } from "../carried-message.ts";
import { MAX_SCHEMA_VERSIONS } from "../read/source-schemas.ts";
import { badDump, dumpLines, notADump } from "./dump-lines.ts";
import { DUMP_FORMAT, DUMP_VERSION, parseGaps, parseMessage, parseSchema } from "./format.ts";
import { JsonFields } from "./json-fields.ts";

/** Reads a dump once, and checks it while reading. */
export class DumpReader {
  /** The reasons why the dump lacks something that the topic had. Complete only after the whole dump has been read. */
  readonly gaps: PulsekitError[] = [];
  readonly #schemas = new Map<string, SchemaVersion>();
  readonly #hash = createHash("sha256");
  #header: Omit<TopicOutline, "schemas"> | undefined;
  #line = 0;
  #messages = 0;
  #ended = false;

  /** Available once the first group has been yielded. */
  get outline(): TopicOutline {
    if (!this.#header) throw notADump();
    return { ...this.#header, schemas: [...this.#schemas.values()] };
  }

  /** Gives at least one group, which may be empty. Throws `BAD_DUMP`. */
  async *groups(input: AsyncIterable<Buffer | string>): AsyncGenerator<CarriedMessage[]> {
    const group = new Group<CarriedMessage>();
    for await (const lines of dumpLines(input)) {
      for (const line of lines) {
        const message = this.#read(line);
        if (message && group.add(message, line.length)) yield group.take();
      }
    }
    if (!this.#header) throw notADump();
    if (!this.#ended) {
      const problem = `The dump was cut short after ${this.#messages} messages: its closing line is missing`;
      this.gaps.push(new PulsekitError("DUMP_CUT_SHORT", problem));
    }
    yield group.take();
  }

  #read(line: Buffer): CarriedMessage | undefined {
    this.#line++;
    // Trimming also removes a byte-order mark and a carriage return, which an editor or a checkout may have added.
    const text = line.toString().trim();
    if (text === "") return undefined;
    let json: unknown;
    try {
      if (!isUtf8(line)) throw new Error("it is not UTF-8");
      json = JSON.parse(text);
      const message = this.#take(new JsonFields(json));
      this.#hash.update(text).update("\n");
      return message;
    } catch (cause) {
      if (isPulsekitError(cause)) throw cause;
      if (!this.#header) throw notADump();
      const isCut = json === undefined && line.at(-1) !== 0x0a && !this.#ended;
      if (isCut) return undefined;
      // The parser's own message quotes the line, whose payload may be confidential.
      const reason = cause instanceof SyntaxError ? "it is not JSON" : describeError(cause);
      throw badDump(`Line ${this.#line} of the dump is damaged: ${reason}`);
    }
  }

  #take(fields: JsonFields): CarriedMessage | undefined {
    if (!this.#header) return this.#begin(fields);
    if (this.#ended)
      throw badDump(`Line ${this.#line} comes after the end of the dump. Restore joined dumps one by one`);
    const type = fields.text("type");
    if (type === "message") {
      const message = parseMessage(fields, this.#schemas);
      this.#messages++;
      return message;
    }
    if (type === "end") return this.#end(fields);
    if (type !== "schema") throw new Error('its "type" is unknown');
    if (this.#schemas.size >= MAX_SCHEMA_VERSIONS) throw new Error(`it is schema number ${MAX_SCHEMA_VERSIONS + 1}`);
    const schema = parseSchema(fields);
    this.#schemas.set(schema.version, schema);
    return undefined;
  }

  #begin(fields: JsonFields): undefined {
    if (fields.raw("format") !== DUMP_FORMAT) throw notADump();
    const version = fields.count("version");
    if (version !== DUMP_VERSION)
      throw badDump(
        `The dump has version ${version}, and this release reads version ${DUMP_VERSION}. Upgrade Pulsekit`,
      );
    this.#header = { topic: fields.text("topic"), partitions: fields.count("partitions") };
  }

  #end(fields: JsonFields): undefined {
    const messages = fields.count("messages");
    this.gaps.push(...parseGaps(fields));
    if (messages !== this.#messages || fields.text("sha256") !== this.#hash.copy().digest("hex")) {
      const how =
        messages === this.#messages ? "its checksum differs" : `it has ${this.#messages} of ${messages} messages`;
      this.gaps.push(new PulsekitError("DUMP_CHANGED", `The dump was changed after it was written: ${how}`));
    }
    this.#ended = true;
  }
}
