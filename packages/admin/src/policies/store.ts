import { isDeepStrictEqual } from "node:util";
import { parseTopicName } from "@pulsekit/contracts";
import { jsonField, parseJson } from "@pulsekit/support/net";
import { AdminError } from "../error.ts";
import { partitionsOf } from "../partitions.ts";
import { namespacePath, topicPath } from "../paths.ts";
import { pollUntilApplied } from "../poll.ts";
import type { Call, Rest } from "../rest.ts";
import { onClassicName } from "../scalable/classic-names.ts";
import { readLayout } from "../scalable/layout.ts";
import { isScalable, refuseScalable } from "../scalable/routes.ts";
import { flawsOf } from "../shape.ts";
import { completed, type Level, policyNamed, type Route } from "./table.ts";
import type { PolicyName } from "./values.ts";

type Settings = Readonly<Record<string, string>>;

/** Reads and writes the policies of one namespace or topic, for one call. It checks no value. */
export class PolicyStore {
  readonly #rest: Rest;
  readonly #level: Level;
  readonly #owner: string;
  readonly #call: Call;
  #settings: Promise<Settings | undefined> | undefined;
  #layout: Promise<unknown> | undefined;

  constructor(rest: Rest, level: Level, owner: string, call: Call) {
    this.#rest = rest;
    this.#level = level;
    this.#owner = owner;
    this.#call = call;
  }

  /** The value that is set at this level. */
  async own(name: PolicyName): Promise<unknown> {
    if (!this.#isScalable) return this.#read(this.#level, this.#owner, name, "");
    // A scalable topic has no policies of its own. Its layout is read so that a missing topic still fails.
    this.#layout ??= readLayout(this.#rest, this.#owner, this.#call);
    await this.#layout;
    return undefined;
  }

  /** The value in force, or `undefined` if the broker's default applies and the broker does not show it. */
  async applied(name: PolicyName): Promise<unknown> {
    const policy = policyNamed(name);
    const isTopic = this.#level === "topics";
    if (isTopic && !this.#isScalable && !this.#route(name).ignoresApplied)
      return this.#read("topics", this.#owner, name, "?applied=true");
    let value = await this.own(name);
    if (isTopic && policy.namespaces)
      value ??= await this.#read("namespaces", parseTopicName(this.#owner).namespace, name, "");
    // A size of 0 leaves the limit to the broker.
    if (name === "maxMessageSizeBytes" && value === 0) value = undefined;
    return value ?? (await this.#default(name));
  }

  async set(name: PolicyName, value: unknown): Promise<void> {
    const { method = "POST", parameter } = this.#route(name);
    const query = parameter ? `?${parameter}=${Number(value)}` : "";
    const body = parameter ? undefined : policyNamed(name).toBody(value);
    const path = this.#path(name) + query;
    const send = (): Promise<string> => this.#rest.send(method, path, { ...this.#call, body });
    await (this.#level === "topics" ? onClassicName(this.#rest, this.#owner, this.#call, send) : send());
    await this.#awaitShown(name, completed(name, value));
  }

  async remove(name: PolicyName): Promise<void> {
    const { method = "POST", unset } = this.#route(name);
    await this.#rest.send(unset ? method : "DELETE", this.#path(name), { ...this.#call, body: unset });
    await this.#awaitShown(name, undefined);
  }

  get #isScalable(): boolean {
    return this.#level === "topics" && isScalable(this.#owner);
  }

  #route(name: PolicyName, level: Level = this.#level): Route {
    return policyNamed(name)[level] as Route;
  }

  /** Where a policy is changed. */
  #path(name: PolicyName): string {
    if (this.#level === "topics")
      refuseScalable(
        this.#owner,
        this.#call.action,
        "a scalable topic has only its namespace's policies. Set it there",
      );
    return `${ownerPath(this.#level, this.#owner)}/${this.#route(name).path}`;
  }

  async #read(level: Level, owner: string, name: PolicyName, query: string): Promise<unknown> {
    const { path, readFrom, unset } = this.#route(name, level);
    const route = `${ownerPath(level, owner)}/${readFrom?.path ?? path}${query}`;
    const answer = await this.#rest.getOptional(route, this.#call);
    const body = readFrom ? jsonField(answer, readFrom.member) : answer;
    return body === undefined || body === unset ? undefined : policyNamed(name).fromBody(body);
  }

  async #default(name: PolicyName): Promise<unknown> {
    this.#settings ??= readSettings(this.#rest, this.#call);
    const settings = await this.#settings;
    if (!settings) return undefined;
    const policy = policyNamed(name);
    const value = policy.fromSettings((key) => parseJson(settings[key] ?? "") ?? (settings[key] || undefined));
    // If the broker lacks one of the settings, the default is incomplete and counts as unknown.
    const isWhole = Object.values(value ?? {}).every((field) => field !== undefined);
    return isWhole && [...flawsOf(policy.shape, value, [])].length === 0 ? value : undefined;
  }

  /** The broker confirms a change to a topic's policy before it reports the new value, so this waits for the value. */
  async #awaitShown(name: PolicyName, expected: unknown): Promise<void> {
    if (this.#level !== "topics") return;
    // Pulsar 3.0 applies a change on top of the policies that it currently reports. A second change made too soon would
    // therefore undo this one.
    await pollUntilApplied(this.#call, async () => isDeepStrictEqual(await this.own(name), expected));
    if (name === "deduplication") await this.#awaitDeduplication(expected ?? (await this.applied(name)));
  }

  /** The policy reaches the partitions even later, and messages sent before then would not be deduplicated. */
  async #awaitDeduplication(enabled: unknown): Promise<void> {
    for (const partition of await partitionsOf(this.#rest, this.#owner, this.#call.signal)) {
      await pollUntilApplied(this.#call, async () => {
        const stats = await this.#rest.get<{ deduplicationStatus?: string }>(
          `${topicPath(partition)}/stats`,
          this.#call,
        );
        return stats.deduplicationStatus === undefined || (stats.deduplicationStatus === "Enabled") === enabled;
      });
    }
  }
}

export function ownerPath(level: Level, owner: string): string {
  return level === "topics" ? topicPath(owner) : namespacePath(owner);
}

/** The broker's configuration, or `undefined` if it is withheld. Pulsar shows it only to a superuser. */
export async function readSettings(rest: Rest, call: Call): Promise<Settings | undefined> {
  try {
    return await rest.get<Settings>("/brokers/configuration/runtime", call);
  } catch (error) {
    if (error instanceof AdminError && (error.code === "NOT_AUTHORIZED" || error.code === "NOT_FOUND"))
      return undefined;
    throw error;
  }
}
