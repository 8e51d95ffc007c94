import { describeError, PulsekitError } from "@pulsekit/contracts";

export const NOT_FOUND = 404;
const RESOURCE_LOCKED = 405;
const PRECONDITION_FAILED = 406;
const FIRST_CONNECTION_ERROR = 500;

/** The reply code with which RabbitMQ closed a channel, if that is what happened. */
export function replyCode(error: unknown): number | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "number" ? error.code : undefined;
}

/** Whether RabbitMQ refused the operation. A lost connection or an auto-deleted exchange is not a refusal. */
export function isRefusal(error: unknown): boolean {
  const code = replyCode(error);
  return code !== undefined && code !== NOT_FOUND;
}

/**
 * Whether RabbitMQ closed the connection to refuse something, which it does with a code of 500 or above. A shutdown or
 * an operator closes it with 320.
 */
export function isConnectionRefusal(error: unknown): error is Error {
  return (replyCode(error) ?? 0) >= FIRST_CONNECTION_ERROR;
}

export function refusal(topic: string, cause: unknown): PulsekitError {
  const code = replyCode(cause);
  const advice =
    code === PRECONDITION_FAILED
      ? "All peers must use the same exchangeType, and messages must fit RabbitMQ's max_message_size"
      : code === RESOURCE_LOCKED
        ? "Another running instance has the same instance id"
        : "Check this user's permissions and RabbitMQ's settings";
  return new PulsekitError("AMQP_REFUSED", `RabbitMQ refused ${topic}: ${describeError(cause)}. ${advice}`, { cause });
}
