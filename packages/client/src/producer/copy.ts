import type { Message, OutgoingMessage } from "@pulsekit/contracts";
import { clientError } from "../errors.ts";
import { InboundMessage } from "../receiving/received-message.ts";
import type { Protection } from "./pending-message.ts";

/** A copy of a received message. It has several entries only if its chunks could not be decrypted. */
interface Copy {
  readonly message: OutgoingMessage<Uint8Array>;
  /** The key as it is on the wire. */
  readonly key: string | undefined;
  readonly entries: readonly { readonly payload: Uint8Array; readonly protection: Protection | undefined }[];
}

/** The fields of a received message that every copy keeps, in the form in which it is sent. */
export function contentOf(message: InboundMessage): OutgoingMessage<Uint8Array> {
  const { key, keyIsBase64, orderingKey, eventTime } = message;
  return {
    value: InboundMessage.isTombstone(message) ? null : message.data,
    key: key !== undefined && keyIsBase64 ? Buffer.from(key, "base64") : key,
    orderingKey,
    eventTime,
  };
}

/** Throws `INVALID_MESSAGE` if `original` cannot be copied faithfully. */
export function copyOf(
  original: Message<unknown> | readonly Message<unknown>[],
  properties: Readonly<Record<string, string>> | undefined,
  deliverAt?: number,
): Copy {
  const parts = [original].flat();
  if (!parts.every((part) => part instanceof InboundMessage) || parts[0] === undefined)
    throw clientError("INVALID_MESSAGE", "sendCopy takes a message as it was received");
  const [first] = parts;
  if (first.error && !["DECODE_FAILED", "DECRYPTION_FAILED"].includes(first.error.code))
    throw clientError("INVALID_MESSAGE", `There is no payload to copy. ${first.error.message}`);
  const chunk = first.encryption?.chunk;
  const isInPlace = ({ encryption }: InboundMessage, index: number): boolean =>
    encryption?.chunk?.uuid === chunk?.uuid && (encryption?.chunk?.index ?? 0) === index;
  if (parts.length !== (chunk?.count ?? 1) || !parts.every(isInPlace))
    throw clientError(
      "INVALID_MESSAGE",
      "sendCopy takes one message, or all chunks of an encrypted one in their order",
    );
  const { key, orderingKey } = first;
  const message = {
    ...contentOf(first),
    // Without any key, a key-shared subscription would scatter the chunks.
    orderingKey: orderingKey ?? (key === undefined ? chunk?.uuid : undefined),
    properties: properties ?? first.properties,
    deliverAt,
  };
  return { message, key, entries: parts.map((part) => ({ payload: part.data, protection: protectionOf(part) })) };
}

function protectionOf(part: InboundMessage): Protection | undefined {
  const protection = InboundMessage.protectionOf(part);
  if (!protection || !("stored" in protection) || !part.encryption?.chunk) return protection;
  return { stored: { ...protection.stored, ...InboundMessage.chunkFieldsOf(part) } };
}
