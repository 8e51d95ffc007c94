import type { Bus, RequestHandler, ServeOptions, ServiceContract, Subscription, TypedBus } from "@pulsekit/bus";
import { PulsekitError } from "@pulsekit/contracts";
import { plainIssues } from "@pulsekit/support";
import type { Microservlet, TypedMicroservlet } from "../microservlet.ts";

/**
 * Returns the function that subscribes an instance after its `init` has run. Throws at once for a typed microservlet
 * that could not be served.
 */
export function serverOf(
  instance: Microservlet<unknown>,
  namespace: string,
  bus: Bus,
  name: string,
): (options: ServeOptions) => Promise<Subscription> {
  if (!isTyped(instance)) return (options) => bus.serve(namespace, toHandler(instance), options);
  const { serves } = instance;
  const refusal = (problem: string): PulsekitError =>
    new PulsekitError("INVALID_MICROSERVLET", `${name} serves ${serves.namespace}, ${problem}`);
  if (serves.namespace !== namespace) throw refusal("so give it that namespace");
  if (typeof instance.handle !== "function" || instance.process !== undefined || instance.requestSchema !== undefined)
    throw refusal("so it needs a method handle, and neither process nor requestSchema");
  if (!canImplement(bus)) throw refusal("but the host's bus has no implement. Use a bus from createBus");
  return (options) => bus.implement(serves, (body, context) => instance.handle(body, context), options);
}

function isTyped(
  instance: Microservlet<unknown>,
): instance is Microservlet<unknown> & TypedMicroservlet<ServiceContract> {
  return instance.serves?.request?.["~standard"] !== undefined;
}

function canImplement(bus: Bus): bus is TypedBus {
  return "implement" in bus;
}

function toHandler(instance: Microservlet<unknown>): RequestHandler<unknown> {
  const schema = instance.requestSchema?.["~standard"];
  if (schema === undefined) return (request, responder) => instance.process?.(request, responder);
  return async (request, responder) => {
    const result = await schema.validate(request);
    if (result.issues === undefined) return instance.process?.(result.value, responder);
    return responder.send({
      statusCode: 422,
      statusMessage: "Unprocessable Content",
      body: { issues: plainIssues(result.issues) },
    });
  };
}
