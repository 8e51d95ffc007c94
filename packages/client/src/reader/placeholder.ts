import type { Unreadable } from "../receiving/entry-decoder.ts";
import { InboundMessage } from "../receiving/received-message.ts";

const NO_METADATA = { producerName: "", sequenceId: -1, publishTime: 0 };

/**
 * A message that stands in for an unreadable entry. It has no key if the entry is a batch, because a batch's key
 * belongs to only one member.
 */
export function placeholderFor({ id, metadata = NO_METADATA, error }: Unreadable): InboundMessage {
  const own = "batchSize" in metadata && metadata.batchSize !== undefined ? {} : metadata;
  return InboundMessage.markUnreadable(
    new InboundMessage(id, Buffer.alloc(0), { metadata, dataKey: undefined, redeliveryCount: 0 }, own),
    error,
  );
}
