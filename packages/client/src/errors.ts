import { describeError, isPulsekitError, PulsekitError, type PulsekitErrorOptions } from "@pulsekit/contracts";
import type { ServerError } from "@pulsekit/proto";
import { producerPolicyRemedy } from "./producer-policies.ts";

/** Every `code` that the client's errors can have. docs/reference/errors.md explains each. */
// biome-ignore format: grouped by where they arise
export type ErrorCode =
  | "INVALID_OPTION" | "INVALID_TOPIC_NAME" | "INVALID_MESSAGE" | "INVALID_MESSAGE_ID" | "UNSUPPORTED" | "CLOSED" | "TIMEOUT"
  | "CONNECTION_FAILED" | "CONNECTION_LOST" | "TLS_FAILED" | "AUTHENTICATION_FAILED" | "NOT_AUTHORIZED" | "LOOKUP_FAILED"
  | "BROKER_ERROR" | "BROKER_NOT_READY" | "TOO_MANY_REQUESTS" | "NOT_ALLOWED" | "QUOTA_EXCEEDED"
  | "TOPIC_NOT_FOUND" | "TOPIC_TERMINATED" | "SUBSCRIPTION_NOT_FOUND" | "INCOMPATIBLE_SCHEMA"
  | "PRODUCER_BUSY" | "PRODUCER_FENCED" | "QUEUE_FULL" | "MESSAGE_TOO_LARGE" | "MESSAGE_DROPPED" | "SEND_TIMEOUT" | "SEND_UNCONFIRMED" | "ENCODE_FAILED"
  | "CONSUMER_BUSY" | "HASH_RANGE_TAKEN" | "ACK_FAILED" | "HANDLER_FAILED" | "FATAL_MESSAGE" | "REPUBLISH_FAILED"
  | "LOG_REPLACED" | "TOPIC_TRIMMED" | "BACKLOG_SKIPPED"
  | "CHECKSUM_MISMATCH" | "CORRUPT_MESSAGE" | "INCOMPLETE_CHUNKS" | "DECODE_FAILED" | "ENCRYPTION_FAILED" | "DECRYPTION_FAILED"
  | "TRANSACTION_CONFLICT" | "TRANSACTION_ENDED" | "TRANSACTION_ABORTED" | "TRANSACTION_UNCONFIRMED" | "COORDINATOR_NOT_FOUND";

export function clientError(
  code: ErrorCode,
  message: string,
  options?: PulsekitErrorOptions,
): PulsekitError<ErrorCode> {
  return new PulsekitError(code, message, options);
}

/** An error whose message says what failed, followed by the message of `cause`. */
export function causedError(
  code: ErrorCode,
  what: string,
  cause: unknown,
  retriable = false,
): PulsekitError<ErrorCode> {
  return clientError(code, `${what}: ${describeError(cause)}`, { cause, retriable });
}

