import { abortable, PulsekitError } from "@pulsekit/contracts";
import { afterInBackground, type Cancel, noop, WorkSet } from "@pulsekit/support";

interface Closable {
  close(): Promise<void>;
}

interface Entry<Resource> {
  readonly opening: Promise<Resource>;
  readonly lifetime: AbortController;
  users: number;
  stopIdling: Cancel;
}

interface Rules<Resource> {
  /** What the resources are called in an error message, in the plural. */
  readonly what: string;
  readonly most: number;
  readonly idleMs: number;
  /** `signal` aborts just before the resource is closed. */
  readonly open: (key: string, signal: AbortSignal) => Promise<Resource>;
}

/**
 * Resources that all tabs share, such as table views. Each opens at its first use, and closes when it has been unused
 * for `idleMs`.
 */
export class SharedResources<Resource extends Closable> {
  readonly #rules: Rules<Resource>;
  readonly #entries = new Map<string, Entry<Resource>>();
  readonly #closing = new WorkSet();

  constructor(rules: Rules<Resource>) {
    this.#rules = rules;
  }

  has(key: string): boolean {
    return this.#entries.has(key);
  }

  async use<T>(key: string, signal: AbortSignal, work: (resource: Resource) => T | Promise<T>): Promise<T> {
    signal.throwIfAborted();
    const entry = this.#entries.get(key) ?? this.#open(key);
    entry.stopIdling();
    entry.users++;
    try {
      return await work(await abortable(entry.opening, signal));
    } finally {
      if (--entry.users === 0) entry.stopIdling = afterInBackground(this.#rules.idleMs, () => this.#drop(key, entry));
    }
  }

  /** Closes a resource that has failed, so that the next use opens another. */
  discard(key: string): void {
    const entry = this.#entries.get(key);
    if (entry) this.#drop(key, entry);
  }

  async close(): Promise<void> {
    for (const [key, entry] of this.#entries) this.#drop(key, entry);
    await this.#closing.settled();
  }

  #open(key: string): Entry<Resource> {
    const { what, most, idleMs, open } = this.#rules;
    if (this.#entries.size >= most) {
      const advice = `One closes ${idleMs / 1000} s after its last tab has left it`;
      throw new PulsekitError("BUSY", `The console has ${most} ${what} open, which is its limit. ${advice}`);
    }
    const lifetime = new AbortController();
    const entry = { opening: open(key, lifetime.signal), lifetime, users: 0, stopIdling: noop };
    this.#entries.set(key, entry);
    entry.opening.catch(() => this.#drop(key, entry));
    return entry;
  }

  #drop(key: string, entry: Entry<Resource>): void {
    if (this.#entries.get(key) !== entry) return;
    this.#entries.delete(key);
    entry.stopIdling();
    entry.lifetime.abort(new PulsekitError("CLOSED", "Nobody is looking any more"));
    void this.#closing.add(entry.opening.then((resource) => resource.close()).catch(noop));
  }
}
