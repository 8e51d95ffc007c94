import {
  type EncodedMessage,
  PulsekitError,
  parseTopicName,
  type SchemaInfo,
  type SchemaRegistry,
} from "@pulsekit/contracts";
import { sameBytes } from "@pulsekit/support";
import { asBuffer } from "./codec.ts";

const MAX_VERSIONS = 1000;

interface Latest<T> {
  readonly topic: string;
  readonly version: Uint8Array;
  readonly built: T;
}

interface RegistryCache<T> {
  readonly versions: Map<string, { built: T } | Promise<T>>;
  /** The entry that was used last, so that consecutive messages from one writer need not build a cache key. */
  latest?: Latest<T>;
}

/** Keeps what is built from each writer's schema, per registry, parent topic and version. A failure is never kept. */
export class WriterSchemas<T> {
  readonly #caches = new WeakMap<SchemaRegistry, RegistryCache<T>>();
  readonly #build: (info: SchemaInfo) => T;
  readonly #unversioned: T;

  constructor(build: (info: SchemaInfo) => T, unversioned: T) {
    this.#build = build;
    this.#unversioned = unversioned;
  }

  for({ topic, schemaVersion: version }: EncodedMessage, registry: SchemaRegistry): T | Promise<T> {
    if (version === undefined || version.length === 0) return this.#unversioned;
    let cache = this.#caches.get(registry);
    if (!cache) {
      cache = { versions: new Map() };
      this.#caches.set(registry, cache);
    }
    const { latest, versions } = cache;
    if (latest?.topic === topic && sameBytes(latest.version, version)) return latest.built;

    const { parent } = parseTopicName(topic);
    const key = `${asBuffer(version).toString("hex")} ${parent}`;
    const known = versions.get(key);
    if (known && "built" in known) {
      cache.latest = { topic, version: Uint8Array.from(version), built: known.built };
      return known.built;
    }
    if (known) return known;

    const loading = this.#load(registry, parent, Uint8Array.from(version)).then(
      (built) => {
        versions.set(key, { built });
        return built;
      },
      (error: unknown) => {
        versions.delete(key);
        throw error;
      },
    );
    if (versions.size >= MAX_VERSIONS) versions.delete(versions.keys().next().value ?? key);
    versions.set(key, loading);
    return loading;
  }

  async #load(registry: SchemaRegistry, topic: string, version: Uint8Array): Promise<T> {
    const info = await registry.getSchema(topic, { version });
    if (info) return this.#build(info);
    throw new PulsekitError(
      "SCHEMA_NOT_FOUND",
      `A message on ${topic} was written with schema version ${BigInt(`0x${asBuffer(version).toString("hex")}`)}, ` +
        "which the registry no longer has. Read it without a schema to get its bytes",
    );
  }
}
