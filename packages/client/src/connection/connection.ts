import type { Socket } from "node:net";
import type { ConnectionOptions } from "node:tls";
import { describeError, isPulsekitError, type PulsekitError } from "@pulsekit/contracts";
import {
  type Command,
  DEFAULT_MAX_MESSAGE_SIZE,
  encodeCommand,
  FrameDecoder,
  type Int64,
  type UnknownCommand,
} from "@pulsekit/proto";
import { type Clock, Condition, heldFor, hooksOf, systemClock, withTimeout } from "@pulsekit/support";
import type { Authentication, Dialer } from "@pulsekit/support/net";
import { Login } from "../auth/login.ts";
import { type BrokerFaults, brokerFaults } from "../broker-faults.ts";
import { clientError } from "../errors.ts";
import { producerTimeoutMs } from "../workarounds/unanswered-producer.ts";
import { type Address, formatAddress } from "./address.ts";
import { KeepAlive } from "./keepalive.ts";
import { ReadSlab } from "./read-slab.ts";
import { type Reply, type Request, Requests, type RequestType } from "./requests.ts";
import type { Slab } from "./slab.ts";
import { dial, dialError } from "./transport.ts";
import { Writer } from "./writer.ts";

const CLIENT_VERSION = "Pulsekit-TypeScript";
const PROTOCOL_VERSION = 21;

export interface ConnectionSettings {
  readonly clock: Clock;
  readonly auth: Authentication | undefined;
  readonly tls: ConnectionOptions | undefined;
  readonly connectTimeoutMs: number;
  readonly operationTimeoutMs: number;
  readonly keepAliveMs: number;
}

/** The address to connect to and, if that address is a proxy, the broker behind it. */
export interface Route {
  readonly address: Address;
  readonly proxyTo?: string | undefined;
  /** Selects one of several connections to the same broker. Default: `SHARED_SLOT`. */
  readonly slot?: number | undefined;
}

/** One producer, consumer or watch on a connection. All kinds draw their ids from one sequence. */
export interface ChannelListener {
  command(command: Command, entry: Buffer): void;
  closed(cause: PulsekitError): void;
}

/** One socket to a broker: the handshake, requests, and the routing of frames. It never reconnects. */
export class Connection {
  maxMessageSize: number = DEFAULT_MAX_MESSAGE_SIZE;
  faults: BrokerFaults = brokerFaults();
  /** Whether Pulsar's proxy answers the requests itself. Only such a handshake lacks a maximum message size. */
  endsAtProxy = false;
  hasScalableTopics = false;
  /** The slab that contains the frame being passed to a listener. `hold` has already been called for that frame. */
  slab: Slab | undefined;
  readonly route: Route;
  /** The IP address that was reached. */
  readonly remoteAddress: string | undefined;
  readonly #socket: Socket;
  readonly #writer: Writer;
  readonly #requests: Requests;
  readonly #operationTimeoutMs: number;
  readonly #login: Login;
  readonly #keepAlive: KeepAlive;
  readonly #decoder = new FrameDecoder((command, entry) => this.#dispatch(command, entry));
  readonly #channels = new Map<Int64, ChannelListener>();
  readonly #stateChange = new Condition();
  #connected = false;
  #closeCause: PulsekitError | undefined;

