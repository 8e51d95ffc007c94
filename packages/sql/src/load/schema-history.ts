import { isPulsekitError, type SchemaInfo, type SchemaRegistry } from "@pulsekit/contracts";

const MAX_VERSIONS = 1000;
const MAX_PARALLEL = 16;
const MAX_GAP = 100;

/**
 * The versions of a topic's schema before `latest`, the newest first. The protocol cannot list versions, so this counts
 * up from 0 until it meets the latest. Deleting a schema removes its versions but does not free their numbers, so the
 * first versions may be missing.
 */
export async function earlierSchemas(
  registry: SchemaRegistry,
  topic: string,
  latest: SchemaInfo,
  signal: AbortSignal,
): Promise<SchemaInfo[]> {
  const earlier: SchemaInfo[] = [];
  let gap = 0;
  for (let next = 0, count = 1; next < MAX_VERSIONS; next += count, count = Math.min(count * 2, MAX_PARALLEL)) {
    const numbers = Array.from({ length: Math.min(count, MAX_VERSIONS - next) }, (_, index) => next + index);
    const versions = await Promise.all(numbers.map((number) => version(registry, topic, number, signal)));
    for (const info of versions) {
      if (info?.type === latest.type && Buffer.compare(info.definition, latest.definition) === 0) return earlier;
      if (info) earlier.unshift(info);
      gap = info ? 0 : gap + 1;
    }
    if (gap >= MAX_GAP) break;
  }
  return earlier;
}

async function version(
  registry: SchemaRegistry,
  topic: string,
  number: number,
  signal: AbortSignal,
): Promise<SchemaInfo | undefined> {
  const version = Buffer.alloc(8);
  version.writeBigInt64BE(BigInt(number));
  try {
    return await registry.getSchema(topic, { version, signal });
  } catch (error) {
    if (!isPulsekitError(error) || error.retriable || signal.aborted) throw error;
    return undefined;
  }
}
