import { parseTopicName } from "@pulsekit/contracts";
import { AdminError } from "../error.ts";
import { reasonIn, refusal } from "../failures.ts";
import { invalidOption } from "../options.ts";
import { namespaceSegments, segment } from "../paths.ts";
import type { Call, Method, Rest } from "../rest.ts";
import { noteScalableRoutes } from "./side-question.ts";

/** A 404 for a missing resource names that resource. Any other 404 means that the broker lacks the route itself. */
const NAMES_WHAT_IS_MISSING = /^(scalable topic|topic|namespace|tenant|segment|subscription)\b/i;

/**
 * Most scalable-topic routes do not unescape a topic's name, so they cannot find a topic whose name has characters
 * other than these.
 */
const NEEDS_NO_ESCAPE = /^[-=:.\w~!*'()]+$/;

export function isScalable(topic: string): boolean {
  return parseTopicName(topic).scalable === true;
}

/** The `topic://` name with the namespace and the local name of `topic`. */
export function scalableTwin(topic: string): string {
  const { namespace, localName } = parseTopicName(topic);
  return `topic://${namespace}/${localName}`;
}

/**
 * The `topic://` name, for calls that take only scalable topics. In those calls, a name without a scheme is scalable.
 */
export function scalableName(topic: string): string {
  if (isScalable(topic)) return topic;
  if (!topic.includes("://")) return scalableTwin(topic);
  throw invalidOption(`${topic} is a classic topic's name. A scalable topic is named as in ${scalableTwin(topic)}`);
}

export function hasReachableName(topic: string): boolean {
  const { localName } = parseTopicName(topic);
  return NEEDS_NO_ESCAPE.test(localName) && !/-partition-\d+$/.test(localName);
}

export function scalablePath(topic: string): string {
  const { namespace, localName, partition, parent, scalable } = parseTopicName(topic);
  if (scalable && partition >= 0)
    throw new AdminError("UNSUPPORTED", `${topic} is one segment, and the admin calls take its topic, ${parent}`);
  if (!hasReachableName(topic)) {
    const rule = "Use ASCII letters, digits and - = : . _ in its name, and no -partition-N at the end";
    throw new AdminError("UNSUPPORTED", `Pulsar's admin API cannot manage a scalable topic named ${topic}. ${rule}`);
  }
  return `/scalable/${namespaceSegments(namespace)}/${decodeURIComponent(segment("topic", localName))}`;
}

/** Sends a request to a route that came with scalable topics. Throws `UNSUPPORTED` if the broker lacks it. */
export async function sendScalable(rest: Rest, method: Method, path: string, call: Call): Promise<string> {
  const response = await rest.exchange(method, path, { ...call, accepts: ({ status }) => status === 404 });
  // A gateway may answer any GET with a page of its own, so only a successful change proves that the routes exist.
  if (response.status !== 404 && method !== "GET") noteScalableRoutes(rest);
  if (response.status !== 404) return response.text;
  if (NAMES_WHAT_IS_MISSING.test(reasonIn(response.text) ?? "")) throw refusal(call.action, response);
  const problem = `${response.url.host} has no admin routes for scalable topics, which need Pulsar 5 or later`;
  throw new AdminError("UNSUPPORTED", `Could not ${call.action}: ${problem}`, { status: 404 });
}

/** Throws `UNSUPPORTED` for a scalable topic. `why` says what Pulsar lacks, and what to do instead. */
export function refuseScalable(topic: string, action: string, why: string): void {
  if (isScalable(topic)) throw new AdminError("UNSUPPORTED", `Could not ${action}: ${why}`);
}
