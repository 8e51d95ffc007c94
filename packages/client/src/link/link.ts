import type { PulsekitError, TopicName } from "@pulsekit/contracts";
import type { Command } from "@pulsekit/proto";
import {
  abortable,
  Condition,
  isRetriable,
  noop,
  type RetryPolicy,
  retrying,
  settledWithin,
  shownName,
  sleep,
  WorkSet,
  withSignals,
  withTimeout,
} from "@pulsekit/support";
import type { SlotClaim } from "../connection/producer-slots.ts";
import type { ClientContext } from "../context.ts";
import { asPulsekitError, causedError, clientError, closedError, hasCode } from "../errors.ts";
import type { Emit } from "../events.ts";
import { brokerAddress, type Lookup } from "../lookup/lookup.ts";
import type { Channel, Role } from "./role.ts";

/** How long `close` waits for a broker that has gone quiet. */
export const CLOSE_WAIT_MS = 3000;
/** A broker does not say when a policy has stopped refusing a producer, so the producer retries at least this often. */
const POLICY_RETRY_MS = 1000;
const FINAL_REFUSALS = [
  "TOPIC_NOT_FOUND",
  "SUBSCRIPTION_NOT_FOUND",
  "TOPIC_TERMINATED",
  "PRODUCER_FENCED",
  "INCOMPATIBLE_SCHEMA",
] as const;

type State =
  | { readonly kind: "connecting" }
  /** The link left its channel on purpose, and no attempt to attach a new channel has failed yet. */
  | { readonly kind: "replacing" }
  | { readonly kind: "ready"; readonly channel: Channel }
  | { readonly kind: "ended" };

/**
 * Keeps a producer, consumer or watch attached to its broker: it looks up, connects, attaches, and backs off after a
 * failure. All reconnecting happens here, with at most one attempt in force at a time.
 */
export class Link {
  readonly #context: ClientContext;
  readonly #topic: TopicName;
  readonly #role: Role;
  readonly #emit: Emit;
  readonly #stop = new AbortController();
  readonly #stateChange = new Condition();
  readonly #operations = new WorkSet();
  /**
   * A producer keeps its id across reconnects, because its encoded frames contain the id. A consumer takes a new id
   * each time, so that late frames for the old channel do not reach it.
   */
  readonly #fixedId: number | undefined;
  #state: State = { kind: "connecting" };
  /** The previous channel, kept while the role still accepts late commands from it. */
  #left: Channel | undefined;
  #migratedTo: Lookup | undefined;
  /** The message of the last policy refusal reported since the last attach, so that it is not reported twice. */
  #reportedRefusal: string | undefined;
  #claim: SlotClaim | undefined;
  /** The cause of a `disconnected` event that no `reconnected` has followed yet. */
  #lostBy: PulsekitError | undefined;

  constructor(context: ClientContext, topic: TopicName, role: Role, emit: Emit, fixedId?: number) {
    this.#context = context;
    this.#topic = topic;
    this.#role = role;
    this.#emit = emit;
    this.#fixedId = fixedId;
  }

  get channel(): Channel | undefined {
    return this.#state.kind === "ready" ? this.#state.channel : undefined;
  }

  /**
   * The state for health checks. Leaving a channel on purpose does not count as an outage unless the next attach fails.
   */
  get isConnected(): boolean {
    return this.#state.kind === "ready" || this.#state.kind === "replacing";
  }

