import type { Reader as PulsekitReader } from "@pulsekit/client";
import { parseTopicName } from "@pulsekit/contracts";
import { Receiving } from "../consumer/receiving.ts";
import { failure } from "../errors.ts";
import type { Session } from "../session.ts";
import type { Message, MessageId, Reader as ReaderApi, ReaderConfig } from "../types/api.ts";
import { registerReader } from "./local-readers.ts";
import { Lookahead } from "./lookahead.ts";

/** How long looking ahead may hold up a send, or a read on a reader whose `hasNext()` has never been called. */
const SHORT_WAIT_MS = 3000;

export class Reader implements ReaderApi {
  readonly #receiving: Receiving;
  readonly #lookahead: Lookahead;
  readonly #session: Session;
  #unregister: (() => void) | undefined;
  #waitingReads = 0;
  #asked = false;

  static async start(source: PulsekitReader, listener: ReaderConfig["listener"], session: Session): Promise<Reader> {
    const reader = new Reader(source, session);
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

  /** Looks ahead after a send. A disconnected reader does not wait, so that it cannot hold up connected producers. */
  #noteSend(): Promise<void> | undefined {
    if (this.#waitingReads > 0) return undefined;
    if (this.#receiving.connected && !this.#lookahead.inDoubt) return this.#lookahead.refresh(SHORT_WAIT_MS);
    return this.#lookahead.refresh(0);
  }
}
