// The commands that a client handles once per entry, with dedicated code for speed. Property tests check that the
// results match those of protobufjs.
import type { Position } from "../generated/types.ts";
import { FieldReader, required } from "../wire/field-reader.ts";
import type { FieldWriter } from "../wire/field-writer.ts";
import type { Int64 } from "../wire/int64.ts";
import type { Command } from "./command.ts";

const SEND = 6;
const SEND_RECEIPT = 7;
const MESSAGE = 9;
const ACK = 10;

/** Writes the command's envelope and returns true, if it is one of those written here. */
export function writePerMessageCommand(writer: FieldWriter, command: Command): boolean {
  if (command.type === "send") writeSend(writer, command);
  else if (command.type === "ack" && command.corruption === undefined) writeAck(writer, command);
  else return false;
  return true;
}

/** Reads a delivery or a receipt in its usual layout, the type and then the body. Anything else gives `undefined`. */
export function readPerMessageCommand(buffer: Buffer, start: number, end: number): Command | undefined {
  const type = buffer[start + 1];
  if (
    end - start < 4 ||
    buffer[start] !== 1 * 8 ||
    (type !== MESSAGE && type !== SEND_RECEIPT) ||
    buffer[start + 2] !== type * 8 + 2
  )
    return undefined;
  const reader = new FieldReader(buffer, start + 3, end);
  reader.enter();
  return type === MESSAGE ? readDelivery(reader) : readReceipt(reader);
}

function writeSend(writer: FieldWriter, send: Command<"send">): void {
  writer.int(1, SEND);
  const start = writer.begin(SEND);
  writer.int(1, send.producerId);
  writer.int(2, send.sequenceId);
  writer.int(3, send.messageCount);
  writer.int(4, send.txnLow);
  writer.int(5, send.txnHigh);
  writer.int(6, send.highestSequenceId);
  writer.bool(7, send.isChunk);
  writer.end(start);
}

function writeAck(writer: FieldWriter, ack: Command<"ack">): void {
  writer.int(1, ACK);
  const start = writer.begin(ACK);
  writer.int(1, ack.consumerId);
  writer.int(2, ack.kind === "Cumulative" ? 1 : 0);
  for (const position of ack.positions ?? []) writePosition(writer, 3, position);
  writer.int(6, ack.txnLow);
  writer.int(7, ack.txnHigh);
  writer.int(8, ack.requestId);
  writer.end(start);
}

function writePosition(writer: FieldWriter, field: number, position: Position): void {
  const start = writer.begin(field);
  writer.int(1, position.ledgerId);
  writer.int(2, position.entryId);
  writer.int(3, position.partition);
  writer.int(4, position.batchIndex);
  if (position.ackSet) for (const word of position.ackSet) writer.int(5, word);
  writer.int(6, position.batchSize);
  if (position.firstChunk) writePosition(writer, 7, position.firstChunk);
  writer.end(start);
}

function readDelivery(reader: FieldReader): Command<"message"> {
  let consumerId: Int64 | undefined;
  let position: Position | undefined;
  let redeliveryCount: number | undefined;
  let ackSet: Int64[] | undefined;
  let epoch: Int64 | undefined;
  while (reader.more) {
    const tag = reader.tag();
    if (tag === 1 * 8) consumerId = reader.int64();
    else if (tag === 2 * 8 + 2) position = readPosition(reader);
    else if (tag === 3 * 8) redeliveryCount = reader.int32() >>> 0;
    else if (tag === 4 * 8 || tag === 4 * 8 + 2) ackSet = reader.int64s(tag, ackSet);
    else if (tag === 5 * 8) epoch = reader.int64();
    else reader.skip(tag);
  }
  return {
    type: "message",
    consumerId: required(consumerId, "consumer id"),
    position: required(position, "message id"),
    redeliveryCount,
    ackSet,
    epoch,
  };
}

function readReceipt(reader: FieldReader): Command<"sendReceipt"> {
  let producerId: Int64 | undefined;
  let sequenceId: Int64 | undefined;
  let position: Position | undefined;
  let highestSequenceId: Int64 | undefined;
  while (reader.more) {
    const tag = reader.tag();
    if (tag === 1 * 8) producerId = reader.int64();
    else if (tag === 2 * 8) sequenceId = reader.int64();
    else if (tag === 3 * 8 + 2) position = readPosition(reader);
    else if (tag === 4 * 8) highestSequenceId = reader.int64();
    else reader.skip(tag);
  }
  return {
    type: "sendReceipt",
    producerId: required(producerId, "producer id"),
    sequenceId: required(sequenceId, "sequence id"),
    position,
    highestSequenceId,
  };
}

// A delivery or a receipt is about one entry, so its position never names a first chunk.
function readPosition(reader: FieldReader): Position {
  let ledgerId: Int64 | undefined;
  let entryId: Int64 | undefined;
  let partition: number | undefined;
  let batchIndex: number | undefined;
  let ackSet: Int64[] | undefined;
  let batchSize: number | undefined;
  const outerEnd = reader.enter();
  while (reader.more) {
    const tag = reader.tag();
    if (tag === 1 * 8) ledgerId = reader.int64();
    else if (tag === 2 * 8) entryId = reader.int64();
    else if (tag === 3 * 8) partition = reader.int32();
    else if (tag === 4 * 8) batchIndex = reader.int32();
    else if (tag === 5 * 8 || tag === 5 * 8 + 2) ackSet = reader.int64s(tag, ackSet);
    else if (tag === 6 * 8) batchSize = reader.int32();
    else reader.skip(tag);
  }
  reader.leave(outerEnd);
  return {
    ledgerId: required(ledgerId, "ledger id"),
    entryId: required(entryId, "entry id"),
    partition,
    batchIndex,
    ackSet,
    batchSize,
  };
}
