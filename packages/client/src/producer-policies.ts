import type { ServerError } from "@pulsekit/proto";

const QUOTA_REMEDY =
  "Consume or skip the backlog of the slowest subscription, delete subscriptions that nobody uses, or raise the quota";

/**
 * For each policy that refuses a producer or its message: a pattern for the broker's error text, the remedy, and the
 * broker's error code if that must match too.
 */
const REMEDIES: readonly (readonly [RegExp, string, ServerError?])[] = [
  [
    /backlog quota exceeded/,
    `The topic is over its backlog quota, of size or age, and the policy producer_request_hold makes producers wait. ${QUOTA_REMEDY}`,
    "ProducerBlockedQuotaExceededError",
  ],
  [
    /backlog quota exceeded/,
    `The topic is over its backlog quota, of size or age, and the policy producer_exception makes sends fail. ${QUOTA_REMEDY}`,
    "ProducerBlockedQuotaExceededException",
  ],
  [/reached max producers limit/, "Share one producer, close another, or raise the policy maxProducersPerTopic"],
  [
    /reached max same address producers limit/,
    "Share one producer, close another, or raise the broker's maxSameAddressProducersPerTopic",
  ],
  [
    /^(Encryption is required|Messages must be encrypted)/,
    "The policy encryptionRequired is on. Give the producer the `encryption` option",
  ],
  [
    /SchemaValidationEnforced is enabled/,
    "The policy schemaValidationEnforced is on. Give the producer the topic's schema as its `schema` option",
  ],
  [
    /schema auto updating is disabled/,
    "The policy isAllowAutoUpdateSchema is off. Use a schema that the topic has, or have an administrator upload this one",
  ],
  [
    /max allowed delivery delay/,
    "Use a shorter delay, or raise maxDeliveryDelayInMillis in the topic's delayed-delivery policy",
  ],
  [
    /./,
    "A terminated topic never takes messages again. Send to another topic, or if this one was migrated, to its topic:// name",
    "TopicTerminatedError",
  ],
];

/** What the user can do, if a policy for producers is behind this refusal. */
export function producerPolicyRemedy(error: ServerError, text: string): string | undefined {
  return REMEDIES.find(([words, , code = error]) => code === error && words.test(text))?.[1];
}

/** Whether a send was refused by the topic's `maxMessageSize` policy. */
export function isSizePolicyRefusal(error: ServerError | undefined, text: string | undefined): boolean {
  return error === "NotAllowedError" && text?.includes("Exceed maximum message size") === true;
}