  /**
   * Attaches for the first time. Gives up at the operation timeout, and on any error that is not known to be temporary.
   * If `goesOnLater` returns true for an error, this resolves, and the link keeps trying in the background as after
   * `start`.
   */
  async open(signal: AbortSignal | undefined, goesOnLater?: (error: unknown) => boolean): Promise<void> {
    this.#claimSlot();
    try {
      await withSignals([signal, this.#stop.signal], (stop) =>
        retrying(
          this.#retryPolicy(this.#context.settings.operationTimeoutMs),
          stop,
          () => this.#attempt(stop),
          (error) => {
            if (goesOnLater?.(error)) return false;
            if (this.#role.tolerates?.(error)) return true;
            if (!isRetriable(error)) return false;
            if (this.#isPolicyRefusal(error)) this.#reportOnce(error);
            return true;
          },
        ),
      );
    } catch (error) {
      if (goesOnLater?.(error)) return this.start();
      this.#end(this.#closedError());
      throw error;
    }
  }

  /** Attaches for the first time, in the background. It keeps trying, as a reconnect does. */
  start(): void {
    this.#claimSlot();
    void this.#reconnect(undefined, Promise.resolve());
  }

  /**
   * Runs `operation` on the current channel, waiting for a channel and retrying as needed until the operation timeout.
   */
  use<T>(
    signal: AbortSignal | undefined,
    operation: (channel: Channel, signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    const { settings } = this.#context;
    const { clock, operationTimeoutMs: timeoutMs } = settings;
    let lastError: unknown;
    const timedOut = (): Error =>
      lastError === undefined
        ? clientError("TIMEOUT", `No broker answered for ${this.#topic.fullName} within ${timeoutMs} ms`, {
            retriable: true,
          })
        : causedError("TIMEOUT", `Still failing after ${timeoutMs} ms on ${this.#topic.fullName}`, lastError, true);
    const mayPass = (error: unknown): boolean => isRetriable((lastError = error));
    const done = withSignals([signal, this.#stop.signal], (stop) =>
      withTimeout({ clock, timeoutMs, timedOut, signal: stop }, (limited) =>
        retrying(
          settings,
          limited,
          async () => {
            // Checked again after each wait, so that the operation starts on a channel that is current.
            while (this.#state.kind !== "ready") await this.#stateChange.changed(limited);
            return operation(this.#state.channel, limited);
          },
          mayPass,
        ),
      ),
    );
    return this.#operations.add(done);
  }

  /** Waits for a channel, until the operation timeout. */
  ready(signal: AbortSignal | undefined): Promise<Channel> {
    return this.use(signal, (channel) => Promise.resolve(channel));
  }

  /** Leaves the current channel on purpose and attaches anew, once `between` has settled. No event is raised. */
  replace(between: Promise<unknown> = Promise.resolve()): void {
    const channel = this.#detach("replacing");
    if (channel)
      void this.#reconnect(
        undefined,
        between.catch(noop).then(() => this.#release(channel)),
      );
  }

  /** Leaves the current channel because of a fault, and attaches anew. */
  restart(cause: PulsekitError): void {
    const channel = this.#detach();
    if (channel)
      void this.#reconnect(
        cause,
        this.#release(channel).then(() => this.#pause()),
      );
  }

  fail(cause: PulsekitError): void {
    if (this.#state.kind === "ended") return;
    const channel = this.#end(cause);
    if (channel) void this.#release(channel);
    this.#role.failed(cause);
    this.#emit("failed", { topic: shownName(this.#topic), cause });
  }

  /**
   * Call this before `close` when a segment is no longer needed. It waits for the operations that are under way. If a
   * `disconnected` event is outstanding, it then emits `reconnected`, because the topic no longer needs this broker.
   */
  async retire(): Promise<void> {
    if (this.channel) await this.#operations.settled();
    this.#reportReconnected();
  }

  /**
   * Closes the link and waits for the broker's reply, which also proves that the broker has read all earlier writes.
   */
  async close(): Promise<void> {
    const channel = this.#end(this.#closedError());
    if (channel) await settledWithin(this.#context.settings.pauseClock, CLOSE_WAIT_MS, this.#release(channel));
  }

  #claimSlot(): void {
    if (this.#role.kind === "producer" && this.#state.kind !== "ended")
      this.#claim ??= this.#context.producerSlots.claim(this.#topic.parent);
    if (this.#role.ownConnection && this.#state.kind !== "ended") this.#claim ??= this.#context.ownSlots.claim();
  }

  async #attempt(stop: AbortSignal): Promise<void> {
    const cluster = this.#migratedTo ?? this.#context.clusters.current.lookup;
    const connection = await (this.#role.connect?.(cluster, stop) ??
      cluster.owner(this.#topic, stop, this.#claim?.slot));
    const channel: Channel = { connection, cluster, id: this.#fixedId ?? this.#context.nextId() };
    await withSignals([stop], async (signal, abort) => {
      const lost = (cause: PulsekitError, promptly = false): void => {
        if (this.channel !== channel) return abort(cause);
        this.#detach();
        void this.#reconnect(cause, promptly ? Promise.resolve() : this.#pause());
      };
      this.#forgetLeft();
      connection.listen(channel.id, {
        command: (command, entry) =>
          channel === this.#left ? this.#role.lateCommand?.(command) : this.#receive(channel, command, entry, lost),
        closed: lost,
      });
      try {
        await this.#role.attach(channel, signal);
        signal.throwIfAborted();
        if (cluster !== (this.#migratedTo ?? this.#context.clusters.current.lookup))
          throw this.#interrupted("moved to another cluster");
      } catch (error) {
        this.#leave(channel);
        // The broker may still accept the attach, and the channel would then occupy its id and the subscription.
        void this.#release(channel);
        throw error;
      }
      this.#state = { kind: "ready", channel };
      this.#reportedRefusal = undefined;
      this.#role.attached(channel);
      this.#stateChange.notify();
    });
  }

  #receive(
    channel: Channel,
    command: Command,
    entry: Buffer,
    lost: (cause: PulsekitError, promptly?: boolean) => void,
  ): void {
    if (command.type === "closeProducer" || command.type === "closeConsumer") {
      // A broker that names the new owner has already handed the topic over.
      lost(
        this.#interrupted("was unloaded, moved or reset by its broker"),
        (command.brokerUrl ?? command.brokerUrlTls) !== undefined,
      );
    } else if (command.type === "topicMigrated") {
      this.#migratedTo = this.#context.clusters.current.successor(
        brokerAddress(this.#topic.fullName, channel.connection.route.address.tls, command),
      );
      const cause = this.#interrupted("has migrated to another cluster");
      if (this.channel === channel) this.restart(cause);
      else lost(cause);
    } else this.#role.command(command, entry);
  }

  async #reconnect(cause: PulsekitError | undefined, after: Promise<unknown>): Promise<void> {
    const topic = shownName(this.#topic);
    const stop = this.#stop.signal;
    const forEver = { ...this.#retryPolicy(Infinity), retryClock: this.#context.settings.newReconnectClock() };
    this.#lostBy = cause;
    if (cause) this.#emit("disconnected", { topic, cause });
    try {
      await abortable(after, stop);
      await retrying(
        forEver,
        stop,
        () => this.#attempt(stop),
        (error) => this.#mayPass(error),
      );
      this.#reportReconnected(cause);
    } catch (error) {
      this.fail(asPulsekitError(error, "CONNECTION_FAILED", `Cannot reconnect to ${topic}`));
    }
  }

  #reportReconnected(cause = this.#lostBy): void {
    this.#lostBy = undefined;
    if (cause) this.#emit("reconnected", { topic: shownName(this.#topic), cause });
  }

  /**
   * Whether to try reconnecting again. The link has worked before, so nearly every error is retried: a "busy" error may
   * be caused by our own old attachment, and expired credentials may be renewed.
   */
  #mayPass(error: unknown): boolean {
    if (this.#state.kind === "replacing") this.#state = { kind: "connecting" };
    const isTolerated = this.#role.tolerates?.(error) ?? false;
    if (!isTolerated && hasCode(error, ...FINAL_REFUSALS)) return false;
    this.#role.refused?.(error);
    if (isTolerated) return true;
    const topic = this.#topic.fullName;
    if (this.#isPolicyRefusal(error)) this.#reportOnce(error);
    else if (!isRetriable(error))
      this.#emit("error", asPulsekitError(error, "CONNECTION_FAILED", `Cannot reconnect to ${topic}`));
    return true;
  }

  #retryPolicy(operationTimeoutMs: number): RetryPolicy {
    const longestDelayMsAfter = (error: unknown): number | undefined =>
      this.#isPolicyRefusal(error) ? POLICY_RETRY_MS : undefined;
    return { ...this.#context.settings, operationTimeoutMs, longestDelayMsAfter };
  }

  #isPolicyRefusal(error: unknown): error is PulsekitError {
    return this.#role.kind === "producer" && hasCode(error, "QUOTA_EXCEEDED", "NOT_ALLOWED");
  }

  #reportOnce(refusal: PulsekitError): void {
    if (refusal.message === this.#reportedRefusal) return;
    this.#reportedRefusal = refusal.message;
    this.#emit("error", refusal);
  }

  #detach(kind: "connecting" | "replacing" = "connecting"): Channel | undefined {
    const { channel } = this;
    if (!channel) return undefined;
    this.#state = { kind };
    this.#leave(channel);
    this.#role.detached();
    return channel;
  }

  #leave(channel: Channel): void {
    this.#left = channel;
    if (!this.#role.lateCommand || this.#state.kind === "ended") this.#forgetLeft();
  }

  #forgetLeft(): void {
    this.#left?.connection.unlisten(this.#left.id);
    this.#left = undefined;
  }

  #end(reason: PulsekitError): Channel | undefined {
    if (this.#state.kind === "ended") return undefined;
    const channel = this.#detach();
    this.#forgetLeft();
    this.#state = { kind: "ended" };
    this.#claim?.release();
    this.#stop.abort(reason);
    return channel;
  }

  async #release(channel: Channel): Promise<unknown> {
    if (this.#role.release) return this.#role.release(channel);
    const { connection, id } = channel;
    const request =
      this.#role.kind === "producer"
        ? ({ type: "closeProducer", producerId: id } as const)
        : ({ type: "closeConsumer", consumerId: id } as const);
    // If this fails, the broker frees the channel when the connection ends.
    return connection.request<"closeProducer" | "closeConsumer">(request, `close a ${this.#role.kind}`).catch(noop);
  }

  #pause(): Promise<void> {
    const { retryClock, minReconnectDelayMs } = this.#context.settings;
    return sleep(retryClock, minReconnectDelayMs, this.#stop.signal);
  }

  #interrupted(what: string): PulsekitError {
    return clientError("CONNECTION_LOST", `${this.#topic.fullName} ${what}`, { retriable: true });
  }

  #closedError(): PulsekitError {
    return closedError(`The ${this.#role.kind} of ${shownName(this.#topic)}`);
  }
}
