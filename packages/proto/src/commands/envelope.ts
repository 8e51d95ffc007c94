// Reads and writes any command by its layout. per-message.ts has faster code for the four that occur once per entry.
import { PulsekitError } from "@pulsekit/contracts";
import { malformed } from "../errors.ts";
import type { FieldWriter } from "../wire/field-writer.ts";
import { layoutOf } from "../wire/layout.ts";
import { decodeMessage } from "../wire/read-message.ts";
import { writeField } from "../wire/write-message.ts";
import type { Command, UnknownCommand } from "./command.ts";

const envelope = layoutOf("Envelope");
const bodies = new Map(envelope.fields.map((field) => [field.name, field]));

export function writeEnvelope(writer: FieldWriter, command: Command): void {
  const body = bodies.get(command.type);
  if (!body) throw new PulsekitError("VALUE_OUT_OF_RANGE", `There is no command of the type "${command.type}"`);
  writer.int(1, body.number);
  writeField(writer, body, command);
}

export function decodeEnvelope(bytes: Buffer): Command | UnknownCommand {
  const fields = decodeMessage("Envelope", bytes) as { type: number } & Record<string, object | undefined>;
  const type = envelope.byNumber.get(fields.type)?.name;
  if (type === undefined || type === "type") return { type: "unknown", code: fields.type };
  const body = fields[type];
  if (body === undefined && type !== "ping" && type !== "pong") throw malformed(`its ${type} command has no body`);
  return { type, ...body } as Command;
}
