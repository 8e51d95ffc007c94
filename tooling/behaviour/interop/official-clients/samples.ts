import { createHash, randomBytes } from "node:crypto";
import type { Message } from "@pulsekit/contracts";
import type { PeerMessage } from "./peer.ts";

export const mixed: PeerMessage[] = [
  { value: btoa("plain"), properties: {} },
  { value: btoa("keyed"), key: "customer-42", properties: { colour: "red", empty: "" }, eventTime: 1_700_000_000_123 },
  { value: btoa("\x00\xff\x80"), key: "日本😀", properties: { größe: "é😀", long: "x".repeat(300) } },
  { value: "", key: "no bytes", properties: {}, eventTime: 1 },
];

/** Each is over the 4 KiB below which Java does not compress. */
export const compressible: PeerMessage[] = ["first ", "second ", "third "].map((word) => ({
  value: Buffer.concat([randomBytes(100), Buffer.alloc(20_000, word)]).toString("base64"),
  properties: {},
}));

/** It shrinks when compressed, and is over the broker's limit of 5 MiB even then. */
export function oversized(): PeerMessage {
  const value = Buffer.concat([randomBytes(5_500_000), Buffer.alloc(2_585_120, "chunk ")]).toString("base64");
  return { value, key: "large", properties: { kind: "large" }, eventTime: 1_700_000_000_000 };
}

export const outgoing = (message: PeerMessage) => ({ ...message, value: Buffer.from(message.value, "base64") });

/** What must survive a crossing, with the value as a hash so that a failure prints briefly. */
export function content(message: PeerMessage | Message) {
  const { key, properties, eventTime } = message;
  const bytes = "data" in message ? message.data : Buffer.from(message.value, "base64");
  return {
    value: `${bytes.length} bytes, ${createHash("sha256").update(bytes).digest("hex")}`,
    key,
    properties,
    eventTime,
  };
}

export async function take(source: { receive(): Promise<Message> }, count: number) {
  const messages: Message[] = [];
  while (messages.length < count) messages.push(await source.receive());
  return messages;
}
