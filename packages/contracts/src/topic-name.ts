import { PulsekitError } from "./error.ts";

/** A topic name, expanded and taken apart. */
export interface TopicName {
  /** Such as `persistent://public/default/orders-partition-2`. */
  readonly fullName: string;
  readonly persistent: boolean;
  /** Such as `public/default`. */
  readonly namespace: string;
  /** Such as `orders-partition-2`. For a segment, it is the local name of the scalable topic. */
  readonly localName: string;
  /** -1 unless the name is that of a partition. For a segment of a scalable topic, it is the segment's id. */
  readonly partition: number;
  /** The full name without its partition suffix. For a segment, it is the scalable topic's name. */
  readonly parent: string;
  /** True for a `topic://` name, and for the `segment://` name of one of its segments. */
  readonly scalable?: true | undefined;
}

const MAX_NAME_LENGTH = 4096;
const NAMESPACE_PART = /^[-=:.\w]+$/;
const PARTITION_SUFFIX = /-partition-(0|[1-9]\d{0,8})$/;
const SEGMENT_SUFFIX = /^[\da-f]{4}-[\da-f]{4}-(0|[1-9]\d{0,8})$/;
const SCHEMES = ["persistent", "non-persistent", "topic", "segment"];
const FORMS = "use topic, tenant/namespace/topic or persistent://tenant/namespace/topic";

/** Expands and checks a topic name as Pulsar does. Throws `INVALID_TOPIC_NAME`. */
export function parseTopicName(name: string): TopicName {
  if (name === undefined)
    throw new PulsekitError("INVALID_TOPIC_NAME", 'The topic is missing. Give a string, as in { topic: "orders" }');
  if (typeof name !== "string" || name.length > MAX_NAME_LENGTH) {
    throw new PulsekitError(
      "INVALID_TOPIC_NAME",
      `A topic name must be a string of at most ${MAX_NAME_LENGTH} characters`,
    );
  }
  const invalid = (reason: string): PulsekitError =>
    new PulsekitError("INVALID_TOPIC_NAME", `Invalid topic name ${JSON.stringify(name)}: ${reason}`);
  const schemeEnd = name.indexOf("://");
  const scheme = schemeEnd < 0 ? "persistent" : name.slice(0, schemeEnd);
  if (!SCHEMES.includes(scheme))
    throw invalid("the scheme must be persistent or non-persistent, or topic for a scalable topic");

  const parts = (
    schemeEnd >= 0 ? name.slice(schemeEnd + 3) : name.includes("/") ? name : `public/default/${name}`
  ).split("/");
  const segment = scheme === "segment" ? SEGMENT_SUFFIX.exec(parts.pop() ?? "") : undefined;
  const scalable = scheme === "topic" || scheme === "segment";
  if (scalable && (parts.length !== 3 || segment === null)) throw invalid("use topic://tenant/namespace/topic");
  if (parts.length < 3 || (schemeEnd < 0 && parts.length > 3)) throw invalid(FORMS);
  // Four parts or more are the legacy form, which has a cluster between tenant and namespace.
  const namespaceParts = parts.splice(0, parts.length === 3 ? 2 : 3);
  if (!namespaceParts.every((part) => NAMESPACE_PART.test(part)))
    throw invalid("a tenant or namespace may hold only letters, digits and - = : . _");
  const localName = parts.join("/");
  if (localName.trim() === "") throw invalid("the topic's own name is empty");
  if (/\p{Cc}/u.test(localName)) throw invalid("it holds a control character");
  if (/\p{Cs}/u.test(localName)) throw invalid("it holds half of a surrogate pair, which UTF-8 cannot carry");

  const namespace = namespaceParts.join("/");
  if (scalable) {
    const partition = segment ? Number(segment[1]) : -1;
    const parent = `topic://${namespace}/${localName}`;
    return { fullName: name, persistent: true, namespace, localName, partition, parent, scalable };
  }
  const fullName = `${scheme}://${namespace}/${localName}`;
  const suffix = PARTITION_SUFFIX.exec(fullName);
  return {
    fullName,
    persistent: scheme === "persistent",
    namespace,
    localName,
    partition: suffix ? Number(suffix[1]) : -1,
    parent: suffix ? fullName.slice(0, suffix.index) : fullName,
  };
}

/** The name of partition `index` of a partitioned topic. */
export function partitionName(topic: string, index: number): string {
  return `${topic}-partition-${index}`;
}
