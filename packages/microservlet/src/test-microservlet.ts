import {
  type CallOptions,
  createBus,
  memoryTransport,
  type RequestHandler,
  type RequestInput,
  type RequestManyOptions,
  type RequestOptions,
  type ResponseOf,
  type ResponsePayload,
  type ServiceContract,
  type TypedBus,
} from "@pulsekit/bus";
import type { Logger, Resource } from "@pulsekit/contracts";
import { warnOfUnknownOptions } from "@pulsekit/support";
import { type Host, startHost } from "./host/host.ts";
import { classOf, instantiate } from "./host/registry.ts";
import type { Config, Microservlet, MicroservletClass, ShutdownOptions } from "./microservlet.ts";

/** The surroundings of a microservlet under test. */
export interface MicroservletTestOptions {
  /** Default: the namespace of the service that the microservlet `serves`, or else "test:microservlet". */
  readonly namespace?: string | undefined;
  /** The microservlet's own settings. Default: none. */
  readonly config?: Config | undefined;
  /** Shared attributes that are there before `init`. Default: none. */
  readonly attributes?: Config | undefined;
  /** Stand-ins for the services that it calls, by namespace. Default: none. */
  readonly services?: Readonly<Record<string, RequestHandler>> | undefined;
  /** Runs before `init`, to start typed stand-ins: `(bus) => bus.implement(stock, () => 3)`. Default: nothing. */
  readonly setUp?: ((bus: TypedBus) => unknown) | undefined;
  /** Pass `console` to see the cause of a 500. Default: nothing is logged. */
  readonly logger?: Logger | undefined;
}

type Served<Instance> = Instance extends { readonly serves: infer Service extends ServiceContract } ? Service : never;

/** A running microservlet, with the means to call it. */
export interface MicroservletTest<Instance> extends Resource {
  readonly instance: Instance;
  readonly host: Host;
  readonly bus: TypedBus;
  /** As `TypedRequester.call`, for the service that a `TypedMicroservlet` serves. */
  call(body: RequestInput<Served<Instance>>, options?: CallOptions): Promise<ResponseOf<Served<Instance>>>;
  /** As `Requester.request`: a status of 400 or above throws. */
  request<Body = unknown>(payload: object, options?: RequestOptions): Promise<ResponsePayload<Body>>;
  /** As `Requester.requestMany`, gathered into a list, and with `waitForResponses` 1 by default. */
  requestMany<Body = unknown>(payload: object, options?: RequestManyOptions): Promise<ResponsePayload<Body>[]>;
  close(options?: ShutdownOptions): Promise<void>;
}

/** Runs a microservlet through its real lifecycle and real envelopes, with no broker. */
export async function testMicroservlet<Instance extends Microservlet<unknown>>(
  microservletClass: MicroservletClass<Instance>,
  options: MicroservletTestOptions = {},
): Promise<MicroservletTest<Instance>> {
  const { config, attributes, services = {}, setUp, logger } = options;
  const known = { namespace: true, config: true, attributes: true, services: true, setUp: true, logger: true } as const;
  warnOfUnknownOptions("testMicroservlet", options, known, { logger });
  const bus = await createBus({ transport: memoryTransport(), service: { name: "test" }, logger });
  const host = await startHost({ bus, attributes });
  const close = (shutdown?: ShutdownOptions): Promise<void> =>
    host.close(shutdown).finally(() => bus.close({ signal: shutdown?.signal }));
  try {
    for (const [other, handler] of Object.entries(services)) await bus.serve(other, handler, { group: "stand-in" });
    await setUp?.(bus);
    const instance = instantiate(microservletClass, "testMicroservlet");
    const { namespace = instance.serves?.namespace ?? "test:microservlet" } = options;
    await host.manager.initMicroservice(namespace, classOf(instance), { config });
    return {
      instance,
      host,
      bus,
      call: (body, given) => bus.requester.call(instance.serves as Served<Instance>, body, given),
      request: (payload, given) => bus.requester.request(namespace, payload, given),
      async requestMany<Body>(payload: object, given?: RequestManyOptions) {
        const responses: ResponsePayload<Body>[] = [];
        for await (const response of bus.requester.requestMany<Body>(namespace, payload, {
          waitForResponses: 1,
          ...given,
        }))
          responses.push(response);
        return responses;
      },
      close,
      [Symbol.asyncDispose]: () => close(),
    };
  } catch (error) {
    await close();
    throw error;
  }
}
