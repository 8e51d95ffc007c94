import type { IncomingMessage, Server, ServerResponse } from "node:http";
import type { Socket } from "node:net";

/** One request and its response. */
export interface Exchange {
  readonly request: IncomingMessage;
  readonly response: ServerResponse;
  /** Aborts once the response has been sent, or the client has left. */
  readonly over: AbortSignal;
}

/**
 * Tracks which connections of a server await a response, so that a shutdown can close the others. Node's own
 * `closeIdleConnections` is not enough. It leaves a connection open if the client has sent only half of its headers, or
 * has yet to send the rest of a refused body, and either would delay the shutdown.
 */
export class Connections {
  readonly #exchanges = new Map<Socket, Set<AbortController>>();
  #closing = false;

  constructor(server: Server) {
    server.on("connection", (socket) => {
      const exchanges = new Set<AbortController>();
      this.#exchanges.set(socket, exchanges);
      socket.once("close", () => {
        this.#exchanges.delete(socket);
        // The response to a pipelined request emits no "close" if the connection ends before that request's turn.
        for (const exchange of exchanges) exchange.abort();
      });
    });
  }

  follow(request: IncomingMessage, response: ServerResponse): Exchange {
    const { socket } = request;
    const exchange = new AbortController();
    const exchanges = this.#exchanges.get(socket)?.add(exchange);
    response.once("close", () => {
      exchanges?.delete(exchange);
      exchange.abort();
      if (this.#closing && exchanges?.size === 0) socket.destroySoon();
    });
    return { request, response, over: exchange.signal };
  }

  /** Closes each connection as soon as it awaits no response. */
  close(): void {
    this.#closing = true;
    for (const [socket, exchanges] of this.#exchanges) if (exchanges.size === 0) socket.destroySoon();
  }
}
