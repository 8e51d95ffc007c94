import type { Message } from "@pulsekit/contracts";
import { abortable, readOptions, type WorkSet } from "@pulsekit/support";
import { asPulsekitError, clientError } from "../../errors.ts";
import type { Emit } from "../../events.ts";
import { readSignal } from "../../options.ts";
import { InboundMessage } from "../../receiving/received-message.ts";
import type { DeadLetterCallOptions, ReconsumeOptions } from "../consumer.ts";
import type { ConsumerSettings } from "../options.ts";
import type { Republisher, RetryCopy } from "./republisher.ts";

/** Writes a copy. Resolves with the name of the dead-letter topic if the copy went there. */
type Copy = (republisher: Republisher) => Promise<string | undefined>;

interface CopyStats {
  retriedMessages: number;
  deadLetteredMessages: number;
  pendingCopies: number;
}

/** What becomes of the original of a copy. */
interface Originals {
  /** Keeps the message from coming again while its copy is written. Throws if the consumer can no longer ack it. */
  hold(message: InboundMessage): void;
  ack(message: InboundMessage): void;
  nack(message: InboundMessage): void;
}

interface CopiesParts {
  readonly settings: ConsumerSettings;
  /** Absent if the consumer has no dead-letter policy. */
  readonly republisher: Republisher | undefined;
  readonly originals: Originals;
  /** What a close waits for. */
  readonly work: WorkSet;
  readonly emit: Emit;
}

/** Moves a consumer's messages to its retry and dead-letter topics. An original is acked only once its copy is stored. */
export class Copies {
  readonly stats: CopyStats = { retriedMessages: 0, deadLetteredMessages: 0, pendingCopies: 0 };
  readonly #parts: CopiesParts;

  constructor(parts: CopiesParts) {
    this.#parts = parts;
  }

  /** `Consumer.reconsumeLater`. */
  async retryOnRequest(message: Message<unknown>, options: ReconsumeOptions): Promise<void> {
    const copy = readOptions("reconsumeLater", options, (reader) => {
      readSignal(reader);
      if (reader.raw("delayMs") === undefined) throw reader.invalid("delayMs", "is required");
      return {
        delayMs: reader.integer("delayMs", 0, 0, 2 ** 48),
        properties: reader.properties("properties"),
        reason: reader.checked("reason", "a string", isString),
      };
    });
    if (!this.#parts.settings.retry)
      throw clientError("INVALID_OPTION", "reconsumeLater needs a consumer with retry: true");
    const received = asReceived("reconsumeLater", message);
    options.signal?.throwIfAborted();
    await abortable(this.retry(received, copy), options.signal);
  }

  /** `Consumer.deadLetter`. */
  async deadLetterOnRequest(message: Message<unknown>, options: DeadLetterCallOptions = {}): Promise<void> {
    const { reason } = readOptions("deadLetter", options, (reader) => {
      readSignal(reader);
      return { reason: reader.checked("reason", "a string", isString) ?? "The application gave no reason" };
    });
    if (!this.#parts.republisher)
      throw clientError("INVALID_OPTION", "deadLetter needs a consumer with deadLetter: true");
    const received = asReceived("deadLetter", message);
    options.signal?.throwIfAborted();
    await abortable(this.deadLetter(received, reason), options.signal);
  }

  retry(message: InboundMessage, copy: RetryCopy): Promise<void> {
    return this.#move(message, (republisher) => republisher.retry(message, copy));
  }

  deadLetter(message: InboundMessage, reason: string): Promise<void> {
    return this.#move(message, (republisher) => republisher.deadLetter(message, reason));
  }

  /** Stores the copy without acking the original, and resolves with whether it did. A failure is an `error` event. */
  storeDeadLetter(message: InboundMessage, reason: string): Promise<boolean> {
    const { work, emit } = this.#parts;
    const failed = (error: unknown): false => {
      emit("error", asPulsekitError(error, "REPUBLISH_FAILED", "Cannot write a dead letter"));
      return false;
    };
    return work.add(
      this.#store(message, (republisher) => republisher.deadLetter(message, reason)).then(() => true, failed),
    );
  }

  async close(): Promise<void> {
    await this.#parts.republisher?.close();
  }

  async #move(message: InboundMessage, copy: Copy): Promise<void> {
    const { originals, work } = this.#parts;
    originals.hold(message);
    const failed = (error: unknown): never => {
      originals.nack(message);
      throw error;
    };
    await work.add(this.#store(message, copy).then(() => originals.ack(message), failed));
  }

  async #store(message: InboundMessage, copy: Copy): Promise<void> {
    this.stats.pendingCopies++;
    const deadLetterTopic = await copy(this.#parts.republisher as Republisher).finally(
      () => this.stats.pendingCopies--,
    );
    if (deadLetterTopic === undefined) this.stats.retriedMessages++;
    else {
      this.stats.deadLetteredMessages++;
      this.#parts.emit("deadLettered", { topic: deadLetterTopic, message });
    }
  }
}

function isString(value: unknown): boolean {
  return typeof value === "string";
}

function asReceived(call: string, message: Message<unknown>): InboundMessage {
  if (message instanceof InboundMessage) return message;
  throw clientError("INVALID_MESSAGE", `${call} takes a message as it was received`);
}
