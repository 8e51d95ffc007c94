import dns from "node:dns";
import type { Agent, ClientRequestArgs } from "node:http";
import { isIP, type Socket } from "node:net";
import { abortable, onAbort, withTimeout } from "../abort.ts";
import { type Cancel, systemClock } from "../clock.ts";

/** How long an address is tried alone before the next one joins it, as RFC 8305 advises. */
const HEAD_START_MS = 250;
const MAX_PASSED_OVER = 64;

/** The limits on a connection attempt. For HTTP, pass them in the request's options as `dialLimits`. */
export interface DialLimits {
  readonly signal: AbortSignal;
  /** Default: no time limit, so only the signal ends the attempt. */
  readonly timeoutMs?: number | undefined;
}

/**
 * Connects to whichever address of a host name answers first. Node's own logic abandons every address but the last
 * after 250 ms, so a slow address fails although it would have answered. Here each attempt continues while later ones
 * start.
 */
export class Dialer {
  /** The addresses given to `passOver`, the most recent last. */
  #passedOver: string[] = [];

  /**
   * From now on, tries this address after the host name's other addresses. Call it when the server there could not
   * serve.
   */
  passOver(address: string | undefined): void {
    if (address === undefined) return;
    this.#passedOver = [...this.#passedOver.filter((each) => each !== address), address].slice(-MAX_PASSED_OVER);
  }

  /**
   * `open` starts a connection to one IP address. Returns the first socket to connect over TCP, and destroys the rest.
   */
  async dial(host: string, open: (address: string) => Socket, { signal, timeoutMs }: DialLimits): Promise<Socket> {
    if (timeoutMs !== undefined) {
      const timedOut = (): Error => connectError(new Error(`no connection within ${timeoutMs} ms`), "ETIMEDOUT");
      const limit = { clock: systemClock, timeoutMs, timedOut, signal };
      return withTimeout(limit, (limited) => this.dial(host, open, { signal: limited }));
    }
    const addresses = isIP(host) ? [host] : await abortable(resolve(host), signal);
    addresses.sort((a, b) => this.#passedOver.indexOf(a) - this.#passedOver.indexOf(b));
    signal.throwIfAborted();
    return firstToConnect(addresses, open, signal);
  }

  /** Makes an HTTP or HTTPS agent dial in this way. Each of its requests must have `dialLimits`. */
  adopt(agent: Agent): Agent {
    const create = agent.createConnection.bind(agent);
    agent.createConnection = (options: ClientRequestArgs & { dialLimits?: DialLimits }, done) => {
      // Replacing the host with an address is safe: the agent has already taken the TLS server name from the host.
      const open = (host: string): Socket => create({ ...options, host }) as Socket;
      this.dial(options.host ?? "", open, options.dialLimits as DialLimits).then(
        (socket) => done?.(null, socket),
        (error: Error) => done?.(error, undefined as never),
      );
      return undefined;
    };
    return agent;
  }
}

/** Whether an error came before there was a connection, so that the server has seen nothing. */
export function isDialFailure(error: unknown): boolean {
  const { syscall } = (error ?? {}) as NodeJS.ErrnoException;
  return syscall === "connect" || syscall === "getaddrinfo";
}

/** In the resolver's order, but with IPv4 and IPv6 taking turns. */
function resolve(host: string): Promise<string[]> {
  const hints = process.platform === "win32" ? 0 : dns.ADDRCONFIG;
  return new Promise((done, fail) =>
    dns.lookup(host, { all: true, hints }, (error, found) => {
      if (error) return fail(error);
      const seen = new Map<number, number>();
      const ranked = found.map(({ address, family }) => {
        const rank = seen.get(family) ?? 0;
        seen.set(family, rank + 1);
        return { address, rank };
      });
      done(ranked.sort((a, b) => a.rank - b.rank).map(({ address }) => address));
    }),
  );
}

function firstToConnect(addresses: string[], open: (address: string) => Socket, signal: AbortSignal): Promise<Socket> {
  return new Promise((done, fail) => {
    const sockets: Socket[] = [];
    const errors: NodeJS.ErrnoException[] = [];
    let cancelNext: Cancel | undefined;
    let isOver = false;
    const forgetSignal = onAbort(signal, (reason) => end(undefined, reason));

    function end(winner: Socket | undefined, error?: unknown): void {
      isOver = true;
      cancelNext?.();
      forgetSignal();
      for (const socket of sockets) if (socket !== winner) socket.destroy();
      if (winner) done(winner);
      else fail(error);
    }

    function failed(error: Error): void {
      if (isOver) return;
      if (errors.push(error) < addresses.length) return tryNext();
      end(undefined, errors.length === 1 ? error : connectError(new AggregateError(errors), errors[0]?.code));
    }

    function tryNext(): void {
      cancelNext?.();
      const address = addresses[sockets.length];
      if (address === undefined) return;
      try {
        const socket = open(address);
        sockets.push(socket.on("error", failed).once("connect", () => end(socket)));
        cancelNext = systemClock.after(HEAD_START_MS, tryNext);
      } catch (error) {
        // An error such as an invalid TLS key, which would be the same for every address.
        end(undefined, error);
      }
    }

    tryNext();
  });
}

function connectError(error: Error, code: string | undefined): Error {
  return Object.assign(error, { code, syscall: "connect" });
}
