import type { SchemaInfo, TopicName } from "@pulsekit/contracts";
import { hasCode } from "../errors.ts";
import type { Probe } from "./probe-subscription.ts";

/**
 * Subscribes with the receiver's schema. A retry or dead-letter topic may have refused that schema, in which case the
 * copies on it name their schema in their properties. On such a topic, this subscribes again without declaring a
 * schema. Messages are still decoded as usual.
 */
export async function declaringSchema(
  { context, topic, signal }: Probe,
  { info, isOwnRetryTopic = false }: { readonly info: SchemaInfo | undefined; readonly isOwnRetryTopic?: boolean },
  subscribe: (schema: SchemaInfo | undefined) => Promise<unknown>,
): Promise<void> {
  try {
    await subscribe(info);
  } catch (error) {
    if (!info || !hasCode(error, "INCOMPATIBLE_SCHEMA")) throw error;
    // If a dead-letter topic does have a schema, the refusal stands, because the dead letters may use that schema.
    const mayOmit =
      isOwnRetryTopic || (isNamedDlq(topic) && !(await context.catalog.schemaOf(topic, undefined, signal)));
    if (!mayOmit) throw error;
    await subscribe(undefined);
  }
}

function isNamedDlq({ parent }: TopicName): boolean {
  return parent.endsWith("-DLQ");
}
