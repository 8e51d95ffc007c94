import type { Message } from "@pulsekit/contracts";

/** Selects messages. A message must match every field that is given. */
export interface MessageFilter {
  /** Matches a message whose key is in this list. Give a binary key as base64. */
  readonly keys?: readonly string[] | undefined;
  /** Matches a message that has all of these properties, with these values. */
  readonly properties?: Readonly<Record<string, string>> | undefined;
}

/** Whether a message matches the filter. */
export function matchesFilter(
  message: Pick<Message, "key" | "properties">,
  { keys, properties }: MessageFilter,
): boolean {
  if (keys && (message.key === undefined || !keys.includes(message.key))) return false;
  return !properties || Object.entries(properties).every(([name, value]) => message.properties[name] === value);
}
