import {
  isPulsekitError,
  PulsekitError,
  parseTopicName,
  type SchemaInfo,
  type TopicCatalog,
} from "@pulsekit/contracts";
import { listPartitions, type TopicPartition } from "@pulsekit/scan";
import { isScalableName } from "@pulsekit/support";
import { quoteName } from "../quote.ts";
import { earlierSchemas } from "./schema-history.ts";

const MAX_SUGGESTIONS = 5;
const MAX_COMPARED_LENGTH = 256;

export const RETENTION_ADVICE: string =
  "If it had messages, retention is the likely cause: by default Pulsar deletes what no subscription is waiting for, and then the topic. " +
  "Set a retention policy, or publish with pulsekit produce --keep.";

export interface FoundTopic {
  /** Its partitions or segments, parents first. A non-partitioned topic is its own only partition. */
  readonly partitions: readonly TopicPartition[];
  readonly schema: SchemaInfo | undefined;
  /** The versions before `schema`, the newest first. */
  readonly earlierSchemas?: readonly SchemaInfo[] | undefined;
}

/** Looks a topic up without creating it. Throws `TOPIC_NOT_FOUND`, with the names that are near. */
export async function findTopic(catalog: TopicCatalog, topic: string, signal: AbortSignal): Promise<FoundTopic> {
  const { persistent, namespace, localName } = parseTopicName(topic);
  if (!persistent) throw new PulsekitError("INVALID_QUERY", `${topic} stores no messages, so it cannot be a table`);
  try {
    const partitions = await listPartitions(catalog, topic, { signal });
    const schema = await catalog.getSchema(topic, { signal });
    if (!schema || schema.type === "None") return { partitions, schema: undefined };
    return { partitions, schema, earlierSchemas: await earlierSchemas(catalog, topic, schema, signal) };
  } catch (cause) {
    if (!isPulsekitError(cause, "TOPIC_NOT_FOUND")) throw cause;
    // A user may be allowed to read topics but not to list them.
    const names = await listTableNames(catalog, namespace, signal).catch((): string[] => []);
    const scalable = `topic://${namespace}/${localName}`;
    if (scalable !== topic && (names.includes(scalable) || cause.message.includes(scalable))) {
      const text = `There is no topic ${topic}. A scalable topic goes by its full name, so write ${quoteName(scalable)}.`;
      throw new PulsekitError("TOPIC_NOT_FOUND", text, { cause });
    }
    const near = nearNames(localName, names).map((name) => JSON.stringify(name));
    const hint = near.length > 0 ? `Did you mean ${near.join(" or ")}?` : "SHOW TABLES lists the topics.";
    throw new PulsekitError("TOPIC_NOT_FOUND", `There is no topic ${topic}. ${hint} ${RETENTION_ADVICE}`, { cause });
  }
}

/** The topics of a namespace as a query names them: classic topics by local name, and scalable topics by full name. */
export async function listTableNames(catalog: TopicCatalog, namespace: string, signal: AbortSignal): Promise<string[]> {
  const topics = await catalog.listTopics(namespace, { signal, scalable: true });
  return topics.map((topic) => (isScalableName(topic) ? topic : topic.slice(`persistent://${namespace}/`.length)));
}

/** The names that are a few keystrokes away, or that start with what was typed, nearest first. */
function nearNames(typed: string, names: readonly string[]): string[] {
  const wanted = typed.toLowerCase().slice(0, MAX_COMPARED_LENGTH);
  const tolerance = Math.min(4, Math.max(2, Math.floor(wanted.length / 3)));
  return names
    .map((name) => {
      const candidate = name
        .replace(/^topic:.*\//, "")
        .toLowerCase()
        .slice(0, MAX_COMPARED_LENGTH);
      const far = Math.abs(candidate.length - wanted.length) > tolerance;
      const distance = far ? Number.POSITIVE_INFINITY : editDistance(wanted, candidate);
      return { name, distance: candidate.startsWith(wanted) ? Math.min(distance, tolerance) : distance };
    })
    .filter(({ distance }) => distance <= tolerance)
    .sort((a, b) => a.distance - b.distance)
    .slice(0, MAX_SUGGESTIONS)
    .map(({ name }) => name);
}

function editDistance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let row = 1; row <= a.length; row++) {
    const current = [row];
    for (let column = 1; column <= b.length; column++) {
      const replaced = (above[column - 1] ?? 0) + (a[row - 1] === b[column - 1] ? 0 : 1);
      current.push(Math.min(replaced, (above[column] ?? 0) + 1, (current[column - 1] ?? 0) + 1));
    }
    above = current;
  }
  return above[b.length] ?? 0;
}
