import { setImmediate as nextTurn } from "node:timers/promises";
import type { ReceivedMessage, Receiver } from "@pulsekit/client";
import { describeError, isPulsekitError, type Logger } from "@pulsekit/contracts";

export interface Listening {
  /** The prefix of this listener's log lines. */
  readonly label: string;
  readonly receiver: Receiver<Buffer>;
  readonly listener: (message: ReceivedMessage) => unknown;
  /** A number that changes at each seek. A message that was waiting for its lane during a seek is dropped. */
  epoch(): number;
}

/**
 * Imitates pulsar-client's listener threads, with one lane for each thread. The listeners of a lane run one call at a
 * time, each call is awaited, and programs may rely on that. A listener receives its next message only after its
 * previous call has ended, which applies backpressure to the broker.
 */
export class ListenerLanes {
  readonly #count: number;
  readonly #logger: Logger;
  /** For each lane, a promise that resolves when the last queued call has ended. */
  readonly #tails: Promise<void>[] = [];
  #assigned = 0;

  constructor(count: number, logger: Logger) {
    this.#count = count;
    this.#logger = logger;
  }

  /** Runs until the receiver is closed. It never rejects. */
  async listen(listening: Listening): Promise<void> {
    const lane = this.#assigned++ % this.#count;
    // The caller gets its consumer before the listener gets a message.
    await nextTurn();
    try {
      for (;;) {
        const message = await listening.receiver.receive();
        const epoch = listening.epoch();
        const call = (): Promise<void> | undefined =>
          epoch === listening.epoch() ? this.#call(listening, message) : undefined;
        await (this.#tails[lane] = (this.#tails[lane] ?? Promise.resolve()).then(call));
      }
    } catch (error) {
      if (!isPulsekitError(error, "CLOSED"))
        this.#logger.error({}, `${listening.label} Message listener stopped: ${describeError(error)}`);
    }
  }

  async #call({ label, listener }: Listening, message: ReceivedMessage): Promise<void> {
    try {
      await listener(message);
    } catch (error) {
      this.#logger.error({}, `${label} Message listener error in processing message: ${describeError(error)}`);
    }
  }
}
