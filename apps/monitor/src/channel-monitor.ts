import type { Envelope, Requester, Responder, Subscription } from "@pulsekit/bus";
import { describeError, type Logger } from "@pulsekit/contracts";
import type { Microservlet, MicroservletContext } from "@pulsekit/microservlet";
import { MAX_DELAY_MS, noop, sleep, systemClock } from "@pulsekit/support";
import * as v from "valibot";
import { buildView, type ChannelView } from "./channel-view.ts";
import { type Report, readReport } from "./report.ts";

const HEARTBEAT = "_channels:heartbeat";
const MAX_INSTANCES = 10_000;

/** The `config` of a channel monitor. */
export interface MonitorSettings {
  /** How often every instance is asked to report. Default 10,000. */
  readonly heartbeatIntervalMs?: number | undefined;
  /** An instance that does not answer in this time leaves the view. Default: half the interval. */
  readonly heartbeatTimeoutMs?: number | undefined;
}

const milliseconds = v.optional(
  v.pipe(v.union([v.number(), v.string()]), v.transform(Number), v.integer(), v.minValue(1), v.maxValue(MAX_DELAY_MS)),
);

/** MSB's channel monitor. On a namespace of its own, it answers every request with its view. */
export class ChannelMonitor implements Microservlet<unknown, ChannelView> {
  readonly configSchema: Microservlet["configSchema"] = v.strictObject({
    heartbeatIntervalMs: milliseconds,
    heartbeatTimeoutMs: milliseconds,
  });
  readonly #reports = new Map<string, Report>();
  readonly #silent = new Set<string>();
  readonly #listeners = new Set<(cause: "report" | "round") => void>();
  readonly #stopped = new AbortController();
  #announcements: Subscription | undefined;
  #beating: Promise<void> | undefined;
  #warnedThisRound = false;

  async init(context: MicroservletContext<MonitorSettings>, requester: Requester): Promise<void> {
    const { bus, logger, signal } = context;
    await requester.prepare(HEARTBEAT, { signal });
    this.#announcements = await bus.channels.subscribe(
      "_channels:announce",
      (envelope) => this.#learn(envelope, logger),
      {
        tap: true,
        signal,
      },
    );
    this.#beating = this.#beat(context);
  }

  process(_request: unknown, responder: Responder<ChannelView>): Promise<void> {
    return responder.send({ statusCode: 200, body: this.view() });
  }

  async shutdown(): Promise<void> {
    this.#stopped.abort();
    await Promise.all([this.#announcements?.close(), this.#beating]);
  }

  /** Built on each call from the latest reports. */
  view(): ChannelView {
    return buildView([...this.#reports.values()]);
  }

  /** Calls `listener` after each instance's report and after each heartbeat round. Returns a function to stop that. */
  watch(listener: (cause: "report" | "round") => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  async #beat({ bus, logger, config }: MicroservletContext<MonitorSettings>): Promise<void> {
    const { heartbeatIntervalMs = 10_000, heartbeatTimeoutMs = Math.ceil(heartbeatIntervalMs / 2) } = config;
    const { signal } = this.#stopped;
    while (!signal.aborted) {
      const nextRound = sleep(systemClock, heartbeatIntervalMs, signal).catch(noop);
      this.#warnedThisRound = false;
      for (const instanceId of this.#reports.keys()) this.#silent.add(instanceId);
      try {
        const options = {
          responseTimeoutMs: heartbeatTimeoutMs,
          ttlMs: 0,
          signal,
          onReply: (reply: Envelope) => this.#learn(reply, logger),
        };
        for await (const _ of bus.requester.requestMany(HEARTBEAT, {}, options));
        for (const instanceId of this.#silent) this.#reports.delete(instanceId);
        this.#silent.clear();
        this.#notify("round");
      } catch (error) {
        // The view is kept: the monitor's own request failed, which says nothing about the services.
        if (!signal.aborted) logger.warn({ err: error }, `A heartbeat round failed: ${describeError(error)}`);
      }
      await nextRound;
    }
  }

  #learn(envelope: Envelope, logger: Logger): void {
    const report = readReport(envelope);
    if (report === undefined) return;
    const { instanceId } = report.sender;
    if (this.#reports.size >= MAX_INSTANCES && !this.#reports.has(instanceId)) {
      if (!this.#warnedThisRound)
        logger.warn({ instanceId }, `Not showing further instances: the limit is ${MAX_INSTANCES}`);
      this.#warnedThisRound = true;
      return;
    }
    this.#reports.set(instanceId, report);
    this.#silent.delete(instanceId);
    this.#notify("report");
  }

  #notify(cause: "report" | "round"): void {
    for (const listener of this.#listeners) listener(cause);
  }
}
