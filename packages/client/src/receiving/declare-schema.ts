import type { SchemaInfo, TopicName } from "@pulsekit/contracts";
import { hasCode } from "../errors.ts";
import type { Probe } from "./probe-subscription.ts";

/**
 * Subscribes with the receiver's schema. A retry or dead-letter topic may have refused that schema, and then holds copies
 * that name theirs in their properties. There it subscribes again without declaring one, and decodes as usual.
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
    // The broker's verdict stands where a dead-letter topic does have a schema, as that may be the letters' own.
    const mayOmit =
      isOwnRetryTopic || (isNamedDlq(topic) && !(await context.catalog.schemaOf(topic, undefined, signal)));
    if (!mayOmit) throw error;
    await subscribe(undefined);
  }
}

function isNamedDlq({ parent }: TopicName): boolean {
  return parent.endsWith("-DLQ");
}
