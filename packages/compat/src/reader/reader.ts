import type { Reader as PulsekitReader } from "@pulsekit/client";
import { parseTopicName } from "@pulsekit/contracts";
import { Receiving } from "../consumer/receiving.ts";
import { failure } from "../errors.ts";
import type { Message } from "../message.ts";
import type { MessageId } from "../message-id.ts";
import type { Session } from "../session.ts";
import { registerReader } from "./local-readers.ts";
import { Lookahead } from "./lookahead.ts";

/** Reads a topic from a position, without a subscription that lasts. */
export interface Reader {
  /** Rejects with "TimeOut" after `timeout` milliseconds. Default: waits for ever. */
  readNext(timeout?: number): Promise<Message>;
  /**
   * Whether `readNext` has a message. It knows of all that was stored before this reader's latest call resolved, and
   * of every send that this process has awaited. What others send since then shows once it has arrived.
   */
  hasNext(): boolean;
  isConnected(): boolean;
  /** Goes on with the message after this one. */
  seek(messageId: MessageId): Promise<null>;
  /** Goes on with the first message that was published at this time or later. */
  seekTimestamp(timestamp: number): Promise<null>;
  close(): Promise<null>;
}

/** How long looking ahead may hold up a send, or a read on a reader that has never been asked `hasNext()`. */
const SHORT_WAIT_MS = 3000;

export class OpenReader implements Reader {
  readonly #receiving: Receiving;
  readonly #lookahead: Lookahead;
  readonly #session: Session;
  #unregister: (() => void) | undefined;
  #waitingReads = 0;
  #asked = false;

  static async start(
    source: PulsekitReader,
    listener: ((message: Message, reader: Reader) => unknown) | undefined,
    session: Session,
  ): Promise<Reader> {
    const reader = new OpenReader(source, session);
    if (listener) reader.#receiving.listen(`[${source.topic}]`, (message) => listener(message, reader));
    else {
      reader.#unregister = registerReader(parseTopicName(source.topic).parent, () => reader.#noteSend());
      source.on("reconnected", () => reader.#lookAhead());
      session.onClose.add(reader.#unregister);
      await reader.#lookahead.refresh(session.operationTimeoutMs);
    }
    return reader;
  }

  private constructor(source: PulsekitReader, session: Session) {
    this.#receiving = new Receiving(source, session);
    this.#lookahead = new Lookahead(source);
    this.#session = session;
  }

  async readNext(timeout?: number): Promise<Message> {
    this.#waitingReads++;
    try {
      return await this.#receiving.next(timeout);
    } finally {
      this.#waitingReads--;
      const checked = this.#lookAhead();
      if (checked) await checked;
    }
  }

  hasNext(): boolean {
    const action = "check if next message is available";
    this.#receiving.throwIfClosed(action);
    this.#asked = true;
    try {
      return this.#lookahead.hasNext();
    } catch (cause) {
      throw failure(action, cause);
    }
  }

  isConnected(): boolean {
    return this.#receiving.connected;
  }

  seek(messageId: MessageId): Promise<null> {
    return this.#receiving.seek(messageId).finally(() => this.#lookAhead());
  }

  seekTimestamp(timestamp: number): Promise<null> {
    return this.#receiving.seekTimestamp(timestamp).finally(() => this.#lookAhead());
  }

  close(): Promise<null> {
    if (this.#unregister) {
      this.#unregister();
      this.#session.onClose.delete(this.#unregister);
    }
    return this.#receiving.close("close reader");
  }

  #lookAhead(): Promise<void> | undefined {
    // A read that is still waiting will look ahead when it ends.
    if (!this.#unregister || this.#receiving.closed || this.#waitingReads > 0) return undefined;
    const { operationTimeoutMs } = this.#session;
    return this.#lookahead.refresh(this.#asked ? operationTimeoutMs : Math.min(SHORT_WAIT_MS, operationTimeoutMs));
  }

  /** A reader that has lost its broker must not hold up the producers of a working one. */
  #noteSend(): Promise<void> | undefined {
    if (this.#waitingReads > 0) return undefined;
    if (this.#receiving.connected && !this.#lookahead.inDoubt) return this.#lookahead.refresh(SHORT_WAIT_MS);
    return this.#lookahead.refresh(0);
  }
}
