import type { SchemaInfo, SchemaRegistry } from "@pulsekit/contracts";

const ASK_AGAIN_MS = 5000;

interface Answer {
  readonly info: Promise<SchemaInfo | undefined>;
  keptUntil: number;
}

/**
 * Fetches each version of a schema once. A failure or a missing schema is cached for a few seconds. Otherwise every
 * message of a topic whose schema was deleted would cause another request to the broker.
 */
export function cachedSchemas(registry: SchemaRegistry): SchemaRegistry {
  const answers = new Map<string, Answer>();
  return {
    getSchema(topic, { version } = {}) {
      const key = `${version?.join()} ${topic}`;
      const known = answers.get(key);
      if (known && performance.now() < known.keptUntil) return known.info;
      const answer = { info: registry.getSchema(topic, { version }), keptUntil: Number.POSITIVE_INFINITY };
      const expire = (): void => void (answer.keptUntil = performance.now() + ASK_AGAIN_MS);
      answer.info.then((info) => info ?? expire(), expire);
      answers.set(key, answer);
      return answer.info;
    },
  };
}
