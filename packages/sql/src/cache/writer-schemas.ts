import { isDeepStrictEqual } from "node:util";
import { isPulsekitError, type SchemaInfo, type SchemaRegistry } from "@pulsekit/contracts";
import { NotCacheable } from "./follower.ts";

/** There is a limit because every query fetches each of these schemas again. */
const MAX_SCHEMAS = 1000;

interface Answer {
  readonly topic: string;
  readonly version: Uint8Array | undefined;
  /** The schema, or the code of a refusal. */
  readonly outcome: SchemaInfo | string | undefined;
}

/**
 * A schema registry that remembers its answers, because cached rows are valid only while those schemas stay the same.
 */
export class WriterSchemas implements SchemaRegistry {
  readonly #registry: SchemaRegistry;
  readonly #answers = new Map<string, Answer>();
  #hasChanged = false;

  constructor(registry: SchemaRegistry) {
    this.#registry = registry;
  }

  async getSchema(
    topic: string,
    options?: Parameters<SchemaRegistry["getSchema"]>[1],
  ): Promise<SchemaInfo | undefined> {
    const version = options?.version && Buffer.from(options.version);
    try {
      const info = await this.#registry.getSchema(topic, options);
      this.#note({ topic, version, outcome: info });
      return info;
    } catch (error) {
      if (isPulsekitError(error) && !error.retriable && !options?.signal?.aborted)
        this.#note({ topic, version, outcome: error.code });
      throw error;
    }
  }

  /** Asks for each schema again. */
  async areUnchanged(signal: AbortSignal): Promise<boolean> {
    const askAgain = ({ topic, version }: Answer): Promise<unknown> =>
      this.getSchema(topic, { version, signal }).catch((error: unknown) => {
        if (!isPulsekitError(error) || error.retriable || signal.aborted) throw error;
      });
    await Promise.all([...this.#answers.values()].map(askAgain));
    return !this.#hasChanged;
  }

  #note(answer: Answer): void {
    const name = `${answer.version?.join()} ${answer.topic}`;
    const known = this.#answers.get(name);
    if (known && !isDeepStrictEqual(known.outcome, answer.outcome)) this.#hasChanged = true;
    if (this.#answers.set(name, answer).size > MAX_SCHEMAS)
      throw new NotCacheable(`The messages were written with more than ${MAX_SCHEMAS} schemas`);
  }
}
