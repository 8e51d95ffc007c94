import type { CopyOptions, Message, OutgoingMessage, WaitOptions } from "@pulsekit/contracts";
import type { MessageId } from "@pulsekit/messageid";
import { compressionCodes, loadCodec } from "@pulsekit/proto";
import {
  abortable,
  heldFor,
  isPromise,
  noop,
  type OptionNames,
  settledWithin,
  warnOfUnknownOptions,
  withSignals,
} from "@pulsekit/support";
import { signalOf, warnOfUnknownFields } from "../call-options.ts";
import { pacedCodec } from "../compression/paced-codec.ts";
import type { ClientContext } from "../context.ts";
import { Encryptor } from "../encryption/encryptor.ts";
import { asPulsekitError, closedError } from "../errors.ts";
import { Emitter } from "../events.ts";
import { interceptSend } from "../interceptor.ts";
import { CLOSE_WAIT_MS } from "../link/link.ts";
import { OpenTransaction } from "../transaction/transaction.ts";
import { Admission, chargeOf } from "./admission.ts";
import { copyOf } from "./copy.ts";
import type { ProducerSettings } from "./options.ts";
import { PartitionRoutes } from "./partition-routes.ts";
import { PendingMessage, type Protection } from "./pending-message.ts";
import type { Producer, ProducerStats, SendOptions } from "./producer.ts";
import type { Routes, RoutesParts } from "./routes.ts";
import { SegmentRoutes } from "./segment-routes.ts";

/** On close, a connected broker has this many periods of `CLOSE_WAIT_MS` to confirm the next send. */
const CLOSE_WAITS_WHILE_CONNECTED = 3;
/** Only this many sends are checked for unknown fields, because a misspelt field shows up in the first sends. */
const CHECKED_SENDS = 1000;
const SEND_OPTIONS: OptionNames<SendOptions> = { signal: true, transaction: true };
const COPY_OPTIONS: OptionNames<CopyOptions> = { signal: true, properties: true, deliverAt: true };

/** The producer. It encodes and admits messages, and its routes then pass them to a partition or a segment. */
export class PartitionedProducer<T> extends Emitter implements Producer<T> {
  readonly #context: ClientContext;
  readonly #settings: ProducerSettings<T>;
  readonly #routes: Routes<T>;
  readonly #admission: Admission;
  readonly #intercepted: boolean;
  readonly #stop = new AbortController();
  readonly #onClosed: () => void;
  readonly #totals = { sentMessages: 0, sentBytes: 0, failedMessages: 0 };
  #sendsToCheck = CHECKED_SENDS;
  #closing: Promise<void> | undefined;

  constructor(context: ClientContext, settings: ProducerSettings<T>, onClosed: () => void) {
    super(context.settings.logger, context.emit);
    this.#context = context;
    this.#settings = settings;
    this.#onClosed = onClosed;
    this.#admission = new Admission(settings, context.memory, context.settings.clock);
    const parts: RoutesParts<T> = {
      ...{ context, settings, admission: this.#admission, emit: this.emit, stop: this.#stop.signal },
      settled: (messages, stored) => this.#settled(messages, stored),
    };
    this.#routes = settings.topic.scalable ? new SegmentRoutes(parts) : new PartitionRoutes(parts);
    this.#intercepted = context.settings.interceptors.some((interceptor) => interceptor.send !== undefined);
  }

  get topic(): string {
    return this.#settings.topic.fullName;
  }

  get isScalable(): boolean {
    return this.#settings.topic.scalable ?? false;
  }

  get name(): string {
    return this.#settings.name ?? this.#routes.producers[0]?.name ?? "";
  }

  get lastSequenceId(): bigint {
    return this.#routes.producers.reduce(
      (highest, { lastSequenceId }) => (lastSequenceId > highest ? BigInt(lastSequenceId) : highest),
      -1n,
    );
  }

  open(signal: AbortSignal | undefined): Promise<void> {
    const { compression, encryption } = this.#settings;
    const { clock, pauseClock } = this.#context.settings;
    return withSignals([signal, this.#stop.signal], async (opening) => {
      const encryptor =
        encryption && new Encryptor(encryption, this.topic, clock, (error) => this.emit("error", error));
      await abortable(Promise.resolve(encryptor?.key()), opening);
      const tools = {
        encryptor,
        compression: compression && {
          code: compressionCodes[compression],
          codec: pacedCodec(await heldFor(clock, "the loading of a codec", loadCodec(compression)), pauseClock),
        },
      };
      await this.#routes.open(tools, opening);
    });
  }

