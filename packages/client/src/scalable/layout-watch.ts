import type { PulsekitError, TopicName } from "@pulsekit/contracts";
import type { Command, TopicLayout } from "@pulsekit/proto";
import { noop } from "@pulsekit/support";
import type { ClientContext } from "../context.ts";
import { asPulsekitError, clientError, serverError } from "../errors.ts";
import type { Emit } from "../events.ts";
import { Link } from "../link/link.ts";
import type { Channel } from "../link/role.ts";
import { scalableBroker } from "./brokers.ts";
import { firstUpdate } from "./first-update.ts";
import { Layout } from "./layout.ts";

/** What a watch tells its producer, consumer or reader. */
export interface LayoutListener {
  /** It is called only once `open` has resolved, and may be called when nothing has changed. */
  changed(layout: Layout): void;
  /** The topic is gone, and the watch has ended. */
  failed(error: PulsekitError): void;
  readonly emit: Emit;
}

/** Keeps the layout of one scalable topic up to date, across reconnects. */
export class LayoutWatch {
  readonly #context: ClientContext;
  readonly #topic: TopicName;
  readonly #listener: LayoutListener;
  readonly #link: Link;
  readonly #action: string;
  #layout: Layout | undefined;
  #createTopic = false;
  #isOpen = false;
  /** Receives the next update, while an attach is waiting for its first one. */
  #answer: ((update: Command<"layoutUpdate">) => void) | undefined;
  /** The latest update that arrived after the first, but before the link made the channel current. */
  #early: Command<"layoutUpdate"> | undefined;

  constructor(context: ClientContext, topic: TopicName, listener: LayoutListener) {
    this.#context = context;
    this.#topic = topic;
    this.#listener = listener;
    this.#action = `give the segments of ${topic.fullName}`;
    // The segments' own links tell the application of a lost connection.
    const emit: Emit = (name, event) => (name === "failed" || name === "error") && listener.emit(name, event);
    this.#link = new Link(
      context,
      topic,
      {
        kind: "watch",
        connect: (cluster, signal) => scalableBroker(cluster, topic, signal),
        attach: (channel, signal) => this.#attach(channel, signal),
        attached: () => this.#early && this.#receive(this.#early),
        detached: noop,
        command: (command) => command.type === "layoutUpdate" && this.#receive(command),
        release: ({ connection, id }) => connection.send({ type: "unwatchLayout", watchId: id }),
        failed: (error) => listener.failed(error),
      },
      emit,
    );
  }

  /** The latest layout. There is one once `open` has resolved. */
  get layout(): Layout {
    return this.#layout as Layout;
  }

  async open(createTopic: boolean, signal: AbortSignal | undefined): Promise<void> {
    this.#createTopic = createTopic;
    await this.#link.open(signal);
    this.#isOpen = true;
  }

  /** Requests the layout again. This is also the only way to learn that the topic was deleted. */
  recheck(): void {
    this.#link.replace();
  }

  /** Resolves once `layout` has every change that was made before the call. */
  async refresh(signal: AbortSignal | undefined): Promise<void> {
    await this.#link.ready(signal);
    this.recheck();
    await this.#link.ready(signal);
  }

  close(): Promise<void> {
    return this.#link.close();
  }

  async #attach({ connection, id: watchId }: Channel, signal: AbortSignal): Promise<void> {
    const update = new Promise<Command<"layoutUpdate">>((resolve) => (this.#answer = resolve));
    this.#early = undefined;
    // A later attachment must not bring a deleted topic back.
    const createTopic = this.#createTopic && !this.#layout;
    connection.send({ type: "watchLayout", watchId, topic: this.#topic.fullName, createTopic });
    const { layout } = await firstUpdate(update, this.#action, this.#context.settings, signal);
    this.#take(layout);
  }

  #receive(update: Command<"layoutUpdate">): void {
    const answer = this.#answer;
    this.#answer = undefined;
    if (answer) return answer(update);
    this.#early = this.#link.channel ? undefined : update;
    if (this.#early) return;
    if (!update.layout) return this.#link.restart(serverError(this.#action, update.error, update.message));
    try {
      this.#take(update.layout);
    } catch (error) {
      this.#link.fail(asPulsekitError(error, "BROKER_ERROR", `Cannot follow the segments of ${this.#topic.fullName}`));
    }
  }

  /**
   * Pulsar sends the same epoch many times, and a later copy can have more detail, so only a lower epoch is dropped.
   */
  #take(sent: TopicLayout | undefined): void {
    const earlier = this.#layout;
    const layout = new Layout(this.#topic, sent ?? { epoch: 0 });
    // Ignore an older layout from a broker that lags behind, if its newest segment shows that it is the same topic.
    if (earlier && layout.epoch < earlier.epoch && earlier.continues(layout.newest)) return;
    if (earlier && !layout.continues(earlier.newest)) throw madeAnewError(this.#topic);
    this.#layout = layout;
    if (this.#isOpen) this.#listener.changed(layout);
  }
}

function madeAnewError({ fullName }: TopicName): PulsekitError {
  return clientError(
    "TOPIC_NOT_FOUND",
    `${fullName} is no longer the topic that was opened: it was deleted and made anew, or this is another cluster. Open it again`,
  );
}
