import { Socket } from "node:net";
import { describeError, type Logger, PulsekitError } from "@pulsekit/contracts";
import { backoffMs, Condition, noop, onAbort, settledWithin, sleep, systemClock } from "@pulsekit/support";
import { type ChannelModel, connect, type Options } from "amqplib";
import { isConnectionRefusal } from "./faults.ts";
import type { AmqpSettings } from "./settings.ts";
import {
  allowsTransientQueues,
  canForbidTransientQueues,
  isTransientQueueRefusal,
  QUEUE_IN_PLACE_OF_TRANSIENT,
  TRANSIENT_QUEUE,
} from "./transient-queues.ts";

const CONNECT_TIMEOUT_MS = 10_000;
const MAX_RECONNECT_DELAY_MS = 5000;
const GOODBYE_MS = 2000;

/** Keeps one connection to RabbitMQ up. Publishers and subscriptions each restore their own channel on it. */
export class RabbitConnection {
  readonly settings: AmqpSettings;
  readonly logger: Logger;
  /**
   * The subscriptions that are being restored. Publishing waits for them. Otherwise a reply could arrive before its
   * queue exists again.
   */
  readonly restorations: Set<Promise<unknown>> = new Set();
  /** The error with which RabbitMQ closed the last connection, if it did so to refuse something that we sent. */
  closedBy: Error | undefined;
  readonly #reconnection = new Condition();
  readonly #lifetime = new AbortController();
  #model: ChannelModel | undefined;
  #socket: Socket | undefined;
  #hangUp: (() => void) | undefined;
  /** Checked again for each connection, because RabbitMQ may have been upgraded in between. */
  #allowsTransientQueues: Promise<boolean> | undefined;

  constructor(settings: AmqpSettings, logger: Logger) {
    this.settings = settings;
    this.logger = logger;
  }

  get connected(): boolean {
    return this.#model !== undefined;
  }

  /** The first attempt is not retried, so that a wrong address or password is reported at once. */
  async open(signal: AbortSignal | undefined): Promise<void> {
    signal?.throwIfAborted();
    const forget = onAbort(signal, () => this.#hangUp?.());
    try {
      await this.#dial();
    } catch (cause) {
      signal?.throwIfAborted();
      const reason = describeError(cause);
      const failed = `RabbitMQ at ${this.settings.address}`;
      if (reason.includes("ACCESS-REFUSED"))
        throw new PulsekitError("AUTHENTICATION_FAILED", `${failed} refused the login. Check the user and password`, {
          cause,
        });
      const message = `Could not connect to ${failed}: ${reason}. Check that it runs there, and has the URL's virtual host`;
      throw new PulsekitError("CONNECTION_FAILED", message, { cause, retriable: true });
    } finally {
      forget();
    }
  }

  async model(signal: AbortSignal): Promise<ChannelModel> {
    while (this.#model === undefined) await this.#reconnection.changed(signal);
    return this.#model;
  }

  /**
   * The flags for a non-exclusive queue that is deleted when its last consumer leaves. They are MSB's own flags
   * wherever RabbitMQ allows those.
   */
  async passingQueueFlags(model: ChannelModel, queue: string): Promise<Options.AssertQueue> {
    if (!canForbidTransientQueues(model)) return TRANSIENT_QUEUE;
    this.#allowsTransientQueues ??= this.#tryTransientQueue(model, queue);
    return (await this.#allowsTransientQueues) ? TRANSIENT_QUEUE : QUEUE_IN_PLACE_OF_TRANSIENT;
  }

  /** Waits before attempt number `attempt`, for longer each time. */
  async backOff(attempt: number, signal: AbortSignal): Promise<void> {
    const delayMs = backoffMs(attempt, this.settings.minReconnectDelayMs, MAX_RECONNECT_DELAY_MS);
    await sleep(systemClock, delayMs, signal).catch(noop);
  }

  /**
   * Call this after writing a frame. amqplib makes one system call for each frame, and this combines the writes of one
   * turn of the event loop.
   */
  joinWrites(): void {
    const socket = this.#socket;
    if (socket === undefined || socket.writableCorked > 0) return;
    socket.cork();
    // amqplib flushes in an immediate that it schedules on the next tick, so our immediate runs just after that flush.
    process.nextTick(() => setImmediate(() => socket.uncork()));
  }

  /** Waits for a closing handshake, but only briefly, because a stalled connection never finishes it. */
  farewell(handshake: Promise<unknown>): Promise<void> {
    return settledWithin(systemClock, GOODBYE_MS, handshake);
  }

  async close(): Promise<void> {
    this.#lifetime.abort();
    if (this.#model !== undefined) await this.farewell(this.#model.close());
    this.#hangUp?.();
  }

  async #dial(): Promise<void> {
    const socketLife = new AbortController();
    this.#hangUp = () => socketLife.abort();
    const model = await this.#connect(socketLife.signal);
    model.on("error", noop).once("close", (error: unknown) => {
      this.#model = this.#socket = undefined;
      this.closedBy = isConnectionRefusal(error) ? error : undefined;
      this.#allowsTransientQueues = isTransientQueueRefusal(error) ? Promise.resolve(false) : undefined;
      // After a missed heartbeat amqplib only half closes the socket.
      socketLife.abort();
      if (!this.#lifetime.signal.aborted) void this.#reconnect(error);
    });
    const { connection } = model;
    this.#socket = "stream" in connection && connection.stream instanceof Socket ? connection.stream : undefined;
    this.#model = model;
    this.#reconnection.notify();
  }

  #connect(signal: AbortSignal): Promise<ChannelModel> {
    const options = { ...this.settings.tls, noDelay: true, timeout: CONNECT_TIMEOUT_MS, signal };
    return connect(this.settings.url, options);
  }

  /**
   * Tests on a second connection, so that a refusal disturbs nothing. If no second connection can be opened, it tests
   * on `model`, and a refusal then causes a reconnect.
   */
  async #tryTransientQueue(model: ChannelModel, queue: string): Promise<boolean> {
    const socketLife = new AbortController();
    const forget = onAbort(this.#lifetime.signal, () => socketLife.abort());
    const spare = await this.#connect(socketLife.signal).catch(noop);
    const isAllowed = await allowsTransientQueues(spare ?? model, queue);
    if (spare) await this.farewell(spare.close());
    forget();
    socketLife.abort();
    return isAllowed;
  }

  async #reconnect(cause: unknown): Promise<void> {
    const { address } = this.settings;
    const { signal } = this.#lifetime;
    this.logger.warn({ address, err: cause }, `Lost RabbitMQ at ${address}: ${describeError(cause)}. Reconnecting`);
    for (let attempt = 0; ; attempt++) {
      await this.backOff(attempt, signal);
      if (signal.aborted) return;
      try {
        await this.#dial();
        return this.logger.info({ address }, `Reconnected to RabbitMQ at ${address}`);
      } catch (error) {
        this.logger.debug({ address, err: error }, `RabbitMQ at ${address} is still away: ${describeError(error)}`);
      }
    }
  }
}
