import type { PulsekitError, TopicName } from "@pulsekit/contracts";
import type { Command, SegmentAssignment } from "@pulsekit/proto";
import { abortable, noop, WorkSet } from "@pulsekit/support";
import type { ClientContext } from "../../context.ts";
import { asPulsekitError } from "../../errors.ts";
import type { Emit } from "../../events.ts";
import { Link } from "../../link/link.ts";
import { poll } from "../../link/polling.ts";
import type { Channel } from "../../link/role.ts";
import { namedBroker } from "../../scalable/brokers.ts";
import type { LayoutWatch } from "../../scalable/layout-watch.ts";
import type { ConsumerSettings } from "../options.ts";

/** Well within the minute after which the controller drops a member that it takes to be disconnected. */
const MAX_RENEWAL_INTERVAL_MS = 20_000;

interface MembershipParts {
  readonly context: ClientContext;
  readonly topic: TopicName;
  readonly settings: Pick<ConsumerSettings, "name" | "subscription">;
  readonly watch: LayoutWatch;
  readonly emit: Emit;
  assigned(): void;
  failed(error: PulsekitError): void;
  /** Whether the registration should outlast a close, for as long as the connection does. */
  readonly stays?: () => boolean;
}

/** A registration with the topic's controller, which tells a stream consumer the segments to read. */
export class Membership {
  /** The ids of its segments. A child is among them only once all messages of its ancestors are acked. */
  segments: ReadonlySet<number> = new Set();
  /** The epoch of the layout from which the segments were assigned. */
  epoch = 0;
  readonly link: Link;
  readonly #parts: MembershipParts;
  /** The requests to register that have no answer yet. */
  readonly #registering = new WorkSet();
  #updates = 0;

  constructor(parts: MembershipParts) {
    const { context, topic, watch, emit } = parts;
    this.#parts = parts;
    this.link = new Link(
      context,
      topic,
      {
        kind: "watch",
        connect: (_cluster, signal) => namedBroker(context, topic, watch.layout.controller, signal),
        attach: (channel, signal) => this.#register(channel, signal),
        attached: noop,
        detached: noop,
        command: (command) => this.#receive(command),
        // The controller may have moved, or the topic may be gone.
        refused: () => watch.recheck(),
        release: (channel) => (parts.stays?.() ? undefined : this.#unregister(channel)),
        failed: (error) => parts.failed(error),
      },
      emit,
    );
  }

  /** Registers, and does so again at each interval until `stop`. See `Link.open` for `goesOnLater`. */
  async open(signal: AbortSignal, stop: AbortSignal, goesOnLater?: () => boolean): Promise<void> {
    const { pollClock, topicRefreshMs } = this.#parts.context.settings;
    await this.link.open(signal, goesOnLater);
    const intervalMs = Math.min(topicRefreshMs || MAX_RENEWAL_INTERVAL_MS, MAX_RENEWAL_INTERVAL_MS);
    void poll(pollClock, intervalMs, stop, () => this.renew(stop), noop);
  }

  /**
   * Registers again, because the controller can forget a member without telling it. That happens when the controller
   * moves to another broker, or when an older connection or a second consumer with the same name goes away.
   */
  async renew(stop: AbortSignal): Promise<void> {
    const { channel } = this.link;
    try {
      if (channel) await this.#register(channel, stop);
    } catch (error) {
      if (!stop.aborted && channel === this.link.channel)
        this.link.restart(asPulsekitError(error, "BROKER_ERROR", "Cannot register with the controller"));
    }
  }

  async #register({ connection, id: consumerId }: Channel, signal: AbortSignal): Promise<void> {
    const { name: consumerName, subscription } = this.#parts.settings;
    const topic = this.#parts.topic.fullName;
    const updates = this.#updates;
    const request = {
      type: "registerConsumer",
      topic,
      subscription,
      consumerName,
      consumerId,
      kind: "Stream",
    } as const;
    const answer = this.#registering.add(connection.request(request, `subscribe to ${topic} as ${subscription}`));
    const { assignment } = await abortable(answer, signal);
    // An update that has come meanwhile is at least as new as the answer.
    if (assignment && updates === this.#updates) this.#take(assignment);
  }

  /** Without this, the member would keep its segments for as long as the shared connection lives. */
  async #unregister({ connection, id: consumerId }: Channel): Promise<void> {
    // Pulsar could otherwise finish an earlier request to register after this one.
    await this.#registering.settled();
    const action = `leave ${this.#parts.topic.fullName}`;
    await connection.request({ type: "unregisterConsumer", consumerId }, action).catch(noop);
  }

  #receive(command: Command): void {
    if (command.type !== "assignmentUpdate") return;
    this.#updates++;
    this.#take(command.assignment);
  }

  /** Several assignments can have the same epoch. Each one lists all of the member's segments. */
  #take({ epoch, segments = [] }: SegmentAssignment): void {
    if (epoch < this.epoch) return;
    this.epoch = Number(epoch);
    this.segments = new Set(segments.map(({ segmentId }) => Number(segmentId)));
    this.#parts.assigned();
  }
}
