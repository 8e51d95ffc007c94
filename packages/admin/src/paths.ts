import { parseTopicName, type TopicName } from "@pulsekit/contracts";
import { AdminError } from "./error.ts";

/** A name as one segment of a URL's path. */
export function segment(what: string, name: string): string {
  // URL parsers resolve dot segments even when they are escaped, which would address the parent.
  if (typeof name !== "string" || /^\.{0,2}$/.test(name) || /\p{Cs}/u.test(name)) {
    throw new AdminError("INVALID_OPTION", `${JSON.stringify(name)} cannot be the name of a ${what} in the admin API`);
  }
  return encodeURIComponent(name);
}

/** For the names that Pulsar decodes twice, the second time as a form value. */
function twiceEscapedSegment(what: string, name: string): string {
  return encodeURIComponent(segment(what, name));
}

/** `tenant/namespace`, escaped. */
export function namespaceSegments(namespace: string): string {
  const parts = typeof namespace === "string" ? namespace.split("/") : [];
  if (parts.length !== 2) {
    throw new AdminError("INVALID_OPTION", `A namespace is written tenant/namespace, not ${JSON.stringify(namespace)}`);
  }
  return parts.map((part) => segment("tenant or namespace", part)).join("/");
}

export function namespacePath(namespace: string): string {
  return `/namespaces/${namespaceSegments(namespace)}`;
}

/**
 * Refuses a scalable topic. The classic routes have no scheme for one, so they would act on the classic topic with the
 * same local name.
 */
function classicName(topic: string): TopicName {
  const name = parseTopicName(topic);
  if (name.scalable)
    throw new AdminError("UNSUPPORTED", `Pulsar has no such admin route for the scalable topic ${topic}`);
  return name;
}

export function topicPath(topic: string): string {
  const { persistent, namespace, localName } = classicName(topic);
  return `/${persistent ? "" : "non-"}persistent/${namespaceSegments(namespace)}/${segment("topic", localName)}`;
}

export function subscriptionPath(topic: string, subscription: string): string {
  return `${topicPath(topic)}/subscription/${twiceEscapedSegment("subscription", subscription)}`;
}

/** Pulsar has one route, and one schema, for a classic and a scalable topic with the same local name. */
export function schemaPath(topic: string, route: string = "schema"): string {
  const { namespace, localName } = parseTopicName(topic);
  return `/schemas/${namespaceSegments(namespace)}/${twiceEscapedSegment("topic", localName)}/${route}`;
}

/** The transaction routes are under `/admin/v3`, while paths here are relative to `/admin/v2`. */
export function transactionBufferPath(topic: string): string {
  const { namespace, localName } = classicName(topic);
  return `/../v3/transactions/transactionBufferStats/${namespaceSegments(namespace)}/${segment("topic", localName)}`;
}
