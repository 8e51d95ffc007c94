import { isPulsekitError, PulsekitError } from "@pulsekit/contracts";
import { type PlainIssue, partOf, plainIssues } from "@pulsekit/support";
import type { ResponsePayload } from "../envelope/envelope.ts";
import { RemoteError, RequestTimeoutError } from "../errors.ts";
import { describeIssues, type Reading, type Refusal, readBody } from "./read-body.ts";
import type { DeclaredError, ServiceContract, ServiceError } from "./service.ts";
import { writeBody } from "./write-body.ts";

const NO_DATA: Reading = { value: undefined, input: undefined };

/**
 * The error that `service.error` makes. It is recognised by its code rather than its class, because a service may have
 * been defined with another copy of this package.
 */
export class ThrownError extends PulsekitError<"DECLARED_ERROR"> {
  readonly errorName: string;
  readonly data: unknown;

  constructor(namespace: string, errorName: string, data: unknown) {
    super("DECLARED_ERROR", `${errorName}, an error of ${namespace}`);
    this.errorName = errorName;
    this.data = data;
  }
}

class ReceivedError extends RemoteError implements ServiceError {
  readonly errorName: string;
  readonly data: unknown;

  constructor(namespace: string, payload: ResponsePayload, errorName: string, data: unknown) {
    super(namespace, payload);
    this.name = "ServiceError";
    this.errorName = errorName;
    this.data = data;
  }
}

export function invalidBody(code: string, subject: string, refusal: Refusal, root = "body"): PulsekitError {
  return new PulsekitError(code, `${subject} does not fit its schema: ${describeIssues(refusal, root)}`);
}

/** The error that a caller gets for an error response. */
export async function readError(service: ServiceContract, error: RemoteError, afterMs: number): Promise<Error> {
  const match = await matchResponse(service, error.payload);
  if (match === undefined) return undeclared(error, afterMs);
  const { name, data } = match;
  if (data.issues) return invalidBody("INVALID_RESPONSE", `The error ${name} from ${service.namespace}`, data, "data");
  return new ReceivedError(service.namespace, error.payload, name, data.value);
}

/**
 * The response for an error that a handler threw, or `undefined` if the service does not declare that error. An error
 * from a nested request counts too, if it matches a declared one.
 */
export async function writeError(service: ServiceContract, thrown: unknown): Promise<ResponsePayload | undefined> {
  if (isPulsekitError(thrown, "DECLARED_ERROR")) {
    const { errorName, data } = thrown as ThrownError;
    return responseFor(service, errorName, data);
  }
  if (!isPulsekitError(thrown, "REMOTE_ERROR")) return undefined;
  const match = await matchResponse(service, (thrown as PulsekitError as RemoteError).payload);
  return match === undefined || match.data.issues ? undefined : responseFor(service, match.name, match.data.input);
}

function undeclared(error: RemoteError, afterMs: number): Error {
  // The caller and the service time out together. The caller gets the same error whichever of them notices first.
  if (error.statusCode === 504) return new RequestTimeoutError(error.namespace, Math.round(afterMs), "downstream");
  const issues = issuesOf(error.payload);
  if (issues.length > 0)
    error.message += `, so its schema differs from the caller's: ${describeIssues({ issues }, "body")}`;
  return error;
}

function issuesOf({ statusCode, body }: ResponsePayload): PlainIssue[] {
  const issues = statusCode === 422 ? partOf(body, "issues") : undefined;
  const isIssue = (issue: unknown): issue is PlainIssue =>
    typeof partOf(issue, "message") === "string" && Array.isArray(partOf(issue, "path"));
  return Array.isArray(issues) ? plainIssues(issues.filter(isIssue)) : [];
}

async function responseFor(
  service: ServiceContract,
  name: string,
  data: unknown,
): Promise<ResponsePayload | undefined> {
  const declared = partOf(service.errors, name) as DeclaredError | undefined;
  if (declared === undefined) return undefined;
  const written = declared.data && (await writeBody(declared.data, data));
  if (written?.issues)
    throw invalidBody("INVALID_RESPONSE", `The error ${name} of ${service.namespace}`, written, "data");
  return { statusCode: declared.statusCode, statusMessage: name, body: { error: name, data: written?.json } };
}

interface Match {
  readonly name: string;
  readonly data: Reading | Refusal;
}

/**
 * Finds the declared error that a response stands for. A typed service names the error in its response. An untyped
 * service's error is recognised by its status, and the whole body is then the error's data.
 */
async function matchResponse({ errors = {} }: ServiceContract, response: ResponsePayload): Promise<Match | undefined> {
  const { statusCode = 0, statusMessage, body } = response;
  const read = async ({ data }: DeclaredError, json: unknown): Promise<Reading | Refusal> =>
    data === undefined ? NO_DATA : readBody(data, json);
  const given = partOf(body, "error");
  if (typeof given === "string" && (given === statusMessage || Object.hasOwn(errors, given))) {
    const declared = partOf(errors, given) as DeclaredError | undefined;
    return declared && { name: given, data: await read(declared, partOf(body, "data")) };
  }
  // A status of 500 or above says only that something broke, so it identifies no declared error.
  const [only, rival] = Object.entries(errors).filter(([, each]) => each.statusCode === statusCode && statusCode < 500);
  if (only === undefined || rival !== undefined) return undefined;
  const [name, declared] = only;
  // A response that refuses an invalid request must not be mistaken for a declared error with the same status.
  if (declared.data === undefined && issuesOf(response).length > 0) return undefined;
  const data = await read(declared, body);
  return data.issues ? undefined : { name, data };
}
