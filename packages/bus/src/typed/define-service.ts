import { isPulsekitError, PulsekitError } from "@pulsekit/contracts";
import { checkInteger, type OptionNames, refuseUnknownOptions, withNearName } from "@pulsekit/support";
import type { StandardSchemaV1 } from "@standard-schema/spec";
import { checkNamespace } from "../envelope/topic.ts";
import { ThrownError } from "./declared-errors.ts";
import type { DeclaredError, DeclaredErrors, ServiceContract, ServiceDefinition } from "./service.ts";

const CONTRACT_KEYS: OptionNames<ServiceContract> = {
  namespace: true,
  request: true,
  response: true,
  errors: true,
  description: true,
};
const ERROR_KEYS: OptionNames<DeclaredError> = { statusCode: true, data: true, description: true };
const ERROR_NAME = /^[A-Za-z][\w.-]{0,99}$/;

/** Defines a typed service, for `bus.implement` and `requester.call`. Throws `INVALID_SERVICE`. */
export function defineService<
  Request extends StandardSchemaV1,
  Response extends StandardSchemaV1,
  Errors extends DeclaredErrors = Record<never, never>,
>(contract: ServiceContract<Request, Response, Errors>): ServiceDefinition<Request, Response, Errors>;
export function defineService(contract: ServiceContract): ServiceContract {
  checkKeys("A service", contract, CONTRACT_KEYS);
  const { namespace, request, response, errors = {} } = contract;
  checkNamespace(namespace);
  checkSchema(`The request of ${namespace}`, request);
  checkSchema(`The response of ${namespace}`, response);
  if (typeof errors !== "object" || errors === null || Array.isArray(errors))
    throw invalidService(`The errors of ${namespace} must be an object, such as { NOT_FOUND: { statusCode: 404 } }`);
  for (const [name, declared] of Object.entries(errors)) {
    const subject = `The error ${JSON.stringify(name)} of ${namespace}`;
    if (!ERROR_NAME.test(name))
      throw invalidService(`${subject} needs a name of up to 100 letters, digits, "_", "." and "-"`);
    checkKeys(subject, declared, ERROR_KEYS);
    checkInteger(`${subject} has a statusCode that`, declared.statusCode, 400, 599, invalidService);
    if (declared.data !== undefined) checkSchema(`${subject} has data that`, declared.data);
  }

  const declared = (name: string): string => {
    if (Object.hasOwn(errors, name)) return name;
    throw invalidService(withNearName(`${namespace} declares no error ${name}`, name, Object.keys(errors)));
  };
  return Object.freeze({
    ...contract,
    errors,
    error: (name: string, data?: unknown) => new ThrownError(namespace, declared(name), data),
    isError(error: unknown, name?: string) {
      const names = name === undefined ? Object.keys(errors) : [declared(name)];
      if (!isPulsekitError(error, "REMOTE_ERROR") || !("errorName" in error && "namespace" in error)) return false;
      return error.namespace === namespace && names.some((each) => each === error.errorName);
    },
  });
}

/** Throws if the caller passed something other than a service, such as a namespace or a wrong import. */
export function checkService(method: string, service: ServiceContract): void {
  if (typeof service?.namespace !== "string" || !isSchema(service.request) || !isSchema(service.response))
    throw invalidService(`${method} needs a service, made with defineService({ namespace, request, response })`);
}

function checkKeys<Value extends object>(subject: string, value: Value, known: OptionNames<Value>): void {
  const keys = Object.keys(known);
  const usage = `${subject} is an object with the keys ${keys.join(", ")}`;
  if (typeof value !== "object" || value === null) throw invalidService(usage);
  refuseUnknownOptions(value, known, (name) => invalidService(withNearName(`${usage}, and not ${name}`, name, keys)));
}

function checkSchema(subject: string, schema: StandardSchemaV1): void {
  if (!isSchema(schema)) throw invalidService(`${subject} must be a Standard Schema, as of Zod, Valibot or ArkType`);
}

function isSchema(schema: StandardSchemaV1 | undefined): boolean {
  return typeof schema?.["~standard"]?.validate === "function";
}

function invalidService(problem: string): PulsekitError {
  return new PulsekitError("INVALID_SERVICE", problem);
}
