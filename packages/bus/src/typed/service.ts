import type { PulsekitError } from "@pulsekit/contracts";
import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { Envelope, RequestPayload } from "../envelope/envelope.ts";
import type { RemoteError } from "../errors.ts";

/** What a service takes and answers. Each schema is any Standard Schema, such as one of Zod, Valibot or ArkType. */
export interface ServiceContract<
  Request extends StandardSchemaV1 = StandardSchemaV1,
  Response extends StandardSchemaV1 = StandardSchemaV1,
  Errors extends DeclaredErrors = DeclaredErrors,
> {
  readonly namespace: string;
  /** The schema of the request's `body`. A caller passes the schema's input, and the handler receives its output. */
  readonly request: Request;
  /**
   * The schema of the response's `body`. The handler returns the schema's input, and the caller receives its output.
   */
  readonly response: Response;
  /** The errors that callers can receive, by name. An undeclared error is answered with an empty 500. Default: none. */
  readonly errors?: Errors | undefined;
  /** What the service does, for OpenAPI. Default: none. */
  readonly description?: string | undefined;
}

/** An error that is part of a service's contract. */
export interface DeclaredError {
  /** From 400 to 599. */
  readonly statusCode: number;
  /** The schema of the error's data. Default: the error has no data. */
  readonly data?: StandardSchemaV1 | undefined;
  /** When the error happens, for OpenAPI. Default: the error's name. */
  readonly description?: string | undefined;
}

export type DeclaredErrors = Readonly<Record<string, DeclaredError>>;

type DataArguments<Declared> = Declared extends { readonly data: infer Data extends StandardSchemaV1 }
  ? [data: StandardSchemaV1.InferInput<Data>]
  : [];

type DataOf<Declared> = Declared extends { readonly data: infer Data extends StandardSchemaV1 }
  ? StandardSchemaV1.InferOutput<Data>
  : undefined;

/** A checked contract, which a service and its callers share. */
export interface ServiceDefinition<
  Request extends StandardSchemaV1,
  Response extends StandardSchemaV1,
  Errors extends DeclaredErrors,
> extends ServiceContract<Request, Response, Errors> {
  readonly errors: Errors;
  /** Makes a declared error, for a handler to throw. */
  error<Name extends keyof Errors & string>(name: Name, ...data: DataArguments<Errors[Name]>): PulsekitError;
  /**
   * Whether `error`, thrown by `call`, is this service's declared error `name`. Without `name`, any of the service's
   * declared errors matches.
   */
  isError<Name extends keyof Errors & string = keyof Errors & string>(
    error: unknown,
    name?: Name,
  ): error is { [Each in Name]: ServiceError<Each, DataOf<Errors[Each]>> }[Name];
}

/** A declared error, as its caller gets it. */
export interface ServiceError<Name extends string = string, Data = unknown> extends RemoteError {
  /** The error's key in the contract's `errors`. */
  readonly errorName: Name;
  /** The output of the error's `data` schema. */
  readonly data: Data;
}

/** The body that a caller gives, as in `RequestInput<typeof prices>`. */
export type RequestInput<Service extends ServiceContract> = StandardSchemaV1.InferInput<Service["request"]>;

/** The body that a handler gets, as in `RequestOf<typeof prices>`. */
export type RequestOf<Service extends ServiceContract> = StandardSchemaV1.InferOutput<Service["request"]>;

/** The response that a caller gets, as in `ResponseOf<typeof prices>`. */
export type ResponseOf<Service extends ServiceContract> = StandardSchemaV1.InferOutput<Service["response"]>;

/** Returns the response, or throws. */
export type ServiceHandler<Service extends ServiceContract> = (
  body: RequestOf<Service>,
  context: ServiceContext,
) => StandardSchemaV1.InferInput<Service["response"]> | PromiseLike<StandardSchemaV1.InferInput<Service["response"]>>;

/** What a typed handler knows besides the body. */
export interface ServiceContext {
  /** The whole request, with the `headers` of an HTTP request in its payload. */
  readonly envelope: Envelope<RequestPayload>;
  /**
   * Aborts when the caller's deadline passes or a shutdown interrupts the handler. It never aborts after the handler
   * has returned.
   */
  readonly signal: AbortSignal;
  /** The time until the caller's deadline, or `Infinity` if the caller set no deadline. */
  readonly remainingMs: () => number;
  /** Asks the caller, with an ack, to wait until `timeoutMs` from now. It cannot shorten the wait. */
  readonly extendDeadline: (timeoutMs: number) => Promise<void>;
}