export function asPulsekitError(error: unknown, code: ErrorCode, what: string): PulsekitError {
  return isPulsekitError(error) ? error : causedError(code, what, error);
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is PulsekitError {
  return codes.some((code) => isPulsekitError(error, code));
}

export function closedError(what: string): PulsekitError<ErrorCode> {
  return clientError("CLOSED", `${what} is closed`);
}

const RETRY = Symbol("retriable");
const QUOTA = "Consume the backlog or raise the namespace's quota";

const NO_TOPIC =
  "Check the name, and that its namespace exists. Where allowAutoTopicCreation is off, create the topic first. By default Pulsar deletes an inactive topic that has no subscription";
const NO_SUBSCRIPTION =
  "Where allowAutoSubscriptionCreation is off, create the subscription first, and again if it has expired or was deleted";
const PREFIX_REFUSAL = /prefixed by the authentication role, like (.+?)-xxxx/;
const INITIAL_SUBSCRIPTION_REFUSAL = /initial subscription due to the auto subscription creation/;

/**
 * Maps each of the broker's error codes to our code, and to either `RETRY` (a retry may help) or advice for the user.
 */
const SERVER_ERRORS: Readonly<Record<ServerError, readonly [ErrorCode, (typeof RETRY | string)?]>> = {
  UnknownError: ["BROKER_ERROR", RETRY],
  MetadataError: ["BROKER_ERROR", RETRY],
  PersistenceError: ["BROKER_ERROR", RETRY],
  AuthenticationError: ["AUTHENTICATION_FAILED", "Check the `auth` option"],
  AuthorizationError: ["NOT_AUTHORIZED", "Grant the role `produce` or `consume` on the topic or its namespace"],
  ConsumerBusy: ["CONSUMER_BUSY", "Close the other consumer, or give all of them the same shared or failover type"],
  ServiceNotReady: ["BROKER_NOT_READY", RETRY],
  ProducerBlockedQuotaExceededError: ["QUOTA_EXCEEDED", RETRY],
  ProducerBlockedQuotaExceededException: ["QUOTA_EXCEEDED", QUOTA],
  ChecksumError: ["CHECKSUM_MISMATCH", "Leave a buffer unchanged until its send settles"],
  UnsupportedVersionError: ["UNSUPPORTED"],
  TopicNotFound: ["TOPIC_NOT_FOUND", NO_TOPIC],
  SubscriptionNotFound: ["SUBSCRIPTION_NOT_FOUND", NO_SUBSCRIPTION],
  ConsumerNotFound: ["BROKER_ERROR", RETRY],
  TooManyRequests: ["TOO_MANY_REQUESTS", RETRY],
  TopicTerminatedError: ["TOPIC_TERMINATED"],
  ProducerBusy: ["PRODUCER_BUSY", "Close the other producer, or choose another name"],
  InvalidTopicName: ["INVALID_TOPIC_NAME"],
  IncompatibleSchema: ["INCOMPATIBLE_SCHEMA", "Use a schema that the topic's compatibility rule accepts"],
  ConsumerAssignError: ["HASH_RANGE_TAKEN", "Give each consumer hash ranges of its own"],
  TransactionCoordinatorNotFound: ["COORDINATOR_NOT_FOUND", RETRY],
  InvalidTxnStatus: ["TRANSACTION_ENDED"],
  NotAllowedError: ["NOT_ALLOWED"],
  TransactionConflict: ["TRANSACTION_CONFLICT"],
  TransactionNotFound: ["TRANSACTION_ENDED"],
  ProducerFenced: ["PRODUCER_FENCED", "Another producer holds the topic"],
};

/**
 * Permanent refusals that the broker sends with a code for temporary failures. Only the message text identifies them.
 */
const MISLABELLED: readonly (readonly [RegExp, ErrorCode, string])[] = [
  [/^Unconnected or shared consumer/, "CONSUMER_BUSY", "Close the subscription's other consumers first"],
  [/^(Encryption is required|Messages must be encrypted)/, "NOT_ALLOWED", "Give the producer the `encryption` option"],
  // Pulsar's proxy wraps a broker's error message in this way, and gives it the code ServiceNotReady.
  [/^\{"errorMsg":"[^"]*Namespace (not found|does not exist)/, "TOPIC_NOT_FOUND", "Check the name of the namespace"],
  [/^metadata has a max size/, "NOT_ALLOWED", "Shorten the `properties` option"],
  [/reserved subscription name|^Please let the subscription/, "NOT_ALLOWED", "Choose another subscription name"],
];

/** Refusals by a policy. Their message text points to a more precise remedy than their code does. */
const POLICIES: typeof MISLABELLED = [
  [
    PREFIX_REFUSAL,
    "NOT_AUTHORIZED",
    "The namespace's subscriptionAuthMode is Prefix. Begin your own subscription names with the role, and give `connect` the role as `subscriptionPrefix` for the names that Pulsekit makes up",
  ],
  [
    /not authorized to Produce/,
    "NOT_AUTHORIZED",
    "Grant the role `produce` on the topic or its namespace. An initial subscription needs `consume` too",
  ],
  [
    /not authorized to subscribe/,
    "NOT_AUTHORIZED",
    "Grant the role `consume` on the topic or its namespace, and access to the subscription if that has its own list of roles",
  ],
  [
    /not authorized to GetTopicsOfNamespace/,
    "NOT_AUTHORIZED",
    "Grant the role `produce` or `consume` on the namespace itself",
  ],
  [INITIAL_SUBSCRIPTION_REFUSAL, "NOT_ALLOWED", NO_SUBSCRIPTION],
];

/** The role with which a subscription's name must begin, if that is why the broker refused it. */
export function roleInPrefixRefusal(error: unknown): string | undefined {
  return hasCode(error, "NOT_AUTHORIZED") ? PREFIX_REFUSAL.exec(error.message)?.[1] : undefined;
}

/** Whether a producer was refused because its initial subscription does not exist and may not be made. */
export function refusesInitialSubscription(error: unknown): boolean {
  return hasCode(error, "NOT_ALLOWED") && INITIAL_SUBSCRIPTION_REFUSAL.test(error.message);
}

/** `action` completes "The broker refused to ...", and names the topic. */
export function serverError(action: string, error: ServerError = "UnknownError", text = ""): PulsekitError<ErrorCode> {
  const lasting = [...MISLABELLED, ...POLICIES].find(([words]) => words.test(text));
  const [code, advice] = lasting ? [lasting[1], lasting[2]] : SERVER_ERRORS[error];
  const message = `The broker refused to ${action} (${error}${text && `: ${text}`})`;
  const remedy = producerPolicyRemedy(error, text) ?? advice;
  return clientError(code, typeof remedy === "string" ? `${message}. ${remedy}` : message, {
    retriable: advice === RETRY,
  });
}
