// Fault: a shared subscription ties a chunked message to the consumer that got its first chunk, and keeps that tie
// after the consumer has left. No other consumer gets the message, and the subscription can stop altogether.
// Versions: seen on Pulsar 4.2.4.
// To reproduce: on a shared subscription, close a consumer with a queue of 1 in the middle of a message of many chunks.
// It can go when the oldest supported release gives the chunks of a consumer that has left to another.
import { type Clock, noop, withTimeout } from "@pulsekit/support";

/** A producer that sends no chunk for this long has probably gone. */
const CHUNK_WAIT_MS = 3000;

/** The part of an attachment that receives chunks. */
interface ChunkReceiver {
  readonly isAmidChunks: boolean;
  fetchOneMore(signal: AbortSignal): Promise<void>;
}

/** Lets the chunked messages that are under way finish before the consumer leaves, for about `limitMs` at most. */
export async function finishChunks(receiver: ChunkReceiver, clock: Clock, limitMs: number): Promise<void> {
  const deadline = clock.now() + limitMs;
  const limit = { clock, timeoutMs: CHUNK_WAIT_MS, timedOut: noop };
  while (receiver.isAmidChunks && clock.now() < deadline) {
    const came = await withTimeout(limit, (signal) => receiver.fetchOneMore(signal)).then(() => true, noop);
    if (!came) return;
  }
}
