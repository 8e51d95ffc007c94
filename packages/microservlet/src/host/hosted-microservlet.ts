import { setMaxListeners } from "node:events";
import type { Subscription } from "@pulsekit/bus";
import { describeError, PulsekitError } from "@pulsekit/contracts";
import { abortable, noop, plainIssues, systemClock, withTimeout } from "@pulsekit/support";
import {
  type Config,
  type HostContext,
  type MicroserviceOptions,
  type Microservlet,
  type MicroservletManager,
  NONE,
} from "../microservlet.ts";
import { SettingsError } from "./schema-issues.ts";
import { serverOf } from "./server-of.ts";

const INTERRUPT_GRACE_MS = 1000;

/** The lifecycle of one instance: init, subscribe, drain, shutdown. */
export class HostedMicroservlet {
  readonly namespace: string;
  readonly instance: Microservlet<unknown>;
  readonly #context: HostContext;
  readonly #interruption = new AbortController();
  #starting: Promise<void> | undefined;
  #initialised = false;
  #server: Subscription | undefined;
  #draining: Promise<void> | undefined;
  #stopping: Promise<void> | undefined;

  constructor(namespace: string, instance: Microservlet<unknown>, context: HostContext) {
    this.namespace = namespace;
    this.instance = instance;
    this.#context = context;
    setMaxListeners(0, this.#interruption.signal);
  }

  get #name(): string {
    return `${this.instance.constructor.name || "the microservlet"} on ${this.namespace}`;
  }

  /** Rejects when interrupted, even if `init` ignores the signal. */
  start(manager: MicroservletManager, options: MicroserviceOptions): Promise<void> {
    this.#starting = this.#start(manager, options);
    return abortable(this.#starting, this.#interruption.signal);
  }

  interrupt(reason: unknown = new PulsekitError("INTERRUPTED", `The shutdown of ${this.#name} was interrupted`)): void {
    this.#interruption.abort(reason);
  }

  /** Stops intake and waits for running requests. */
  drain(): Promise<void> {
    this.#draining ??= (async () => {
      if (this.#server === undefined) await this.#settle(this.#starting).catch(noop);
      await this.#server?.close({ signal: this.#interruption.signal });
    })();
    return this.#draining;
  }

  stop(): Promise<void> {
    this.#stopping ??= this.#stop();
    return this.#stopping;
  }

  async #start(manager: MicroservletManager, options: MicroserviceOptions): Promise<void> {
    const { config = {}, group, tap, concurrency, bindingKeys, middleware } = options;
    const serveOptions = { group, tap, concurrency, bindingKeys, middleware };
    const { instance, namespace } = this;
    const { bus } = this.#context;
    const { signal } = this.#interruption;
    const serve = serverOf(instance, namespace, bus, this.#name);
    const settings = { ...this.#context.config, ...(await this.#checkSettings(config)) };
    signal.throwIfAborted();
    await instance.init?.({ ...this.#context, config: settings, namespace, signal }, bus.requester, manager);
    this.#initialised = true;
    // An `init` that finished after its interruption may have opened resources that nobody else will close.
    if (signal.aborted && this.#stopping !== undefined) await this.#stopping.then(() => this.#lateShutdown());
    if (namespace === NONE || this.#draining !== undefined) return;
    this.#server = await serve({ ...serveOptions, signal });
  }

  async #checkSettings(config: Config): Promise<object> {
    const result = await this.instance.configSchema?.["~standard"].validate(config);
    if (result?.issues !== undefined) throw new SettingsError(this.#name, plainIssues(result.issues));
    return result?.value ?? config;
  }

  async #stop(): Promise<void> {
    await this.drain();
    if (!this.#initialised) return;
    this.#initialised = false;
    const { signal } = this.#interruption;
    try {
      if (!signal.aborted && (await this.#finishes(this.#shutdown(false)))) return;
      await this.#settle(this.#shutdown(true));
    } catch (cause) {
      throw new PulsekitError("SHUTDOWN_FAILED", `The shutdown of ${this.#name} failed: ${describeError(cause)}`, {
        cause,
      });
    }
  }

  async #lateShutdown(): Promise<void> {
    if (this.#initialised) await this.#shutdown(true);
  }

  async #shutdown(shouldInterrupt: boolean): Promise<void> {
    await this.instance.shutdown?.(shouldInterrupt);
  }

  /** Whether `work` ended before any interruption. */
  async #finishes(work: Promise<void>): Promise<boolean> {
    try {
      await abortable(work, this.#interruption.signal);
      return true;
    } catch (error) {
      if (this.#interruption.signal.aborted) return false;
      throw error;
    }
  }

  /** Waits for `work`; after an interruption, only for a moment. */
  async #settle(work: Promise<void> | undefined): Promise<void> {
    if (work === undefined || (await this.#finishes(work))) return;
    const overdue = Symbol("overdue");
    const grace = { clock: systemClock, timeoutMs: INTERRUPT_GRACE_MS, timedOut: () => overdue };
    await withTimeout(grace, () => work).catch((error: unknown) => {
      if (error !== overdue) throw error;
    });
  }
}
