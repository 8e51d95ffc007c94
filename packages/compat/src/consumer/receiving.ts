import type { ReceivedMessage, Receiver, ReceiverStats, SeekTarget } from "@pulsekit/client";
import { PulsekitError } from "@pulsekit/contracts";
import { globalClock, MAX_DATE_MS, MAX_DELAY_MS, withDeadline } from "@pulsekit/support";
import { toInt64 } from "../config-reader.ts";
import { failure, perform, refusal } from "../errors.ts";
import { wrapMessage } from "../message.ts";
import { unwrapId } from "../message-id.ts";
import type { Session } from "../session.ts";
import type { Message, MessageId } from "../types/api.ts";

type AnyReceiver = Receiver<Buffer> & { stats(): ReceiverStats };

/** What consumers and readers do alike. */
export class Receiving {
  readonly #receiver: AnyReceiver;
  readonly #session: Session;
  #hasListener = false;
  #closed = false;
  #seeks = 0;

  constructor(receiver: AnyReceiver, session: Session) {
    this.#receiver = receiver;
    this.#session = session;
  }

  get closed(): boolean {
    return this.#closed || this.#session.closed.aborted;
  }

  get connected(): boolean {
    return !this.closed && this.#receiver.stats().connected;
  }

  listen(label: string, listener: (message: Message) => unknown): void {
    this.#hasListener = true;
    void this.#session.lanes.listen({
      label,
      receiver: this.#receiver,
      listener: (message) => (this.closed ? undefined : listener(wrapMessage(message))),
      epoch: () => this.#seeks,
    });
  }

  /** A timeout of 0 or less means no timeout. */
  async next(timeoutMs: number | undefined): Promise<Message> {
    this.throwUnlessPulling("receive message");
    try {
      return wrapMessage(this.#receiver.tryReceive() ?? (await this.#wait(Number(timeoutMs))));
    } catch (cause) {
      throw failure("receive message", cause);
    }
  }

  /** As in pulsar-client, the message that the id names is left out. */
  async seek(id: MessageId): Promise<null> {
    return this.#moveTo("seek message by id", unwrapId(id));
  }

  async seekTimestamp(timestamp: number): Promise<null> {
    const time = Math.min(Math.max(0, toInt64(Number(timestamp as unknown))), MAX_DATE_MS);
    return this.#moveTo("seek message by timestamp", new Date(time));
  }

  close(action: string): Promise<null> {
    this.#closed = true;
    return perform(action, () => this.#receiver.close());
  }

  throwIfClosed(action: string): void {
    if (this.closed) throw refusal(action, "CLOSED", "The consumer or reader is closed");
  }

  throwUnlessPulling(action: string): void {
    this.throwIfClosed(action);
    if (this.#hasListener) throw refusal(action, "INVALID_OPTION", "Its messages go to its listener");
  }

  async #wait(timeoutMs: number): Promise<ReceivedMessage> {
    if (!(timeoutMs >= 1 && timeoutMs <= MAX_DELAY_MS)) return this.#receiver.receive();
    const timedOut = (): Error =>
      new PulsekitError("TIMEOUT", `No message came within ${timeoutMs} ms`, { retriable: true });
    return withDeadline({ clock: globalClock, timeoutMs, timedOut }, (signal) => this.#receiver.receive({ signal }));
  }

  async #moveTo(action: string, target: SeekTarget): Promise<null> {
    this.throwIfClosed(action);
    await perform(action, () => this.#receiver.seek(target, { inclusive: false }));
    this.#seeks++;
    return null;
  }
}
