import type { ErrorCode } from "@pulsekit/client";
import { describeError, isPulsekitError, PulsekitError } from "@pulsekit/contracts";

/** The word that pulsar-client ends an error with, for each of our codes. Programs match on these. */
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
  AUTHENTICATION_FAILED: "AuthenticationError",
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

/** An error that prints as pulsar-client's do, and has a `code` besides. */
export function compatError(code: string, message: string, cause?: unknown): PulsekitError {
  const error = new PulsekitError(code, message, { cause, retriable: isPulsekitError(cause) && cause.retriable });
  error.name = "Error";
  return error;
}

export function invalidOption(message: string): PulsekitError {
  return compatError("INVALID_OPTION", message);
}

/** `action` completes "Failed to ...". What happened, in full, is the `cause`. */
export function failure(action: string, cause: unknown, result?: string): PulsekitError {
  const code = isPulsekitError(cause) ? cause.code : "BROKER_ERROR";
  return compatError(code, `Failed to ${action}: ${result ?? RESULTS[code as ErrorCode] ?? "UnknownError"}`, cause);
}

/** A failure that this package finds by itself. */
export function refusal(action: string, code: ErrorCode, reason: string, result?: string): PulsekitError {
  return failure(action, new PulsekitError(code, reason, { retriable: code === "TIMEOUT" }), result);
}

/** Runs a call of the client, and words its failure as pulsar-client would. */
export async function attempt<T>(action: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    // One word would hide which option is wrong.
    if (!isPulsekitError(cause, "INVALID_OPTION")) throw failure(action, cause);
    throw failure(action, cause, `InvalidConfiguration: ${describeError(cause)}`);
  }
}

/** `attempt`, for a call that gives nothing: pulsar-client resolves those to `null`. */
export async function perform(action: string, work: () => unknown): Promise<null> {
  await attempt(action, work);
  return null;
}
