// A frame is: u32 size of the rest, u32 size of the command, the command, and for SEND and MESSAGE an entry.
import type { Command } from "./commands/command.ts";
import { writeEnvelope } from "./commands/envelope.ts";
import { writePerMessageCommand } from "./commands/per-message.ts";
import { stampChecksum, writeEntryHead } from "./entries/entry.ts";
import type { MessageMetadata } from "./generated/types.ts";
import { FieldWriter } from "./wire/field-writer.ts";

/** Up to this size, copying a payload into its frame is cheaper than writing it as a second buffer. */
const INLINE_PAYLOAD_BYTES = 2048;

/** A whole frame; or, given `entryLength`, the start of one, which that many bytes of an entry must follow. */
export function encodeCommand(command: Command, entryLength = 0): Buffer {
  const writer = startFrame(command, 64);
  writer.patchUint32(0, writer.length - 4 + entryLength);
  return writer.finish();
}

/** A SEND frame with its checksum, as buffers to write in order. A large payload is one of them, not a copy. */
export function encodeSend(command: Command<"send">, metadata: MessageMetadata, payload: Uint8Array): Uint8Array[] {
  const inline = payload.length <= INLINE_PAYLOAD_BYTES;
  const writer = startFrame(command, 160 + (inline ? payload.length : 0));
  const entryStart = writeEntryHead(writer, metadata);
  writer.patchUint32(0, writer.length - 4 + payload.length);
  if (!inline) return [stampChecksum(writer.finish(), entryStart, payload), payload];
  writer.raw(payload);
  return [stampChecksum(writer.finish(), entryStart)];
}

function startFrame(command: Command, capacity: number): FieldWriter {
  const writer = new FieldWriter(capacity);
  writer.skip(8);
  if (!writePerMessageCommand(writer, command)) writeEnvelope(writer, command);
  writer.patchUint32(4, writer.length - 8);
  return writer;
}
