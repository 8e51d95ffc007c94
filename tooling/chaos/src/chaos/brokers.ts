import { type AdminClient, createAdmin } from "@pulsekit/admin";
import { becomes } from "../waiting.ts";
import type { Broker, Servers } from "./servers.ts";

/** Long enough for both brokers to shut down and start again on a busy machine. */
const ADMIN_LIMIT_MS = 240_000;

/** Makes admin calls to the brokers, any of which may be down. */
export class Brokers {
  readonly #servers: Servers;
  readonly #all: readonly Broker[];

  constructor(servers: Servers) {
    this.#servers = servers;
    this.#all = servers.brokers;
  }

  /** The admin URL of a broker that is serving, or of the first broker if none is. */
  get adminUrl(): string {
    return (this.#all.find((broker) => this.#servers.isServing(broker)) ?? this.#all[0])?.adminUrl ?? "";
  }

  /**
   * Repeats `call` on a running broker until it succeeds. After a broker is killed, the other one keeps redirecting to
   * it for a while.
   */
  async admin<T>(call: (admin: AdminClient, url: string) => Promise<T>): Promise<T> {
    let outcome: PromiseSettledResult<T> | undefined;
    await becomes(async () => {
      const url = this.adminUrl;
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
    await this.#servers.whole();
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
}

/** For the calls that the admin client does not have. */
export async function rest(url: string, method = "GET", body?: object): Promise<string> {
  const json = body && { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const response = await fetch(url, { method, ...json, signal: AbortSignal.timeout(30_000) });
  const text = await response.text();
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${text}`);
  return text;
}
