import { parseTopicName } from "@pulsekit/contracts";

export function isTopicName(name: string): boolean {
  try {
    parseTopicName(name);
    return true;
  } catch {
    return false;
  }
}
