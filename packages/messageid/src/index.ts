export { createAckSet, isUnacked } from "./ack-set.ts";
export { decodeMessageId, encodeMessageId } from "./bytes.ts";
export { compareEntries, compareMessageIds } from "./compare.ts";
export { formatMessageId } from "./format.ts";
export { batchMemberId, createMessageId, earliestMessageId, isBatch, latestMessageId } from "./message-id.ts";
export { messageIdFromJson, parseMessageId } from "./parse.ts";
export type { AckSet, MessageId, MessageIdAdv, MessageIdJson } from "./types.ts";
