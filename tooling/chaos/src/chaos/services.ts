import { type Bus, createBus, pulsarTransport, type Requester } from "@pulsekit/bus";
import type { Client } from "@pulsekit/client";
import { type Microservlet, startHost } from "@pulsekit/microservlet";
import type { Scene } from "./scene.ts";

/** Long enough for the servers to restart, and then for the clients to recover. */
const RESPONSE_TIMEOUT_MS = 360_000;
const OPEN_REQUESTS = 8;

type Call = Parameters<Required<Microservlet>["process"]>;

class Doubler implements Microservlet {
  process(...[request, responder]: Call): Promise<void> {
    return responder.send({ body: Number(request.body) * 2 });
  }
}

/** Answers 2n + 1 by calling `Doubler`. If that call fails, it answers with the cause, which a 500 would hide. */
class Incrementer implements Microservlet {
  #requester: Requester | undefined;

  init(_context: unknown, requester: Requester): void {
    this.#requester = requester;
  }

  async process(...[request, responder]: Call): Promise<void> {
    const doubling = this.#requester?.request("chaos:double", { body: request.body });
    await responder.send({ body: await doubling?.then(({ body }) => Number(body) + 1, String) });
  }
}

/** The bus's producers must outlast an outage, like all the others, and a bookie can take over 30 s to start. */
function withoutSendTimeout(client: Client): Parameters<typeof pulsarTransport>[0] {
  return {
    createProducer: (options) => client.createProducer({ ...options, sendTimeoutMs: 0 }),
    subscribe: (options) => client.subscribe(options),
    getPartitions: (topic, options) => client.getPartitions(topic, options),
    createReader: (options) => client.createReader(options),
  };
}

/** A pair of microservlets, of which one calls the other, and their caller. Every request must get its own answer. */
export class Services {
  sent = 0;
  settled = 0;
  readonly close: () => Promise<void>;
  readonly #scene: Scene;
  readonly #caller: Bus;

  static async open(scene: Scene, hostClient: Client, callerClient: Client): Promise<Services> {
    const { namespace } = scene;
    const tell = (_: object, message: string): void => scene.log(`the bus says: ${message}`);
    const openBus = (client: Client, name: string): Promise<Bus> =>
      createBus({
        transport: pulsarTransport(withoutSendTimeout(client), { namespace, replyNamespace: namespace }),
        service: { name },
        responseTimeoutMs: RESPONSE_TIMEOUT_MS,
        // Keep idle producers open. Creating one again has a time limit, which the next outage could exceed.
        producerIdleMs: 2 * RESPONSE_TIMEOUT_MS,
        // A caller sees only the status 500, so log the cause here.
        logger: { debug: () => {}, info: () => {}, warn: tell, error: tell },
      });
    const [bus, caller] = await Promise.all([openBus(hostClient, "arithmetic"), openBus(callerClient, "caller")]);
    const host = await startHost({ bus });
    await host.manager.initMicroservice("chaos:double", Doubler);
    await host.manager.initMicroservice("chaos:increment", Incrementer);
    return new Services(scene, caller, async () => {
      await caller.close();
      await host.close();
      await bus.close();
    });
  }

  private constructor(scene: Scene, caller: Bus, close: () => Promise<void>) {
    this.#scene = scene;
    this.#caller = caller;
    this.close = close;
  }

  /** Makes one request, unless too many are open. */
  advance(): void {
    if (this.sent - this.settled >= OPEN_REQUESTS) return;
    const { history } = this.#scene;
    const number = this.sent++;
    void this.#caller.requester
      .request("chaos:increment", { body: number })
      .then(
        ({ body }) =>
          body === 2 * number + 1 || history.report("error", `request ${number} was answered ${String(body)}`),
        (error: unknown) => history.report("error", `request ${number} failed: ${String(error)}`),
      )
      .finally(() => this.settled++);
  }
}