  static open(route: Route, settings: ConnectionSettings, dialer: Dialer, stop: AbortSignal): Promise<Connection> {
    const { clock, connectTimeoutMs: timeoutMs } = settings;
    const timedOut = (): Error => dialError(route.address, `no answer within ${timeoutMs} ms`);
    return withTimeout({ clock, timeoutMs, timedOut, signal: stop }, async (signal) => {
      const login = new Login(settings.auth, formatAddress(route.address));
      const authData = await heldFor(clock, "authentication", login.credentials());
      signal.throwIfAborted();
      const reads = new ReadSlab();
      const dialing = dial(route.address, { dialer, tls: settings.tls }, reads, signal);
      const socket = await heldFor(clock, "a new connection", dialing).catch((error: unknown) =>
        Promise.reject(dialError(route.address, error)),
      );
      hooksOf(clock)?.clientSocket(socket);
      const connection = new Connection(socket, route, settings, login);
      reads.take = (slab, start, end) => connection.#receive(slab, start, end);
      await connection.#handshake(authData, signal).catch((error: unknown) => {
        dialer.passOver(connection.remoteAddress);
        throw error;
      });
      return connection;
    });
  }

  private constructor(
    socket: Socket,
    route: Route,
    { clock, operationTimeoutMs, keepAliveMs }: ConnectionSettings,
    login: Login,
  ) {
    this.route = route;
    this.remoteAddress = socket.remoteAddress;
    this.#socket = socket;
    this.#login = login;
    this.#writer = new Writer(socket);
    this.#requests = new Requests(clock, formatAddress(route.address));
    this.#operationTimeoutMs = operationTimeoutMs;
    // Uses real time, so that advancing a test clock does not make the broker look silent.
    this.#keepAlive = new KeepAlive(systemClock, keepAliveMs, {
      ping: () => this.#connected && this.send({ type: "ping" }),
      silent: () => this.#lose(`it did not answer a ping within ${keepAliveMs} ms`),
    });

    socket.on("error", (error) => this.#lose(error));
    socket.on("close", () => this.#lose("the broker closed the connection"));
  }

  get closed(): boolean {
    return this.#closeCause !== undefined;
  }

  /** Writes nothing once the connection is closed: its listeners have been told by then. */
  send(command: Command): void {
    this.#writer.write(encodeCommand(command));
  }

  write(frame: readonly Uint8Array[]): void {
    for (const buffer of frame) this.#writer.write(buffer);
  }

  /** Writes now what would otherwise wait for the end of the tick. */
  flush(): void {
    this.#writer.flush();
  }

  /** `action` completes "The broker refused to ...", and names the topic. */
  request<Type extends RequestType>(
    request: Request<Type>,
    action: string,
    signal?: AbortSignal,
  ): Promise<Reply<Type>> {
    if (this.#closeCause) return Promise.reject(this.#closeCause);
    const timeoutMs =
      request.type === "producer" ? producerTimeoutMs(this.faults, this.#operationTimeoutMs) : this.#operationTimeoutMs;
    return this.#requests.add(action, timeoutMs, signal, (requestId) =>
      this.send({ ...request, requestId } as Command),
    ) as Promise<Reply<Type>>;
  }

  listen(id: number, listener: ChannelListener): void {
    if (this.#closeCause) throw this.#closeCause;
    this.#channels.set(id, listener);
  }

  unlisten(id: number): void {
    this.#channels.delete(id);
  }

  /** Closes once the requests that are under way have ended. */
  closeWhenAnswered(cause: PulsekitError): void {
    this.#requests.whenNonePending(() => this.close(cause));
  }

  close(cause: PulsekitError): void {
    if (this.#closeCause) return;
    this.#closeCause = cause;
    this.#keepAlive.stop();
    this.#socket.destroy();
    this.#requests.failAll(cause);
    this.#stateChange.notify();
    for (const listener of this.#channels.values()) listener.closed(cause);
    this.#channels.clear();
  }

  async #handshake(authData: Uint8Array | undefined, signal: AbortSignal): Promise<void> {
    this.send({
      type: "connect",
      clientVersion: CLIENT_VERSION,
      protocolVersion: PROTOCOL_VERSION,
      authMethod: this.#login.method,
      authData,
      proxyToBroker: this.route.proxyTo,
      features: { authRefresh: true, brokerMetadata: true, partitionsWithoutCreation: true },
    });
    try {
      await this.#stateChange.until(() => this.#connected || this.closed, signal);
    } catch (error) {
      this.#lose(error);
    }
    if (this.#closeCause) throw this.#closeCause;
  }

  #receive(slab: Slab, start: number, end: number): number {
    const { bytes } = slab;
    this.slab = slab;
    this.#keepAlive.heard();
    try {
      return this.#decoder.pushWhole(bytes, start, end);
    } catch (error) {
      const isHttp = !this.#connected && bytes.toString("latin1", start, end).startsWith("HTTP");
      this.#lose(isHttp ? "that is an HTTP port, which needs an http:// URL" : error);
      return end;
    } finally {
      this.slab = undefined;
    }
  }

  #dispatch(command: Command | UnknownCommand, entry: Buffer): void {
    // These two commands arrive among the messages, but keep no view of the slab, so they need not hold it.
    if (command.type !== "sendReceipt" && command.type !== "ackResponse") this.slab?.hold();
    switch (command.type) {
      case "message":
      case "closeConsumer":
      case "activeConsumerChange":
      case "endOfTopic":
      case "assignmentUpdate":
        return this.#channels.get(command.consumerId)?.command(command, entry);
      case "sendReceipt":
      case "sendError":
      case "closeProducer":
        return this.#channels.get(command.producerId)?.command(command, entry);
      case "topicMigrated":
        return this.#channels.get(command.resourceId)?.command(command, entry);
      case "layoutUpdate":
      case "scalableTopicsUpdate":
      case "coordinatorsUpdate":
        return this.#channels.get(command.watchId)?.command(command, entry);
      case "ping":
        return this.send({ type: "pong" });
      case "connected":
        return this.#accept(command);
      case "authChallenge":
        return this.#answer(command);
      default:
        // An authentication failure, in the handshake or after a refresh, is not the reply to any request.
        if (command.type === "error" && (!this.#connected || command.requestId === -1))
          this.close(this.#login.refusal(command));
        else if ("requestId" in command && command.requestId !== undefined)
          this.#requests.settle(command.requestId, command);
    }
  }

  #accept({ maxMessageSize, features, serverVersion }: Command<"connected">): void {
    if (maxMessageSize !== undefined && maxMessageSize > 0) this.maxMessageSize = maxMessageSize;
    // Entries stored before the limit was lowered must still be readable.
    this.#decoder.maxMessageSize = Math.max(this.maxMessageSize, DEFAULT_MAX_MESSAGE_SIZE);
    this.endsAtProxy = maxMessageSize === undefined && this.route.proxyTo === undefined;
    this.hasScalableTopics = features?.scalableTopics ?? false;
    this.faults = brokerFaults({ features, serverVersion });
    this.#connected = true;
    this.#stateChange.notify();
  }

  #answer({ challenge }: Command<"authChallenge">): void {
    this.#login.credentials(challenge?.data).then(
      (data) =>
        this.send({
          type: "authResponse",
          clientVersion: CLIENT_VERSION,
          protocolVersion: PROTOCOL_VERSION,
          response: { method: this.#login.method, data },
        }),
      (error: unknown) => this.#lose(error),
    );
  }

  #lose(cause: unknown): void {
    const { address } = this.route;
    if (this.closed) return;
    if (!this.#connected)
      return this.close(isPulsekitError(cause, "AUTHENTICATION_FAILED") ? cause : dialError(address, cause));
    const message = `Lost the connection to Pulsar at ${formatAddress(address)}: ${describeError(cause)}`;
    this.close(
      clientError("CONNECTION_LOST", message, {
        retriable: true,
        cause: typeof cause === "string" ? undefined : cause,
      }),
    );
  }
}
