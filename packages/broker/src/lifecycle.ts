import { describeError, PulsekitError } from "@pulsekit/contracts";
import { heldFor, logWarning, noop } from "@pulsekit/support";
import { Faults } from "./faults.ts";
import type { Settings } from "./options.ts";
import { Ports } from "./ports.ts";
import { restore } from "./restore.ts";
import { type Addresses, BrokerState, type Identity } from "./state.ts";
import { describeReadOnly, MEMORY_JOURNAL } from "./storage/journal.ts";
import { StoreJournal } from "./storage/store-journal.ts";

/** Starts, restarts and closes a broker, one operation at a time. It also restarts the broker if its store fails. */
export class Lifecycle {
  readonly faults: Faults = new Faults();
  readonly #identity: Identity;
  readonly #ports = new Ports();
  #addresses: Addresses = { url: "", adminUrl: "" };
  #state: BrokerState | undefined;
  #journal: StoreJournal | undefined;
  /** Why the store cannot be written, until a restart. */
  #failure: Error | undefined;
  #queue: Promise<void> = Promise.resolve();
  #closing: Promise<void> | undefined;

  constructor(settings: Settings) {
    let connections = 0;
    this.#identity = { settings, faults: this.faults, nextConnectionNumber: () => ++connections };
  }

  /** Undefined while the broker's store is closed. Throws `CLOSED` after the broker itself has been closed. */
  get state(): BrokerState | undefined {
    this.#checkOpen();
    return this.#state;
  }

  async start(): Promise<Addresses> {
    const { settings } = this.#identity;
    try {
      await this.#inTurn(async () => {
        const state = await this.#load();
        for (const name of settings.namespaces) state.catalog.ensureNamespace(name);
        this.#addresses = await this.#ports.open(settings);
        this.#serve(state);
      });
      return this.#addresses;
    } catch (error) {
      await this.close().catch(noop);
      throw error;
    }
  }

  async restart(whileDown: () => unknown): Promise<void> {
    this.#checkOpen();
    await this.#inTurn(() => this.#stop());
    try {
      await whileDown();
    } finally {
      await this.#inTurn(async () => {
        if (this.#closing) return;
        if (!this.#state) this.#failure = undefined;
        this.#serve(this.#state ?? (await this.#load()));
      });
    }
  }

  close(): Promise<void> {
    this.#closing ??= this.#inTurn(async () => {
      await this.#ports.close();
      await this.#release();
      if (this.#failure) throw this.#failure;
      this.faults.rethrow();
    });
    return this.#closing;
  }

  #checkOpen(): void {
    if (this.#closing) throw new PulsekitError("CLOSED", "The broker is closed");
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#queue.then(work);
    this.#queue = done.catch(noop);
    return heldFor(this.#identity.settings.clock, "a broker that starts or stops", done);
  }

  async #load(): Promise<BrokerState> {
    const { store } = this.#identity.settings;
    const onFailure = (error: Error): void => this.#recover(error);
    this.#journal = store && (await StoreJournal.open(store, { onFailure, readOnly: this.#failure }));
    const state = new BrokerState(this.#identity, this.#journal ?? MEMORY_JOURNAL);
    this.#state = state;
    try {
      if (!this.#journal) state.create();
      await this.#journal?.start(
        (saved) => restore(state, saved),
        () => state.create(),
      );
      return state;
    } catch (error) {
      await this.#release().catch(noop);
      throw error;
    }
  }

  #serve(state: BrokerState): void {
    state.addresses = this.#addresses;
    state.resume();
    this.#ports.serve(state);
  }

  /** Without a store, the state in memory is the only copy of the data, so it is suspended and kept. */
  async #stop(): Promise<void> {
    await this.#ports.suspend();
    if (this.#journal) await this.#release();
    else this.#state?.suspend();
  }

  async #release(): Promise<void> {
    const journal = this.#journal;
    this.#state?.close();
    this.#state = undefined;
    this.#journal = undefined;
    await journal?.close();
  }

  /**
   * After the store fails, memory holds changes that were not saved. No client has been told of them, so the broker
   * restarts from the store, in read-only mode. If that fails too, the broker stays down.
   */
  #recover(error: Error): void {
    const failedBefore = this.#failure !== undefined;
    const warn = (text: string): void => logWarning("BROKER_STORE_FAILED", text, undefined);
    this.#failure = error;
    if (!failedBefore) warn(describeReadOnly(error));
    this.#inTurn(async () => {
      if (this.#journal?.failure !== error) return;
      await this.#stop();
      if (failedBefore) throw error;
      if (!this.#closing) this.#serve(await this.#load());
    }).catch((cause: unknown) => warn(`The embedded broker has stopped serving. ${describeError(cause)}`));
  }
}
