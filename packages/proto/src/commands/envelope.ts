// Every command, by protobufjs. per-message.ts has quicker twins for the four that occur once per entry.
import { malformed } from "../errors.ts";
import { decodeMessage, encodeMessage, messageType } from "../wire/reflection.ts";
import type { Command, UnknownCommand } from "./command.ts";

const envelope = messageType("Envelope");

export function encodeEnvelope(command: Command): Uint8Array {
  return encodeMessage(envelope, { type: envelope.fields[command.type]?.id, [command.type]: command });
}

export function decodeEnvelope(bytes: Uint8Array): Command | UnknownCommand {
  const fields = decodeMessage(envelope, bytes) as { type: number } & Record<string, object | undefined>;
  const type = envelope.fieldsById[fields.type]?.name;
  if (type === undefined || type === "type") return { type: "unknown", code: fields.type };
  const body = fields[type];
  if (body === undefined && type !== "ping" && type !== "pong") throw malformed(`its ${type} command has no body`);
  return { type, ...body } as Command;
}
