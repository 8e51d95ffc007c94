import { once } from "node:events";
import { createServer as createHttpServer, type RequestListener } from "node:http";
import { type AddressInfo, createServer, type Server, type Socket } from "node:net";
import { describeError, PulsekitError } from "@pulsekit/contracts";
import { type ClockHooks, hooksOf, noop } from "@pulsekit/support";
import { type BrokerTlsOptions, invalidOption, type Settings } from "./options.ts";
import type { Addresses, BrokerState } from "./state.ts";
import { Connection } from "./wire/connection.ts";

/** The broker has no authentication, so it listens only on loopback. */
const HOST = "127.0.0.1";
/** Idle HTTP connections stay open. In a busy process, an idle timer could close one on which a request is waiting. */
const HTTP_OPTIONS = { keepAliveTimeout: 0 };

/** The broker's listening sockets, and every connection to them. */
export class Ports {
  readonly #servers: Server[] = [];
  readonly #sockets = new Set<Socket>();
  #state: BrokerState | undefined;
  #hooks: ClockHooks | undefined;
  #admin: Promise<typeof import("./admin/serve.ts")> | undefined;

  async open({ port, httpPort, tls, clock }: Settings): Promise<Addresses> {
    this.#hooks = hooksOf(clock);
    const secure = tls && (await this.#openSecure(tls));
    const adminUrl = await this.#listen(createHttpServer(HTTP_OPTIONS, this.#serveAdmin), "http", "httpPort", httpPort);
    const url = await this.#listen(createServer(this.#serveClient), "pulsar", "port", port);
    return { url, adminUrl, ...secure };
  }

  serve(state: BrokerState): void {
    this.#state = state;
    this.#hooks?.brokerUp();
  }

  /**
   * Cuts every connection, and cuts new ones until `serve`. The ports stay bound, so no other program can take them.
   */
  async suspend(): Promise<void> {
    this.#state = undefined;
    await Promise.all(Array.from(this.#sockets, (socket) => closed(socket.destroy())));
  }

  async close(): Promise<void> {
    await Promise.all([...this.#servers.map((server) => closed(server.close())), this.suspend()]);
  }

  readonly #serveClient = (socket: Socket): void => {
    // A reset is followed by "close", which is all that matters here.
    socket.on("error", () => {});
    if (this.#state) new Connection(socket, this.#state).serve();
  };

  readonly #serveAdmin: RequestListener = (request, response) => {
    // Many tests never call the admin API, so its code is loaded at the first request, not at startup.
    this.#admin ??= import("./admin/serve.ts");
    const state = this.#state;
    if (state) void this.#admin.then(({ serveAdmin }) => serveAdmin(state, request, response));
  };

  async #openSecure(options: BrokerTlsOptions): Promise<Pick<Addresses, "tlsUrl" | "tlsAdminUrl">> {
    const [tls, https] = await Promise.all([import("node:tls"), import("node:https")]);
    const { cert, key, clientCa, port = 0, httpPort = 0 } = options;
    const context = { cert, key, ca: clientCa, requestCert: clientCa !== undefined };
    try {
      tls.createSecureContext(context);
    } catch (error) {
      throw invalidOption(`tls.cert and tls.key must be a matching pair, as PEM text: ${describeError(error)}`);
    }
    return {
      tlsUrl: await this.#listen(tls.createServer(context, this.#serveClient), "pulsar+ssl", "tls.port", port),
      tlsAdminUrl: await this.#listen(
        https.createServer({ ...context, ...HTTP_OPTIONS }, this.#serveAdmin),
        "https",
        "tls.httpPort",
        httpPort,
      ),
    };
  }

  async #listen(server: Server, scheme: string, option: string, port: number): Promise<string> {
    server.on("connection", (socket: Socket) => {
      this.#sockets.add(socket);
      socket.once("close", () => this.#sockets.delete(socket));
      if (!this.#state) socket.destroy();
    });
    try {
      await once(server.listen(port, HOST), "listening");
    } catch (cause) {
      const inUse = (cause as NodeJS.ErrnoException).code === "EADDRINUSE";
      const reason = inUse ? "another program is using that port" : describeError(cause);
      const message = `The broker cannot listen on ${HOST}:${port}: ${reason}. Choose another ${option}, or 0 for a free one`;
      throw new PulsekitError(inUse ? "PORT_IN_USE" : "LISTEN_FAILED", message, { cause });
    }
    // A failure to accept one connection, such as for want of file handles, leaves the server listening.
    server.on("error", () => {});
    this.#servers.push(server);
    const { port: bound } = server.address() as AddressInfo;
    server.once("close", this.#hooks?.listening(bound) ?? noop);
    return `${scheme}://${HOST}:${bound}`;
  }
}

function closed(handle: Server | Socket): Promise<unknown> {
  return new Promise((resolve) => handle.once("close", resolve));
}
