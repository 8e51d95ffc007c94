import { type Clock, describeError, type TopicName } from "@pulsekit/contracts";
import { Refusal } from "../refusal.ts";
import { type Journal, refuseIfReadOnly } from "../storage/journal.ts";
import type { SavedRecords } from "../storage/records.ts";
import { evolutionProblem, isSame, type Strategy, validate } from "./compatibility.ts";
import type { Schema } from "./schema.ts";

export interface SchemaVersion extends Schema {
  readonly version: number;
  readonly timestamp: number;
}

interface History {
  readonly versions: SchemaVersion[];
  next: number;
}

const MAX_VERSIONS = 1000;

/** An invalid schema. The binary protocol reports it as an incompatible one, but admin REST tells the two apart. */
export class InvalidSchema extends Refusal {}

/** The schemas of every topic. Partitions share their parent's, and a topic need not exist to have some. */
export class SchemaRegistry {
  readonly #clock: Clock;
  readonly #journal: Journal;
  readonly #histories = new Map<string, History>();

  constructor(clock: Clock, journal: Journal) {
    this.#clock = clock;
    this.#journal = journal;
  }

  versions(topic: TopicName): readonly SchemaVersion[] {
    return this.#histories.get(subjectOf(topic))?.versions ?? [];
  }

  /** That version, or else the latest. */
  find(topic: TopicName, version?: number): SchemaVersion | undefined {
    return this.versions(topic).findLast((each) => version === undefined || each.version === version);
  }

  /** The version that the schema already has, if any. Throws a `Refusal` if it is invalid. */
  versionOf(topic: TopicName, schema: Schema): number | undefined {
    checkValid(topic, schema);
    return this.versions(topic).find((each) => isSame(each, schema))?.version;
  }

  /** Gives the version of the schema, which is added if it is new and passes the strategy. */
  register(topic: TopicName, schema: Schema, strategy: Strategy): number {
    const known = this.versionOf(topic, schema);
    if (known !== undefined) return known;
    refuseIfReadOnly(this.#journal);
    const history = this.#histories.get(subjectOf(topic)) ?? { versions: [], next: 0 };
    refuseFor(topic, strategy, evolutionProblem(schema, history.versions, strategy));
    if (history.versions.length === MAX_VERSIONS)
      throw new Refusal("NotAllowedError", `The embedded broker keeps at most ${MAX_VERSIONS} schemas for a topic`);
    history.versions.push({ ...schema, version: history.next, timestamp: this.#clock.now() });
    this.#histories.set(subjectOf(topic), history);
    this.#save(topic);
    return history.next++;
  }

  /** Throws a `Refusal` unless the schema passes the strategy. As in Pulsar, an earlier version is checked too. */
  checkWriter(topic: TopicName, schema: Schema, strategy: Strategy): void {
    const isLatest = this.versionOf(topic, schema) === this.find(topic)?.version;
    if (isLatest && !strategy.endsWith("_TRANSITIVE")) return;
    refuseFor(topic, strategy, evolutionProblem(schema, this.versions(topic), strategy));
  }

  /** Throws a `Refusal` unless a consumer may use the schema. Under most strategies it need only read the latest. */
  checkReader(topic: TopicName, schema: Schema, strategy: Strategy): void {
    checkValid(topic, schema);
    if (strategy === "ALWAYS_COMPATIBLE") return;
    const versions = this.versions(topic);
    if (versions.length === 0) refuseFor(topic, strategy, "the topic is in use without a schema");
    const readsLatest = strategy === "FULL" || strategy.startsWith("FORWARD");
    refuseFor(topic, strategy, evolutionProblem(schema, versions, readsLatest ? "BACKWARD" : strategy));
  }

  /** As in Pulsar, the deletion takes a version number, and later schemas count on from there. */
  delete(topic: TopicName): number {
    const history = this.#histories.get(subjectOf(topic));
    if (!history?.versions.splice(0).length) return -1;
    this.#save(topic);
    return history.next++;
  }

  /** For a topic that is deleted. */
  forget(topic: TopicName): void {
    if (this.#histories.delete(subjectOf(topic))) this.#save(topic);
  }

  restore(saved: SavedRecords): void {
    for (const { subject, next, versions } of saved("schemas")) {
      const decoded = versions.map((each) => ({ ...each, definition: Buffer.from(each.definition, "base64") }));
      this.#histories.set(subject, { next, versions: decoded });
    }
  }

  #save(topic: TopicName): void {
    const subject = subjectOf(topic);
    this.#journal.save("schemas", subject, () => {
      const history = this.#histories.get(subject);
      if (!history) return undefined;
      const versions = history.versions.map((each) => ({ ...each, definition: each.definition.toString("base64") }));
      return { subject, next: history.next, versions };
    });
  }
}

/** Admin REST names a schema without the topic's scheme. */
function subjectOf({ parent }: TopicName): string {
  return parent.slice(parent.indexOf("://") + 3);
}

function refuseFor(topic: TopicName, strategy: Strategy, problem: string | undefined): void {
  if (problem)
    throw new Refusal(
      "IncompatibleSchema",
      `Incompatible schema for ${topic.parent}: ${problem} (strategy ${strategy})`,
    );
}

function checkValid(topic: TopicName, schema: Schema): void {
  try {
    validate(schema);
  } catch (error) {
    throw new InvalidSchema("IncompatibleSchema", `Invalid schema for ${topic.parent}: ${describeError(error)}`);
  }
}

/** A version on the wire is eight bytes, big-endian. No version is no bytes. */
export function encodeVersion(version: number | undefined): Buffer {
  const bytes = Buffer.alloc(version === undefined ? 0 : 8);
  if (version !== undefined) bytes.writeBigInt64BE(BigInt(version));
  return bytes;
}
