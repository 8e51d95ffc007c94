import { parseTopicName } from "@pulsekit/contracts";
import { AdminError } from "./error.ts";

/** A name as one segment of a URL's path. */
export function segment(what: string, name: string): string {
  // URL parsers resolve dot segments even when they are escaped, which would address the parent.
  if (typeof name !== "string" || /^\.{0,2}$/.test(name) || /\p{Cs}/u.test(name)) {
    throw new AdminError("INVALID_OPTION", `${JSON.stringify(name)} cannot be the name of a ${what} in the admin API`);
  }
  return encodeURIComponent(name);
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

export function topicPath(topic: string): string {
  return `/${parseTopicName(topic).persistent ? "persistent" : "non-persistent"}/${topicSegments(topic)}`;
}

export function topicSegments(topic: string): string {
  const { namespace, localName } = parseTopicName(topic);
  return `${namespaceSegments(namespace)}/${segment("topic", localName)}`;
}

export function forceQuery(force: boolean | undefined): string {
  return force ? "?force=true" : "";
}
