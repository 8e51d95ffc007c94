import type { Envelope, Requester } from "@pulsekit/bus";
import { describeError, isPulsekitError, type Logger } from "@pulsekit/contracts";
import { type Microservlet, type MicroservletContext, type MicroservletManager, NONE } from "@pulsekit/microservlet";
import { ChannelMonitor, type MonitorSettings } from "@pulsekit/monitor";
import * as v from "valibot";
import { logLine } from "./log-line.ts";
import { TopicTap } from "./topic-tap.ts";

const MAX_TOPICS = 1000;
// A heartbeat brings a report from every instance at once, and one look at the view covers them all.
const LOOK_DELAY_MS = 10;

/** The `config` of a logger. */
export interface LoggerSettings {
  /** Topics to log even if nobody announces them, which MSB 1.x services do not. Default: none. */
  readonly topics?: readonly string[] | undefined;
  /** Whether lines hold payloads. Headers with credentials are always hidden. Default true. */
  readonly payloads?: boolean | undefined;
  /** For the channel monitor through which it learns of topics. */
  readonly monitor?: MonitorSettings | undefined;
  /** Takes each line, and is awaited. Default: writes it to stdout. */
  readonly write?: ((line: string) => unknown) | undefined;
}

interface Tap {
  readonly started: Promise<TopicTap | undefined>;
  /** Whether a message has named or used the topic since the last heartbeat round. */
  active: boolean;
}

/** Logs every message on every topic that it learns of, from a copy of its own. */
export class BusLogger implements Microservlet {
  readonly configSchema: Microservlet["configSchema"] = v.strictObject({
    topics: v.optional(v.array(v.string())),
    payloads: v.optional(v.boolean()),
    monitor: v.optional(v.looseObject({})),
    write: v.optional(v.function()),
  });
  readonly #taps = new Map<string, Tap>();
  #settings: LoggerSettings = {};
  #warnedThisRound = false;
  #pendingLook: NodeJS.Timeout | undefined;
  #running:
    | { readonly manager: MicroservletManager; readonly monitor: ChannelMonitor; readonly logger: Logger }
    | undefined;

  /** The topics that it subscribes to, or is about to. */
  get topics(): string[] {
    return [...this.#taps.keys()];
  }

  async init(
    { config, logger }: MicroservletContext<LoggerSettings>,
    _: Requester,
    manager: MicroservletManager,
  ): Promise<void> {
    this.#settings = config;
    const monitor = await manager.initMicroservice(NONE, ChannelMonitor, { config: { ...config.monitor } });
    this.#running = { manager, monitor, logger };
    for (const topic of config.topics ?? []) {
      this.#taps.set(topic, { started: Promise.resolve(await this.#subscribe(manager, topic)), active: true });
    }
    const followAll = (): void => {
      clearTimeout(this.#pendingLook);
      this.#pendingLook = undefined;
      for (const { topic } of monitor.view().topics) this.#follow(topic);
    };
    monitor.watch((cause) => {
      if (cause === "report") this.#pendingLook ??= setTimeout(followAll, LOOK_DELAY_MS);
      else {
        this.#warnedThisRound = false;
        followAll();
        this.#dropUnused();
      }
    });
    followAll();
  }

  async shutdown(): Promise<void> {
    if (this.#running === undefined) return;
    const { manager, monitor } = this.#running;
    this.#running = undefined;
    await manager.shutdownMicroservice(monitor);
    clearTimeout(this.#pendingLook);
    await Promise.all(this.topics.map((topic) => this.#drop(manager, topic)));
  }

  #follow(topic: string): void {
    const known = this.#taps.get(topic);
    if (known !== undefined) known.active = true;
    if (known !== undefined || this.#running === undefined) return;
    const { manager, logger } = this.#running;
    if (this.#taps.size >= MAX_TOPICS) {
      if (!this.#warnedThisRound)
        logger.warn({ topic }, `Not logging ${topic} or further topics: the limit is ${MAX_TOPICS}`);
      this.#warnedThisRound = true;
      return;
    }
    const started = this.#subscribe(manager, topic).catch((error: unknown) => {
      if (!isPulsekitError(error, "CLOSED"))
        logger.warn({ topic, err: error }, `Cannot log ${topic}: ${describeError(error)}`);
      // The next report tries again.
      this.#taps.delete(topic);
      return undefined;
    });
    this.#taps.set(topic, { started, active: true });
  }

  async #subscribe(manager: MicroservletManager, topic: string): Promise<TopicTap> {
    const { write = writeToStdout, payloads = true } = this.#settings;
    const onMessage = async (envelope: Envelope): Promise<void> => {
      this.#follow(topic);
      if (envelope.topics.response !== undefined) this.#follow(envelope.topics.response);
      await write(logLine(topic, envelope, payloads));
    };
    const tap = await manager.initMicroservice(topic, TopicTap, { tap: true, config: { onMessage } });
    this.#running?.logger.info({ topic }, `Logging ${topic}`);
    return tap;
  }

  // A subscription keeps a topic alive, so the reply topics of departed requesters have to be let go.
  #dropUnused(): void {
    if (this.#running === undefined) return;
    const { manager, logger } = this.#running;
    for (const [topic, tap] of this.#taps) {
      if (!tap.active && !this.#settings.topics?.includes(topic))
        this.#drop(manager, topic).catch((error: unknown) => logger.warn({ topic, err: error }, describeError(error)));
      tap.active = false;
    }
  }

  async #drop(manager: MicroservletManager, topic: string): Promise<void> {
    const started = this.#taps.get(topic)?.started;
    this.#taps.delete(topic);
    const tap = await started;
    if (tap !== undefined) await manager.shutdownMicroservice(tap);
  }
}

function writeToStdout(line: string): Promise<void> {
  return new Promise((resolve, reject) =>
    process.stdout.write(`${line}\n`, (error) => (error ? reject(error) : resolve())),
  );
}
