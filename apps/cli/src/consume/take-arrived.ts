import type { Message, TopicReader } from "@pulsekit/contracts";

const MAX_MESSAGES = 1000;
const MAX_BYTES = 256 * 1024;

/** Waits for one message, and adds those that have arrived behind it, so that they can be handled in one go. */
export async function takeArrived(
  source: Pick<TopicReader, "receive" | "tryReceive">,
  most: number,
  signal: AbortSignal,
): Promise<Message[]> {
  const messages: Message[] = [];
  let bytes = 0;
  for (let next: Message | undefined = await source.receive({ signal }); next; next = source.tryReceive()) {
    messages.push(next);
    bytes += next.data.length;
    if (messages.length >= Math.min(most, MAX_MESSAGES) || bytes >= MAX_BYTES) break;
  }
  return messages;
}
