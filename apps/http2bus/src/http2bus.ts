import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { Requester } from "@pulsekit/bus";
import { describeError, PulsekitError } from "@pulsekit/contracts";
import type { Microservlet, MicroservletContext } from "@pulsekit/microservlet";
import { relay } from "./gateway.ts";
import { Route } from "./route.ts";
import { RouteProviders } from "./route-providers.ts";
import { type Http2BusSettings, settingsSchema } from "./settings.ts";

/** Turns HTTP requests into bus requests, and the last response back into HTTP. Its namespace is `NONE`. */
export class Http2Bus implements Microservlet {
  readonly configSchema: Microservlet["configSchema"] = settingsSchema;
  readonly #server: Server = createServer();
  #providers: RouteProviders | undefined;
  #url = "";

  /** Where it listens, once `init` has finished. */
  get url(): string {
    return this.#url;
  }

  async init(
    { bus, config, logger, signal }: MicroservletContext<Required<Http2BusSettings>>,
    requester: Requester,
  ): Promise<void> {
    const { port, host, routes } = config;
    const table = routes.map((route) => ("provider" in route ? route : new Route(route)));
    const fixed = table.filter((entry) => entry instanceof Route);
    await Promise.all(fixed.map(({ settings }) => requester.prepare(settings.bus.namespace, { signal })));
    const providers = new RouteProviders(
      bus,
      routes.filter((route) => "provider" in route),
    );
    await providers.start(signal);
    this.#providers = providers;

    const server = this.#server.on("request", (request, response) => {
      // A kept-alive connection would hold a shutdown up until it timed out.
      response.once("close", () => server.listening || server.closeIdleConnections());
      void relay(
        bus,
        table.flatMap((entry) => (entry instanceof Route ? entry : providers.routesOf(entry))),
        request,
        response,
      );
    });
    await once(server.listen(port, host), "listening").catch(async (cause: unknown) => {
      await providers.close();
      throw new PulsekitError(
        "LISTEN_FAILED",
        `Cannot listen on ${host}:${port}: ${describeError(cause)}. Choose another port`,
        { cause },
      );
    });
    const address = server.address();
    this.#url = `http://${host.includes(":") ? `[${host}]` : host}:${typeof address === "object" ? address?.port : port}`;
    logger.info({ url: this.#url }, `http2bus listens on ${this.#url}`);
  }

  async shutdown(shouldInterrupt: boolean): Promise<void> {
    const closed = new Promise((resolve) => this.#server.close(resolve));
    if (shouldInterrupt) this.#server.closeAllConnections();
    await Promise.all([closed, this.#providers?.close()]);
  }
}
