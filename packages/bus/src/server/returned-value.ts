import type { Logger } from "@pulsekit/contracts";
import { logWarning } from "@pulsekit/support";
import type { Envelope } from "../envelope/envelope.ts";

/** Makes a function that warns when a handler returns its response instead of sending it. It warns once per server. */
export function returnedValueWarning(
  namespace: string,
  logger: Logger | undefined,
): (returned: unknown, request: Envelope) => void {
  let warned = false;
  return (returned, request) => {
    if (warned || request.topics.response === undefined || !looksLikeResponse(returned)) return;
    warned = true;
    logWarning(
      "IGNORED_RETURN_VALUE",
      `A handler of ${namespace} returned a value and sent no response, so its caller gets none. Answer with responder.send({ body }). Only a typed service, made with defineService, answers with what it returns`,
      logger,
    );
  };
}

/** A handler that will answer later may happen to return a timer or an emitter. */
function looksLikeResponse(value: unknown): boolean {
  if (typeof value !== "object") return typeof value !== "function";
  if (value === null) return false;
  return Array.isArray(value) || "body" in value || "statusCode" in value || value.constructor?.name === "Object";
}
