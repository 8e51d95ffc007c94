import { type Admin, createAdmin } from "@pulsekit/admin";
import type { ClusterBroker } from "@pulsekit/testbed";
import { becomes } from "../waiting.ts";

const ADMIN_LIMIT_MS = 90_000;

/** The embedded broker has only the URLs, and so suits only faults of the network. */
export type Broker = Pick<ClusterBroker, "url" | "adminUrl"> & Partial<Pick<ClusterBroker, "kill" | "start">>;

/** Operates the brokers, of which one may be dead. */
export class Brokers {
  readonly #all: readonly Broker[];
  #dead: Broker | undefined;
  #restart: Promise<void> = Promise.resolve();

  constructor(all: readonly Broker[]) {
    this.#all = all;
  }

  /** Repeats `call` on a living broker until it works: after a kill, the other redirects to the dead one for a while. */
  async admin<T>(call: (admin: Admin, url: string) => Promise<T>): Promise<T> {
    let outcome: PromiseSettledResult<T> | undefined;
    await becomes(async () => {
      const url = this.#all.find((broker) => broker !== this.#dead)?.adminUrl ?? "";
      [outcome] = await Promise.allSettled([call(createAdmin(url), url)]);
      return outcome.status === "fulfilled";
    }, ADMIN_LIMIT_MS);
    if (outcome?.status !== "fulfilled") throw outcome?.reason;
    return outcome.value;
  }

  /** The index of the broker that serves a partition, named `tenant/namespace/topic`. */
  owner(partition: string): Promise<number> {
    return this.admin(async (_, url) => {
      const { brokerUrl } = JSON.parse(await rest(`${url}/lookup/v2/topic/persistent/${partition}`));
      return this.#all.findIndex((broker) => broker.url === brokerUrl);
    });
  }

  /** Hands the partition's bundle to the other broker, and resolves once lookups say so. */
  async move(partition: string): Promise<void> {
    await this.whole();
    const target = 1 - (await this.owner(partition));
    const destination = new URL(this.#all[target]?.adminUrl ?? "").host;
    const namespace = partition.slice(0, partition.lastIndexOf("/"));
    await this.admin(async (_, url) => {
      if ((await this.owner(partition)) === target) return;
      const bundle = await rest(`${url}/lookup/v2/topic/persistent/${partition}/bundle`);
      await rest(`${url}/admin/v2/namespaces/${namespace}/${bundle}/unload?destinationBroker=${destination}`, "PUT");
      if ((await this.owner(partition)) !== target) throw new Error(`${partition} did not move to ${destination}.`);
    });
  }

  /** SIGKILL. */
  async kill(index: number): Promise<void> {
    this.#dead = this.#all[index];
    if (!this.#dead?.kill) throw new Error(`Broker ${index} cannot be killed.`);
    await this.#dead.kill();
  }

  /** Starts the dead broker, if there is one, while the run goes on. */
  revive(): void {
    this.#restart = this.#restart.then(async () => {
      await this.#dead?.start?.();
      this.#dead = undefined;
    });
    // The failure is for `whole` to throw.
    this.#restart.catch(() => {});
  }

  /** Resolves when every broker serves. */
  whole(): Promise<void> {
    return this.#restart;
  }
}

async function rest(url: string, method = "GET"): Promise<string> {
  const response = await fetch(url, { method, signal: AbortSignal.timeout(30_000) });
  const text = await response.text();
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${text}`);
  return text;
}
