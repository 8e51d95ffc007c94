// The two ways in which a consumer comes to the end of its work on a segment.
import type { MessageIdAdv } from "@pulsekit/messageid";
import { type Clock, noop, sleep } from "@pulsekit/support";
import { clientError } from "../../errors.ts";
import type { PartitionConsumer } from "../partition-consumer.ts";

const HAND_OVER_POLL_MS = 20;
const CUT_CHUNKS_POLL_MS = 500;

/**
 * Withdraws the messages that the application has not received, and waits until it has acked or nacked the rest. The
 * segment's next consumer then repeats no handled message, and starts on no key that this consumer is still handling.
 */
export async function handOver(member: PartitionConsumer, clock: Clock, stop: AbortSignal): Promise<void> {
  // `acks` keeps counting a withdrawn message as delivered, so allow for the number withdrawn.
  for (let takenBack = member.stopDelivering(); member.acks.hasMoreInHandThan(takenBack); ) {
    await sleep(clock, HAND_OVER_POLL_MS, stop);
    takenBack += member.stopDelivering();
  }
}

/**
 * A segment can be sealed between two chunks of a message. The producer then resends the whole message to a child
 * segment. The leftover chunks would keep the sealed segment from draining, and so hold back its children. This
 * function acks them once they are the segment's whole backlog.
 */
export async function ackCutChunks(member: PartitionConsumer, clock: Clock, stop: AbortSignal): Promise<void> {
  for (let before = 0; ; ) {
    await sleep(clock, CUT_CHUNKS_POLL_MS, stop);
    const { attachment, topic } = member;
    const count = attachment?.awaitsEntries ? attachment.unfinishedChunks : 0;
    if (attachment && count > 0 && count === before) {
      const { connection, id: consumerId } = attachment.channel;
      const action = `give the stats of ${topic.fullName}`;
      const stats = await connection.request({ type: "consumerStats", consumerId }, action, stop).catch(noop);
      if (stats?.backlog === count && attachment.unfinishedChunks === count) attachment.abandonChunks();
    }
    before = count;
  }
}

/** For an ack that must be confirmed, and comes after the consumer has left the message's segment. */
export function leftSegmentError({ ledgerId, entryId, partition, topic }: MessageIdAdv): Error {
  return clientError(
    "ACK_FAILED",
    `Message ${ledgerId}:${entryId}:${partition}${topic ? ` of ${topic}` : ""} is no longer this consumer's to ack. Another consumer has it, or has acked it`,
  );
}
