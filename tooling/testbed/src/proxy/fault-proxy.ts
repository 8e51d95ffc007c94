import { once } from "node:events";
import { connect, createServer, type Server, type Socket } from "node:net";
import { freePorts, LOOPBACK } from "../ports.ts";
import { Faults } from "./faults.ts";
import { Lane } from "./lane.ts";
import type { Direction, Frame, FrameMatcher, Interceptor, ProxiedConnection } from "./types.ts";

const DIRECTIONS = ["to-broker", "to-client"] as const;

export interface ProxyOptions {
  /**
   * Whether the stream is Pulsar's protocol without TLS. If it is not, a "frame" is the bytes of one socket read.
   * Default: true for a `pulsar:` URL.
   */
  readonly framed?: boolean | undefined;
}

/** Puts a {@link FaultProxy} on a free loopback port, in front of the server at `targetUrl`. */
export async function startProxy(targetUrl: string, { framed }: ProxyOptions = {}): Promise<FaultProxy> {
  const target = new URL(targetUrl);
  const proxy = new FaultProxy(target, await freePorts(1), framed ?? target.protocol === "pulsar:");
  await proxy.accept();
  return proxy;
}

/** A TCP forwarder that misbehaves on request. Faults apply to present and future connections. */
export class FaultProxy {
  /** The target's URL, with the proxy's address. */
  readonly url: string;
  readonly port: number;
  readonly #target: URL;
  readonly #framed: boolean;
  readonly #server: Server = createServer({ noDelay: true }, (socket) => this.#forward(socket));
  readonly #faults = { "to-broker": new Faults(), "to-client": new Faults() };
  readonly #open = new Map<ProxiedConnection, { readonly lanes: Lane[]; readonly sockets: Socket[] }>();
  readonly #interceptorErrors: unknown[] = [];
  #accepted = 0;

  constructor(target: URL, port: number, framed: boolean) {
    this.#target = target;
    this.#framed = framed;
    this.port = port;
    this.url = Object.assign(new URL(target), { host: `${LOOPBACK}:${port}` }).href;
  }

  /** The connections that are open now, oldest first. */
  get connections(): ProxiedConnection[] {
    return [...this.#open.keys()];
  }

  /** How many connections there have been. */
  get accepted(): number {
    return this.#accepted;
  }

  /** Ends every open connection. What the proxy still holds is lost. */
  cut(): void {
    for (const connection of this.connections) connection.cut();
  }

  /** Lets exactly `bytes` more pass, then cuts the connection that carried the last. Resolves at the cut. */
  cutAfter(direction: Direction, bytes: number): Promise<void> {
    return new Promise((blown) => {
      this.#faults[direction].fuse = { remaining: bytes, blown };
    });
  }

  /** Cuts the connection of the next matching frame after `fraction` of it has passed. Default: half. */
  cutMidFrame(direction: Direction, matcher: FrameMatcher, fraction = 0.5): Promise<Frame> {
    return this.next(direction, matcher, ({ bytes, connection }) => {
      connection.inject(direction, bytes.subarray(0, Math.floor(bytes.length * fraction)));
      connection.cut();
    });
  }

  /** Adds latency; 0 removes it. Default: both directions. */
  delay(ms: number, direction?: Direction): void {
    for (const faults of this.#select(direction)) faults.delayMs = ms;
  }

  /** Passes nothing, not even a close, until `resume`. The sender soon feels backpressure. Default: both directions. */
  stall(direction?: Direction): void {
    for (const faults of this.#select(direction)) faults.stalled = true;
  }

  resume(direction?: Direction): void {
    for (const faults of this.#select(direction)) faults.stalled = false;
    for (const { lanes } of this.#open.values()) for (const lane of lanes) lane.wake();
  }

  /** New connections get ECONNREFUSED until `accept`. Open ones live on. */
  refuse(): void {
    if (this.#server.listening) this.#server.close();
  }

  async accept(): Promise<void> {
    if (!this.#server.listening) await once(this.#server.listen(this.port, LOOPBACK), "listening");
  }

  /** Shows every frame to `interceptor`, until the returned function is called. If it throws, `close()` rejects. */
  intercept(direction: Direction, interceptor: Interceptor): () => void {
    const { interceptors } = this.#faults[direction];
    interceptors.add(interceptor);
    return () => void interceptors.delete(interceptor);
  }

  /** Resolves with the next matching frame. `interceptor` decides that one frame's fate; by default it passes. */
  next(direction: Direction, matcher: FrameMatcher, interceptor?: Interceptor): Promise<Frame> {
    return new Promise((resolve) => {
      const stop = this.intercept(direction, (frame) => {
        if (!matches(frame, matcher)) return undefined;
        stop();
        resolve(frame);
        return interceptor?.(frame);
      });
    });
  }

  /** A list that grows by each matching frame from now on. Default: every frame. */
  record(direction: Direction, matcher: FrameMatcher = () => true): Frame[] {
    const frames: Frame[] = [];
    this.intercept(direction, (frame) => {
      if (matches(frame, matcher)) frames.push(frame);
    });
    return frames;
  }

  async close(): Promise<void> {
    this.refuse();
    const sockets = [...this.#open.values()].flatMap((open) => open.sockets).filter((socket) => !socket.closed);
    await Promise.all(sockets.map((socket) => new Promise((resolve) => socket.destroy().once("close", resolve))));
    const errors = this.#interceptorErrors.splice(0);
    if (errors.length > 0) throw errors[0];
  }

  #select(direction: Direction | undefined): Faults[] {
    return (direction ? [direction] : DIRECTIONS).map((each) => this.#faults[each]);
  }

  #forward(client: Socket): void {
    const broker = connect({ host: this.#target.hostname, port: Number(this.#target.port), noDelay: true });
    const sockets = [client, broker];
    const destinations = { "to-broker": broker, "to-client": client };
    const connection: ProxiedConnection = {
      id: ++this.#accepted,
      inject: (direction, bytes) => void destinations[direction].write(bytes),
      cut: () => {
        // What was written is with the kernel already, unless the peer has stopped reading.
        for (const socket of sockets) socket.destroy();
      },
    };
    const lanes = DIRECTIONS.map((direction) => {
      const to = destinations[direction];
      return new Lane({
        from: to === broker ? client : broker,
        to,
        direction,
        connection,
        faults: this.#faults[direction],
        framed: this.#framed,
        onInterceptorError: (error) => {
          this.#interceptorErrors.push(error);
          connection.cut();
        },
      });
    });
    this.#open.set(connection, { lanes, sockets });
    for (const socket of sockets) {
      // A failed socket also closes, and the lanes pass that on.
      socket.on("error", () => {});
      socket.once("close", () => {
        if (client.closed && broker.closed) this.#open.delete(connection);
      });
    }
  }
}

function matches(frame: Frame, matcher: FrameMatcher): boolean {
  return typeof matcher === "string" ? frame.type === matcher : matcher(frame);
}
