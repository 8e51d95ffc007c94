import { describeError, PulsekitError } from "@pulsekit/contracts";

export const NOT_FOUND = 404;
const RESOURCE_LOCKED = 405;
const PRECONDITION_FAILED = 406;

/** The reply code with which RabbitMQ closed a channel, if that is what happened. */
export function replyCode(error: unknown): number | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "number" ? error.code : undefined;
}

/** Whether RabbitMQ said no, as opposed to a lost connection or an exchange that has just deleted itself. */
export function isRefusal(error: unknown): boolean {
  const code = replyCode(error);
  return code !== undefined && code !== NOT_FOUND;
}

export function refusal(topic: string, cause: unknown): PulsekitError {
  const code = replyCode(cause);
  const advice =
    code === PRECONDITION_FAILED
      ? "All peers must use the same exchangeType, and messages must fit RabbitMQ's max_message_size"
      : code === RESOURCE_LOCKED
        ? "Another running instance has the same instance id"
        : "Check this user's permissions";
  return new PulsekitError("AMQP_REFUSED", `RabbitMQ refused ${topic}: ${describeError(cause)}. ${advice}`, { cause });
}