  send(message: OutgoingMessage<T>, options?: SendOptions): Promise<MessageId> {
    if (this.#sendsToCheck > 0) {
      this.#sendsToCheck--;
      warnOfUnknownFields(message, this.#context.settings);
    }
    if (options !== undefined) warnOfUnknownOptions("send", options, SEND_OPTIONS, this.#context.settings);
    if (this.#intercepted) return this.#sendIntercepted(message, options);
    return options === undefined ? this.sendProtected(message, undefined) : this.#sendWith(message, options);
  }

  /** The basic send, without interceptors or options. Retry and dead-letter copies use it too. */
  sendProtected(
    message: OutgoingMessage<T>,
    protection: Protection | undefined,
    transaction?: OpenTransaction,
    signal?: AbortSignal,
  ): Promise<MessageId> {
    return new Promise((resolve, reject) => {
      if (this.#closing) throw this.#closedError();
      const pending = new PendingMessage(message, resolve, reject, this.#context.settings);
      let preparation = this.#encode(message.value, pending);
      // If the router throws, nothing else would handle a rejection of the encoding.
      preparation?.catch(noop);
      const route = this.#routes.routeOf(message, pending.key);
      pending.protection = protection;
      if (transaction) {
        pending.txnId = transaction.txnId;
        preparation = Promise.all([preparation, route.join(pending, transaction)]);
      }
      this.#admission.admit(pending, route, preparation, signal);
    });
  }

  async sendCopy(original: Message<unknown> | readonly Message<unknown>[], options?: CopyOptions): Promise<MessageId> {
    warnOfUnknownOptions("sendCopy", options, COPY_OPTIONS, this.#context.settings);
    options?.signal?.throwIfAborted();
    if (this.#closing) throw this.#closedError();
    const { message, key, entries } = copyOf(original, options?.properties, options?.deliverAt);
    // It is routed once, since the chunks of a message must share a partition.
    const route = this.#routes.routeOf(message as OutgoingMessage<T>, key);
    const sends = entries.map(
      ({ payload, protection }) =>
        new Promise<MessageId>((resolve, reject) => {
          const pending = new PendingMessage(message, resolve, reject, this.#context.settings);
          // An encrypted tombstone has both the flag and a payload, its authentication tag.
          if (message.value === null) pending.setPayload(null);
          pending.setPayload(payload);
          pending.protection = protection;
          this.#admission.admit(pending, route, undefined, undefined);
        }),
    );
    const ids = await abortable(Promise.all(sends), options?.signal);
    const last = ids.at(-1) as MessageId;
    // If a segment was sealed between two chunks, they are in different segments and can never be joined. Send again.
    return ids.every(({ partition }) => partition === last.partition) ? last : this.sendCopy(original, options);
  }

  async flush(options?: WaitOptions): Promise<void> {
    const signal = signalOf("flush", options, this.#context.settings);
    signal?.throwIfAborted();
    // The first flush makes room for the messages that await admission, and the second sends them.
    await Promise.all([this.#routes.flush(signal), this.#admission.passed(signal)]);
    await this.#routes.flush(signal);
  }

  stats(): ProducerStats {
    const { pendingMessages, pendingBytes } = this.#admission;
    return {
      connected: this.#connected(),
      partitions: this.#routes.producers.length,
      ...this.#totals,
      pendingMessages,
      pendingBytes,
    };
  }

  close(): Promise<void> {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #sendWith(message: OutgoingMessage<T>, { signal, transaction }: SendOptions): Promise<MessageId> {
    const open = transaction && OpenTransaction.from(transaction);
    const sent = signal?.aborted ? Promise.reject(signal.reason) : this.sendProtected(message, undefined, open, signal);
    return abortable(open ? open.track(sent) : sent, signal);
  }

  #sendIntercepted(message: OutgoingMessage<T>, options: SendOptions = {}): Promise<MessageId> {
    const { interceptors, url } = this.#context.settings;
    return interceptSend(interceptors, { url, topics: [this.#settings.topic.parent] }, (changed) =>
      this.#sendWith(changed as OutgoingMessage<T>, options),
    )(message);
  }

  #encode(value: T | null, pending: PendingMessage): Promise<unknown> | undefined {
    const { schema } = this.#settings;
    if (!schema || value === null) {
      pending.setPayload(value);
      return undefined;
    }
    const failed = (cause: unknown): never => {
      throw asPulsekitError(cause, "ENCODE_FAILED", `Cannot encode a message for ${this.topic}`);
    };
    try {
      if (schema.encodeKey) pending.setKey(schema.encodeKey(value));
      const payload = schema.encode(value);
      if (isPromise(payload)) return payload.then((encoded) => pending.setPayload(encoded), failed);
      pending.setPayload(payload);
      return undefined;
    } catch (cause) {
      return failed(cause);
    }
  }

  #settled(messages: readonly PendingMessage[], stored: boolean): void {
    let charge = 0;
    let bytes = 0;
    for (const message of messages) {
      charge += chargeOf(message);
      bytes += message.payloadSize;
    }
    if (stored) {
      this.#totals.sentMessages += messages.length;
      this.#totals.sentBytes += bytes;
    } else this.#totals.failedMessages += messages.length;
    this.#admission.release(messages.length, charge);
  }

  async #close(): Promise<void> {
    this.#stop.abort(this.#closedError());
    const flushed = this.flush();
    let receipts = 0;
    this.#routes.watchReceipts(() => receipts++);
    for (
      let idleWaits = 0;
      this.#admission.pendingMessages > 0 && idleWaits < (this.#connected() ? CLOSE_WAITS_WHILE_CONNECTED : 1);
    ) {
      const before = receipts;
      await settledWithin(this.#context.settings.pauseClock, CLOSE_WAIT_MS, flushed);
      idleWaits = receipts === before ? idleWaits + 1 : 0;
    }
    this.#admission.dismissAll(this.#closedError());
    await this.#routes.close();
    this.#onClosed();
  }

  #connected(): boolean {
    return this.#routes.producers.every((partition) => partition.connected);
  }

  #closedError(): Error {
    return closedError(`The producer of ${this.topic}`);
  }
}
