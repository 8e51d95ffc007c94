import { isPromise } from "node:util/types";
import {
  describeError,
  isPulsekitError,
  type Message,
  type Schema,
  type SchemaInfo,
  type SchemaRegistry,
} from "@pulsekit/contracts";
import { describeSchema, schemaFromInfo, type ValueType } from "@pulsekit/schema";
import { asWritten } from "@pulsekit/support";
import { VALUE } from "../column-names.ts";
import { isUsed, type UsedColumns } from "../plan/used-columns.ts";
import { uniqueNamer } from "../unique-namer.ts";
import { type ColumnType, columnType, fieldOf, isRecord, withBytesAsText } from "./column-types.ts";
import { METADATA_NAMES } from "./metadata.ts";
import {
  type PayloadProjection,
  type Payloads,
  type ReportProblem,
  type StagedPayload,
  withoutLoneSurrogates,
} from "./payloads.ts";

const UNDECODABLE = new Set(["DECODE_FAILED", "SCHEMA_NOT_FOUND", "INVALID_SCHEMA"]);

interface Column extends ColumnType {
  readonly name: string;
  readonly type: ValueType;
  /** The record's field that it holds, or `undefined` for the whole value. */
  readonly field: string | undefined;
}

/** The payloads of a topic with a schema: each is read with its writer's version, into the columns of the latest. */
export class RegisteredPayloads implements Payloads {
  readonly needed: boolean;
  readonly inferred = false;
  readonly #schema: Schema<unknown>;
  readonly #registry: SchemaRegistry;
  readonly #report: ReportProblem;
  readonly #columns: readonly Column[];
  readonly #used: readonly Column[];

  constructor(info: SchemaInfo, registry: SchemaRegistry, used: UsedColumns, report: ReportProblem) {
    this.#schema = schemaFromInfo(info);
    this.#registry = registry;
    this.#report = report;
    const type = describeSchema(info);
    const nameOf = uniqueNamer(METADATA_NAMES);
    this.#columns =
      type.kind === "record" && type.fields.length > 0
        ? type.fields.map((field) => ({
            name: nameOf(field.name),
            field: field.name,
            type: field.type,
            ...columnType(field.type),
          }))
        : [{ name: VALUE, field: undefined, type, ...columnType(type) }];
    this.#used = this.#columns.filter(({ name }) => isUsed(used, name));
    this.needed = this.#used.length > 0;
  }

  stage(message: Message): StagedPayload | Promise<StagedPayload> {
    try {
      const value = this.#schema.decode(asWritten(message), this.#registry);
      if (!isPromise(value)) return this.#encode(message, value);
      return value.then(
        (decoded) => this.#encode(message, decoded),
        (error: unknown) => this.#fail(message, error),
      );
    } catch (error) {
      return this.#fail(message, error);
    }
  }

  projection(): PayloadProjection {
    const members = this.#used.map(({ type }, index) => `c${index} ${columnType(withBytesAsText(type)).sql}`);
    return {
      fieldsType: this.needed ? `STRUCT(${members.join(", ")})` : undefined,
      columns: this.#columns.map((column) => {
        const index = this.#used.indexOf(column);
        return { name: column.name, sql: `${index < 0 ? "NULL" : `fields.c${index}`}::${column.sql}` };
      }),
    };
  }

  #encode(message: Message, value: unknown): StagedPayload {
    if (this.#used[0]?.field !== undefined && !isRecord(value)) return this.#fail(message, "it is not a record");
    let json = "";
    let problem: string | undefined;
    for (const [index, { name, field, encode }] of this.#used.entries()) {
      try {
        json += `,"c${index}":${encode(field === undefined ? value : fieldOf(value, field))}`;
      } catch (error) {
        problem ??= `in ${name}, ${describeError(error)}`;
      }
    }
    if (problem) this.#report(message, problem);
    return withoutLoneSurrogates(`{${json.slice(1)}}`);
  }

  #fail(message: Message, error: unknown): null {
    // An unreachable registry says nothing about the message.
    if (isPulsekitError(error) && !UNDECODABLE.has(error.code)) throw error;
    // An empty payload that the schema has no value for is how some clients write a tombstone.
    if (message.data.length === 0) return null;
    this.#report(message, describeError(isPulsekitError(error, "DECODE_FAILED") ? (error.cause ?? error) : error));
    return null;
  }
}
