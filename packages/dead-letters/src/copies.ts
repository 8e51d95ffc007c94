import {
  type DeadLetterProducer,
  type EncodedMessage,
  isPulsekitError,
  PulsekitError,
  parseTopicName,
  type SchemaInfo,
} from "@pulsekit/contracts";
import { FAILURE_PROPERTIES, noop, ORIGIN_SCHEMA_PROPERTIES, originSchemaProperties, WorkSet } from "@pulsekit/support";
import { BoundedCache } from "./bounded-cache.ts";
import { type DeadLetter, type StoredLetter, topicNamed } from "./letter.ts";
import type { Query } from "./query.ts";
import type { Destination } from "./targets.ts";

const MAX_PRODUCERS = 100;
/** The properties that record failed attempts. A replay removes them, so the message gets all of its attempts again. */
const HISTORY = ["RECONSUMETIMES", "DELAY_TIME", "RETRY_TOPIC", ...FAILURE_PROPERTIES, ...ORIGIN_SCHEMA_PROPERTIES];
/** A copy on the retry topic keeps these properties, so it still names its origin if it is dead-lettered again. */
const ORIGIN = ["REAL_TOPIC", "REAL_SUBSCRIPTION", "ORIGIN_MESSAGE_ID", "ORIGIN_MESSAGE_IDY_TIME"];

/**
 * Sends the bytes of letters unchanged, under the schema that they were written with. This needs one producer for each
 * combination of topic and schema.
 */
export class Copies {
  readonly #query: Pick<Query, "client" | "signal">;
  readonly #destination: Destination;
  readonly #dropped: ReadonlySet<string>;
  readonly #schemas = new BoundedCache<SchemaInfo | undefined>();
  readonly #producers = new Map<string, Promise<DeadLetterProducer>>();
  /** For each topic, the producer that sent the latest copy. */
  readonly #latest = new Map<string, DeadLetterProducer>();
  readonly #sends = new WorkSet();

  constructor(query: Pick<Query, "client" | "signal">, destination: Destination) {
    this.#query = query;
    this.#destination = destination;
    this.#dropped = new Set(destination.onlyFailed ? HISTORY : [...HISTORY, ...ORIGIN]);
  }

  /**
   * The schema that a letter was written with. Throws `REPLAY_FAILED` if the letter's properties name a schema that no
   * longer exists or may not be used.
   */
  async schemaOf({ message, encoded }: DeadLetter): Promise<SchemaInfo | undefined> {
    const { client, signal } = this.#query;
    const { to, retryTopic } = this.#destination;
    const { topic, schemaVersion: version } = encoded;
    if (version === undefined) return undefined;
    const isByProperties = message.schemaVersion === undefined;
    // Any sender can set the properties that name the schema. So, like the origin, they may point into another
    // namespace only if the operator names the target.
    if (
      isByProperties &&
      !to &&
      !retryTopic &&
      topicNamed(topic)?.namespace !== parseTopicName(message.topic).namespace
    )
      throw new PulsekitError("REPLAY_FAILED", `its schema is that of ${topic}, in another namespace; name the topic`);
    const info = await this.#schemas.get([topic, ...version], () => client.getSchema(topic, { version, signal }));
    if (info || !isByProperties) return info;
    const named = `version ${message.properties.ORIGIN_SCHEMA_VERSION} of ${topic}`;
    throw new PulsekitError("REPLAY_FAILED", `the schema that wrote it, ${named}, no longer exists`);
  }

  /**
   * Resolves once the send has started. `stored` resolves when the broker has stored the copy. Call it for one letter
   * at a time.
   */
  async send({ letter, parts }: StoredLetter, topic: string): Promise<{ stored: Promise<unknown> }> {
    const info = await this.schemaOf(letter);
    const { message, encoded: written } = letter;
    let properties = Object.fromEntries(
      Object.entries(message.properties).filter(([name]) => !this.#dropped.has(name)),
    );
    let producer: DeadLetterProducer;
    try {
      producer = await this.#producer(topic, info, written);
    } catch (error) {
      const { schemaVersion } = written;
      // Only a copy for a retry topic may name its schema in properties instead. On the origin topic, other
      // subscriptions may have clients that do not understand these properties.
      if (!this.#destination.onlyFailed || !schemaVersion || !isPulsekitError(error, "INCOMPATIBLE_SCHEMA"))
        throw error;
      producer = await this.#producer(topic, undefined, written);
      properties = { ...properties, ...originSchemaProperties(parseTopicName(written.topic).parent, schemaVersion) };
    }
    // Order is not kept across producers, so wait for the earlier sends before switching to another producer.
    if ((this.#latest.get(topic) ?? producer) !== producer) await this.#sends.settled();
    this.#latest.set(topic, producer);
    return { stored: this.#sends.add(producer.sendCopy(parts, { properties })) };
  }

  async close(): Promise<void> {
    await this.#sends.settled();
    const openings = [...this.#producers.values()];
    this.#producers.clear();
    this.#latest.clear();
    await Promise.all(openings.map((opening) => opening.then((producer) => producer.close(), noop)));
  }

  /**
   * A failure to create the producer is cached too, so that a thousand letters for one topic cause only one attempt.
   */
  async #producer(topic: string, info: SchemaInfo | undefined, written: EncodedMessage): Promise<DeadLetterProducer> {
    const key = JSON.stringify([
      topic,
      info && [parseTopicName(written.topic).parent, ...(written.schemaVersion ?? [])],
    ]);
    const known = this.#producers.get(key);
    if (known) return known;
    if (this.#producers.size >= MAX_PRODUCERS) await this.close();
    const { client, signal } = this.#query;
    const schema = { info, encode: (bytes: Uint8Array) => bytes, decode: ({ data }: EncodedMessage) => data };
    const chunking = parseTopicName(topic).persistent;
    const opening = client.createProducer({ topic, schema, batching: false, chunking, signal });
    this.#producers.set(key, opening);
    return opening;
  }
}
