import { parseTopicName, type TopicName } from "@pulsekit/contracts";
import { isRetriable, type RetryPolicy } from "@pulsekit/support";
import type { Connection } from "../connection/connection.ts";
import { clientError, hasCode } from "../errors.ts";
import type { Lookup } from "../lookup/lookup.ts";
import { findScalableBroker, scalableBroker } from "./brokers.ts";
import { askOnce } from "./first-update.ts";
import { isMigrated, Layout } from "./layout.ts";

/** The questions about scalable topics that `Catalog` asks. Each is asked once, and the caller does any retries. */
export class ScalableCatalog {
  readonly #policy: RetryPolicy;
  readonly #nextId: () => number;

  constructor(policy: RetryPolicy, nextId: () => number) {
    this.#policy = policy;
    this.#nextId = nextId;
  }

  /** Takes the name of a scalable topic, or of one of its segments. */
  async layoutOf(lookup: Lookup, topic: TopicName, create: boolean, signal: AbortSignal): Promise<Layout> {
    const connection = await scalableBroker(lookup, topic, signal);
    return this.#layoutOn(connection, parseTopicName(topic.parent), create, signal);
  }

  /** The scalable topics of a namespace. The list is empty on an older cluster. */
  async topicsOf(lookup: Lookup, namespace: string, signal: AbortSignal): Promise<readonly string[]> {
    const connection = await findScalableBroker(lookup, parseTopicName(`topic://${namespace}/any`), signal);
    if (!connection) return [];
    const watch = { type: "watchScalableTopics", watchId: this.#nextId(), namespace } as const;
    const action = `list the scalable topics of ${namespace}`;
    return (await askOnce(connection, watch, action, this.#policy, signal)).snapshot?.topics ?? [];
  }

  /**
   * Throws if a classic name refers to a scalable topic. Pulsar still serves a migrated topic's old messages under the
   * classic name, so without this check a table would silently be out of date.
   */
  async refuseClassicName(lookup: Lookup, topic: TopicName, isMissing: boolean, signal: AbortSignal): Promise<void> {
    if (!topic.persistent || topic.namespace.split("/").length !== 2) return;
    const name = parseTopicName(topic.parent.replace("persistent://", "topic://"));
    // An older cluster can answer the search with any error, and its classic topics must open all the same.
    const connection = await findScalableBroker(lookup, name, signal).catch((error: unknown) =>
      hasCode(error, "CONNECTION_LOST", "CONNECTION_FAILED") || signal.aborted ? Promise.reject(error) : undefined,
    );
    if (!connection) return;
    // Usually there is no such scalable topic. If the role may not see it, the answer about the classic topic decides.
    const layout = await this.#layoutOn(connection, name, false, signal).catch((error: unknown) =>
      isRetriable(error) || signal.aborted ? Promise.reject(error) : undefined,
    );
    if (layout?.segments.some(isMigrated))
      throw clientError("TOPIC_TERMINATED", `${topic.parent} was migrated to a scalable topic. Use ${name.fullName}`);
    if (layout && isMissing)
      throw clientError("TOPIC_NOT_FOUND", `${topic.parent} is a scalable topic. Use its full name, ${name.fullName}`);
  }

  async #layoutOn(
    connection: Connection,
    topic: TopicName,
    createTopic: boolean,
    signal: AbortSignal,
  ): Promise<Layout> {
    const watch = { type: "watchLayout", watchId: this.#nextId(), topic: topic.fullName, createTopic } as const;
    const { layout } = await askOnce(connection, watch, `find ${topic.fullName}`, this.#policy, signal);
    return new Layout(topic, layout ?? { epoch: 0 });
  }
}
