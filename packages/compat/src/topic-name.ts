import { PulsekitError, parseTopicName } from "@pulsekit/contracts";
import { withResult } from "./errors.ts";

export function isTopicName(name: string): boolean {
  try {
    parseTopicName(name);
    return true;
  } catch {
    return false;
  }
}

/**
 * Refuses scalable topics, as pulsar-client does. Its routers, cumulative acks and seeks have no meaning on a topic
 * whose segments change.
 */
export function refuseScalable(topics: unknown): void {
  const name = [topics].flat().find((each) => typeof each === "string" && /^(topic|segment):\/\//.test(each));
  if (typeof name !== "string") return;
  const problem = `${name} is a scalable topic, which the API of pulsar-client cannot serve. Use @pulsekit/client`;
  throw withResult(new PulsekitError("UNSUPPORTED", problem), "InvalidTopicName");
}
