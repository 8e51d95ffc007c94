import type { PermissionAction } from "../permissions.ts";
import type { NamespacePolicyValues, TopicPolicyValues } from "../policies/values.ts";
import type { AutoScalePolicy } from "../scalable/auto-scale.ts";
import type { TenantSettings } from "../tenants.ts";

/**
 * What a cluster should have. Anything that is left out stays unchanged. `null`, which is what an empty YAML key gives,
 * means the same as `{}`.
 */
export interface Setup {
  /** For editors. It has no effect. */
  readonly $schema?: string | undefined;
  /** The version of this format. */
  readonly version: 1;
  readonly tenants?: Readonly<Record<string, TenantSettings | null>> | null | undefined;
  /** By `tenant/namespace`. */
  readonly namespaces?: Readonly<Record<string, NamespaceSetup | null>> | null | undefined;
}

/** A namespace, and what is in it. */
export interface NamespaceSetup {
  readonly policies?: Partial<NamespacePolicyValues> | null | undefined;
  /** The actions that each role must have. */
  readonly permissions?: Readonly<Record<string, readonly PermissionAction[]>> | null | undefined;
  /** Persistent topics, by their names within the namespace. */
  readonly topics?: Readonly<Record<string, TopicSetup | null>> | null | undefined;
  /** Scalable topics, by their names within the namespace. They need Pulsar 5. */
  readonly scalableTopics?: Readonly<Record<string, ScalableTopicSetup | null>> | null | undefined;
}

/** A scalable topic, and what belongs to it. Its other policies are those of its namespace. */
export interface ScalableTopicSetup extends Pick<TopicSetup, "permissions" | "schema" | "subscriptions"> {
  /** The number of segments that the topic starts with, if `apply` creates it. Default 1. */
  readonly segments?: number | undefined;
  readonly autoScale?: AutoScalePolicy | undefined;
}

/** A topic, and what belongs to it. */
export interface TopicSetup {
  /**
   * The number of partitions, or 0 for a non-partitioned topic. If this is left out, a new topic is non-partitioned,
   * and an existing topic is accepted as it is.
   */
  readonly partitions?: number | undefined;
  readonly policies?: Partial<TopicPolicyValues> | null | undefined;
  /** The actions that each role must have on this topic itself. */
  readonly permissions?: Readonly<Record<string, readonly PermissionAction[]>> | null | undefined;
  readonly schema?: SchemaSetup | undefined;
  /** The subscriptions, as a list of names or as settings by name. */
  readonly subscriptions?: readonly string[] | Readonly<Record<string, SubscriptionSetup | null>> | null | undefined;
}

/** A schema that a topic must have among its versions. */
export interface SchemaSetup {
  /** Such as "AVRO", "JSON" or "STRING". */
  readonly type: string;
  /** The definition, as JSON text or as the parsed value. A primitive type has none. */
  readonly definition?: string | object | undefined;
  /** A file with the definition, relative to the set-up file. Only `readSetup` reads it. */
  readonly file?: string | undefined;
  readonly properties?: Readonly<Record<string, string>> | undefined;
}

/** A durable subscription. */
export interface SubscriptionSetup {
  /** Where the subscription starts, if `apply` creates it. Default "latest". */
  readonly from?: "earliest" | "latest" | undefined;
}

/** A set-up that was read from text. Given one, `apply` includes line numbers in its plan and its errors. */
export interface SetupDocument {
  readonly setup: Setup;
  /** The name that errors use for the set-up, such as the file's path. */
  readonly name: string;
  /** The line number, counted from 1, of the value at this path of keys, or else of its nearest enclosing value. */
  lineOf(path: readonly (string | number)[]): number;
}
