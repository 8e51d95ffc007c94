import type { SchemaInfo, SchemaRegistry } from "@pulsekit/contracts";

const ASK_AGAIN_MS = 5000;

interface Answer {
  readonly info: Promise<SchemaInfo | undefined>;
  keptUntil: number;
}

/**
 * Asks for each version of a schema once. A failure, or the answer that there is none, stands for a few seconds, since
 * every message of a topic whose schema was deleted would otherwise ask the broker again.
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
