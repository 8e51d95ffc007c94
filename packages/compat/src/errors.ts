import type { ErrorCode } from "@pulsekit/client";
import { isPulsekitError, PulsekitError } from "@pulsekit/contracts";

/** For each of our codes, the result name that ends pulsar-client's error message. Programs match on these names. */
const RESULTS: Readonly<Partial<Record<ErrorCode, string>>> = {
  INVALID_OPTION: "InvalidConfiguration",
  INVALID_TOPIC_NAME: "InvalidTopicName",
  INVALID_MESSAGE: "InvalidMessage",
  INVALID_MESSAGE_ID: "OperationNotSupported",
  UNSUPPORTED: "OperationNotSupported",
  CLOSED: "AlreadyClosed",
  TIMEOUT: "TimeOut",
  SEND_TIMEOUT: "TimeOut",
  CONNECTION_FAILED: "ConnectError",
  TLS_FAILED: "ConnectError",
  CONNECTION_LOST: "NotConnected",
  // The C++ client takes a refusal in the handshake for a failure to connect.
  AUTHENTICATION_FAILED: "ConnectError",
  NOT_AUTHORIZED: "AuthorizationError",
  LOOKUP_FAILED: "LookupError",
  BROKER_NOT_READY: "ServiceUnitNotReady",
  TOO_MANY_REQUESTS: "TooManyLookupRequestException",
  NOT_ALLOWED: "ResultNotAllowedError",
  QUOTA_EXCEEDED: "ProducerBlockedQuotaExceededException",
  TOPIC_NOT_FOUND: "TopicNotFound",
  TOPIC_TERMINATED: "TopicTerminated",
  SUBSCRIPTION_NOT_FOUND: "SubscriptionNotFound",
  INCOMPATIBLE_SCHEMA: "IncompatibleSchema",
  PRODUCER_BUSY: "ProducerBusy",
  PRODUCER_FENCED: "ResultProducerFenced",
  QUEUE_FULL: "ProducerQueueIsFull",
  MESSAGE_TOO_LARGE: "MessageTooBig",
  CONSUMER_BUSY: "ConsumerBusy",
  HASH_RANGE_TAKEN: "ResultConsumerAssignError",
  CHECKSUM_MISMATCH: "ChecksumError",
  ENCRYPTION_FAILED: "CryptoError",
  DECRYPTION_FAILED: "CryptoError",
};

/**
 * Result names for broker errors that pulsar-client tells apart, but that share one of our codes with other errors. The
 * broker's code is read from the client's error message.
 */
const BROKER_RESULTS: Readonly<Record<string, string>> = {
  MetadataError: "BrokerMetadataError",
  PersistenceError: "BrokerPersistenceError",
  ConsumerNotFound: "ConsumerNotFound",
  UnsupportedVersionError: "UnsupportedVersionError",
  ProducerBlockedQuotaExceededError: "ProducerBlockedQuotaExceededError",
};

/** An error that prints as pulsar-client's do, and has a `code` besides. */
export function compatError(code: string, message: string, cause?: unknown): PulsekitError {
  const error = new PulsekitError(code, message, { cause, retriable: isPulsekitError(cause) && cause.retriable });
  error.name = "Error";
  return error;
}

export function invalidOption(message: string): PulsekitError {
  return compatError("INVALID_OPTION", message);
}

/**
 * For the mistakes that pulsar-client reports as a `TypeError`. Where its text says little, `reason` is the `cause`.
 */
export function typeError(message: string, reason?: string, code: ErrorCode = "INVALID_OPTION"): PulsekitError {
  const error = compatError(code, message, reason && new PulsekitError(code, reason));
  error.name = "TypeError";
  return error;
}

/** What pulsar-client says of an object of the wrong class. */
export function invalidArgument(code: ErrorCode, reason: string): PulsekitError {
  return compatError(code, "Invalid argument", new PulsekitError(code, reason));
}

const ownResults = new WeakMap<object, string>();

/** Overrides the result name that an error's code implies. This also applies to errors that have it as their cause. */
export function withResult(error: Error, result: string): Error {
  ownResults.set(error, result);
  return error;
}

function resultOf(error: unknown): string | undefined {
  return isPulsekitError(error) ? (ownResults.get(error) ?? resultOf(error.cause)) : undefined;
}

function brokerResultOf(error: unknown): string | undefined {
  if (!isPulsekitError(error) || RESULTS[error.code as ErrorCode] === "TimeOut") return undefined;
  const [, brokerCode = ""] = /^The broker refused to .*? \((\w+)[:)]/.exec(error.message) ?? [];
  return Object.hasOwn(BROKER_RESULTS, brokerCode) ? BROKER_RESULTS[brokerCode] : undefined;
}

/** The failures that both packages retry while they open something. pulsar-client then names only the timeout. */
const RETRIED: readonly string[] = ["BROKER_NOT_READY", "BROKER_ERROR", "CONNECTION_FAILED", "CONNECTION_LOST"];

/**
 * Chooses the result name for a failure to open something. The C++ client reports every refused HTTP lookup as a
 * failure to connect.
 */
export function asOpeningError(error: unknown, looksUpByHttp: boolean): unknown {
  if (!isPulsekitError(error)) return error;
  if (looksUpByHttp && /^The broker refused to (look up|find|list the topics of) /.test(error.message))
    return withResult(error, "ConnectError");
  return error.retriable && RETRIED.includes(error.code) ? withResult(error, "TimeOut") : error;
}

/** `action` completes "Failed to ...". What happened, in full, is the `cause`. */
export function failure(action: string, cause: unknown, result?: string): PulsekitError {
  const code = isPulsekitError(cause) ? cause.code : "BROKER_ERROR";
  const word = result ?? resultOf(cause) ?? brokerResultOf(cause) ?? RESULTS[code as ErrorCode] ?? "UnknownError";
  return compatError(code, `Failed to ${action}: ${word}`, cause);
}

/** A failure that this package finds by itself. */
export function refusal(action: string, code: ErrorCode, reason: string, result?: string): PulsekitError {
  return failure(action, new PulsekitError(code, reason, { retriable: code === "TIMEOUT" }), result);
}

/** Runs a call of the client, and reports its failure as pulsar-client would. */
export async function attempt<T>(action: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw failure(action, cause);
  }
}

/** Like `attempt`, for a call without a result. pulsar-client resolves such calls to `null`. */
export async function perform(action: string, work: () => unknown): Promise<null> {
  await attempt(action, work);
  return null;
}
