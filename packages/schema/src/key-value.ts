import { type EncodedMessage, isPromise, type Schema, type SchemaRegistry } from "@pulsekit/contracts";
import { andThen, noop, warnOfUnknownOptions } from "@pulsekit/support";
import { asBuffer, decodeWith } from "./codec.ts";
import { invalidSchema, invalidValue } from "./errors.ts";
import { joinPair, keyValueInfo, type Side, separatedPair, sideInfo, splitPair } from "./key-value-info.ts";
import { Mismatch } from "./mismatch.ts";
import { isObject } from "./shape.ts";

/** The value of a key/value schema. */
export interface KeyValue<K, V> {
  readonly key: K | null;
  readonly value: V | null;
}

/** The halves of a key/value schema, and where the key goes. */
export interface KeyValueSchemaOptions<K, V, KeyInput = K, ValueInput = V> {
  readonly key: Schema<K, KeyInput>;
  readonly value: Schema<V, ValueInput>;
  /** "inline", the default, puts both in the payload. "separated" makes the key the message's key. */
  readonly encoding?: "inline" | "separated" | undefined;
}

/**
 * A pair of schemas, each of which evolves on its own. A tombstone's `value` is null; where the key is separated,
 * `schema.decode(message, client)` gives its key. Throws `INVALID_SCHEMA`.
 */
export function keyValueSchema<K, V, KeyInput = K, ValueInput = V>(
  options: KeyValueSchemaOptions<K, V, KeyInput, ValueInput>,
): Schema<KeyValue<K, V>, KeyValue<KeyInput, ValueInput>> {
  const encoding: string = options?.encoding ?? "inline";
  if (encoding !== "inline" && encoding !== "separated") {
    throw invalidSchema('the encoding of a key/value schema is "inline" or "separated"');
  }
  const key = new Half("key", options?.key);
  const value = new Half("value", options?.value);
  warnOfUnknownOptions("keyValueSchema", options, { key: true, value: true, encoding: true });
  const info = keyValueInfo(options.key.info, options.value.info, encoding === "separated");
  const variants = [options.key.variant, options.value.variant];
  const variant = variants.some(Boolean) ? JSON.stringify(variants) : undefined;
  const decode = (
    parts: Record<Side, Buffer | null>,
    message: EncodedMessage,
    registry: SchemaRegistry,
  ): KeyValue<K, V> | Promise<KeyValue<K, V>> =>
    andThen(key.decode(parts.key, message, registry), (first) =>
      andThen(value.decode(parts.value, message, registry), (second) => ({ key: first, value: second })),
    );

  if (encoding === "inline") {
    return {
      info,
      variant,
      encode: (pair) =>
        andThen(key.encode(pair), (first) => andThen(value.encode(pair), (second) => joinPair(first, second))),
      decode: (message, registry) => decode(decodeWith("key/value", splitPair, message), message, registry),
    };
  }
  return {
    info,
    variant,
    encode: (pair) => value.encode(pair),
    encodeKey(pair) {
      const bytes = key.encode(pair);
      if (!isPromise(bytes)) return bytes;
      bytes.catch(noop);
      throw invalidSchema("a separated key chooses the partition, so its validator cannot be asynchronous");
    },
    decode(message, registry) {
      return decode(separatedPair(message), message, registry);
    },
  };
}

class Half<T> {
  readonly #side: Side;
  readonly #schema: Schema<T, unknown>;
  // A schema caches per registry, so it must be given the same narrowed registry every time.
  readonly #registries = new WeakMap<SchemaRegistry, SchemaRegistry>();

  constructor(side: Side, schema: Schema<T> | undefined) {
    if (typeof schema?.decode !== "function") throw invalidSchema(`a key/value schema needs a schema as its ${side}`);
    if (schema.info?.type === "AutoConsume") throw invalidSchema("autoSchema() reads key/value topics on its own");
    if (schema.encodeKey) throw invalidSchema("a separated key/value schema cannot be part of another");
    this.#side = side;
    this.#schema = schema;
  }

  encode(pair: unknown): Buffer | null | Promise<Buffer | null> {
    const part = isObject(pair) ? pair[this.#side] : undefined;
    if (part === undefined) throw invalidValue("key/value", Mismatch.expected("{ key, value }", pair));
    return part === null
      ? null
      : andThen(this.#schema.encode(part), (bytes) => (bytes === null ? null : asBuffer(bytes)));
  }

  decode(data: Buffer | null, message: EncodedMessage, registry: SchemaRegistry): T | null | Promise<T> {
    if (data === null) return null;
    const { topic, key, keyIsBase64, schemaVersion } = message;
    return this.#schema.decode({ topic, key, keyIsBase64, schemaVersion, data }, this.#narrow(registry));
  }

  /** A registry that answers with this half of each key/value schema. */
  #narrow(registry: SchemaRegistry): SchemaRegistry {
    let narrowed = this.#registries.get(registry);
    if (!narrowed) {
      narrowed = {
        getSchema: async (topic, options) => {
          const info = await registry.getSchema(topic, options);
          return info?.type === "KeyValue" ? sideInfo(info, this.#side) : info;
        },
      };
      this.#registries.set(registry, narrowed);
    }
    return narrowed;
  }
}
