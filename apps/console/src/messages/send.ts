import type { Client } from "@pulsekit/client";
import { type OutgoingMessage, parseTopicName, type Schema, type SchemaInfo } from "@pulsekit/contracts";
import { rowEncoder, schemaFromInfo } from "@pulsekit/schema";
import { badInput } from "../call.ts";
import type { Draft } from "../protocol.ts";

/** Publishes one message, under the topic's latest schema. It creates no topic. */
export async function sendDraft(client: Client, draft: Draft, signal: AbortSignal): Promise<string> {
  const { topic, key, keyIsBase64, orderingKey, eventTime, properties } = draft;
  await client.getPartitions(topic, { createTopic: false, signal });
  const found = await client.getSchema(topic, { signal });
  const info = found?.type === "None" ? undefined : found;
  if (new Set(properties.map(([name]) => name)).size < properties.length)
    throw badInput("Two properties have the same name.");
  const encoded = await encode(draft, info);
  const message: OutgoingMessage = {
    key: key !== undefined && keyIsBase64 ? fromBase64("key", key) : key,
    orderingKey: orderingKey === undefined ? undefined : fromBase64("ordering key", orderingKey),
    eventTime,
    properties: Object.fromEntries(properties),
    ...encoded,
  };
  const schema: Schema<Uint8Array | string> = {
    info,
    encode: (payload: Uint8Array | string) => payload,
    decode: ({ data }) => data,
  };
  // An edited message is addressed to its original's partition. With a key/value schema, the key is part of the edited
  // text. If the key has changed there, send to the whole topic, so that the new key picks the partition.
  const hasNewKey = keyIsBase64 && encoded.key !== undefined && Buffer.from(encoded.key).toString("base64") !== key;
  const target = hasNewKey ? parseTopicName(topic).parent : topic;
  const producer = await client.createProducer({ topic: target, schema, batching: false, chunking: true, signal });
  try {
    return (await producer.send(message, { signal })).toString();
  } finally {
    await producer.close();
  }
}

async function encode({ form, value }: Draft, info: SchemaInfo | undefined): Promise<OutgoingMessage> {
  if (form === "tombstone") return { value: null };
  if (!info) return { value: form === "base64" ? fromBase64("value", value) : value };
  if (form === "base64")
    throw badInput(`This topic has a schema of type ${info.type}, which bytes might not fit. Send the value as text.`);
  if (info.type === "String") return { value: await schemaFromInfo(info).encode(value) };
  const encoder = rowEncoder(info);
  const key = encoder.encodeKey?.(value);
  return { value: encoder.encode(value), ...(key && { key }) };
}

function fromBase64(what: string, typed: string): Buffer {
  const text = typed.replace(/\s/g, "");
  const bytes = Buffer.from(text, "base64");
  // Node ignores characters that are not base64, so encode the bytes again and compare.
  if (bytes.toString("base64").replace(/=+$/, "") !== text.replace(/={1,2}$/, ""))
    throw badInput(`The ${what} is not base64.`);
  return bytes;
}
