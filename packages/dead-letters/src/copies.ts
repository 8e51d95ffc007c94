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
/** Without these, a replayed message has all of its attempts again. */
const HISTORY = ["RECONSUMETIMES", "DELAY_TIME", "RETRY_TOPIC", ...FAILURE_PROPERTIES, ...ORIGIN_SCHEMA_PROPERTIES];
/** A copy on the retry topic keeps these, so that it still names the real topic if it dies again. */
const ORIGIN = ["REAL_TOPIC", "REAL_SUBSCRIPTION", "ORIGIN_MESSAGE_ID", "ORIGIN_MESSAGE_IDY_TIME"];

/** Sends letters' bytes as they are, under the schema that wrote them. That takes a producer for each topic and schema. */
export class Copies {
  readonly #query: Pick<Query, "client" | "signal">;
  readonly #destination: Destination;
  readonly #dropped: ReadonlySet<string>;
  readonly #schemas = new BoundedCache<SchemaInfo | undefined>();
  readonly #producers = new Map<string, Promise<DeadLetterProducer>>();
  /** By topic, the producer of the latest copy. */
  readonly #latest = new Map<string, DeadLetterProducer>();
  readonly #sends = new WorkSet();

  constructor(query: Pick<Query, "client" | "signal">, destination: Destination) {
    this.#query = query;
    this.#destination = destination;
    this.#dropped = new Set(destination.onlyFailed ? HISTORY : [...HISTORY, ...ORIGIN]);
  }

  /** The schema that wrote a letter. Throws `REPLAY_FAILED` if the letter names one that cannot be had. */
  async schemaOf({ message, encoded }: DeadLetter): Promise<SchemaInfo | undefined> {
    const { client, signal } = this.#query;
    const { to, retryTopic } = this.#destination;
    const { topic, schemaVersion: version } = encoded;
    if (version === undefined) return undefined;
    const isByProperties = message.schemaVersion === undefined;
    // As with its origin, a letter's word does not lead into another namespace unless the operator names the target.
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

  /** Resolves once the copy is on its way, with the promise that it is stored. Call it for one letter at a time. */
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
      // On the origin, other subscriptions may have clients that know nothing of these properties.
      if (!this.#destination.onlyFailed || !schemaVersion || !isPulsekitError(error, "INCOMPATIBLE_SCHEMA"))
        throw error;
      producer = await this.#producer(topic, undefined, written);
      properties = { ...properties, ...originSchemaProperties(parseTopicName(written.topic).parent, schemaVersion) };
    }
    // Two producers would not keep the order of the letters.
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

  /** A refusal is kept too, so that a thousand letters for one topic ask once. */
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
