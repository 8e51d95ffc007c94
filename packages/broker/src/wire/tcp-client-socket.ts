import type { Socket } from "node:net";
import { type Command, encodeCommand } from "@pulsekit/proto";
import type { ClientSocket } from "../client-socket.ts";
import type { Settings } from "../options.ts";

const CONGESTED_BYTES = 1 << 20;
/** On top of the largest message. */
const OVERLOADED_BYTES = 16 << 20;
/** From this size on, a buffer is written as it is and not joined with its neighbours. */
const LARGE_BYTES = 16_384;
const PROBE_MS = 5000;

/** The sending half of a connection. It joins what one turn sends into one write, and cuts off a silent client. */
export class TcpClientSocket implements ClientSocket {
  readonly address: string;
  readonly #socket: Socket;
  readonly #overloadedBytes: number;
  readonly #onRelief: () => void;
  readonly #keepAlive: NodeJS.Timeout;
  #queued: Buffer[] = [];
  /** Queued, or written and not yet taken by the system. */
  #unsentBytes = 0;
  #awaitingPong = false;
  #probe: NodeJS.Timeout | undefined;

  /** `onRelief` is called when a write ends that had congested the socket. */
  constructor(socket: Socket, settings: Settings, onRelief: () => void) {
    this.address = `/${socket.remoteAddress}:${socket.remotePort}`;
    this.#socket = socket;
    this.#overloadedBytes = OVERLOADED_BYTES + settings.maxMessageSize;
    this.#onRelief = onRelief;
    this.#keepAlive = setInterval(() => this.#ping(), settings.keepAliveMs);
    socket.once("close", () => {
      clearInterval(this.#keepAlive);
      clearTimeout(this.#probe);
    });
  }

  get congested(): boolean {
    return this.#unsentBytes >= CONGESTED_BYTES;
  }

  get overloaded(): boolean {
    return this.#unsentBytes >= this.#overloadedBytes;
  }

  send(command: Command, entry?: Buffer): void {
    if (!this.#socket.writable) return;
    if (this.#queued.length === 0) process.nextTick(() => this.#flush());
    const head = encodeCommand(command, entry?.length);
    this.#queued.push(head);
    if (entry) this.#queued.push(entry);
    this.#unsentBytes += head.length + (entry?.length ?? 0);
  }

  probe(): void {
    if (this.#probe || this.#socket.destroyed) return;
    this.send({ type: "ping" });
    this.#probe = setTimeout(() => this.#socket.destroy(), PROBE_MS);
  }

  /** Any byte from the client is a sign of life. */
  heard(): void {
    this.#awaitingPong = false;
    clearTimeout(this.#probe);
    this.#probe = undefined;
  }

  /** Writes what was sent so far, as far as the system takes it at once, and closes. */
  hangUp(): void {
    this.#flush();
    this.#socket.destroy();
  }

  #ping(): void {
    if (this.#awaitingPong) this.#socket.destroy();
    this.#awaitingPong = true;
    this.send({ type: "ping" });
  }

  #flush(): void {
    const buffers = this.#queued;
    this.#queued = [];
    if (buffers.length === 0 || !this.#socket.writable) return;
    this.#socket.cork();
    let small: Buffer[] = [];
    for (const buffer of buffers) {
      if (buffer.length < LARGE_BYTES) small.push(buffer);
      else {
        this.#write(Buffer.concat(small));
        this.#write(buffer);
        small = [];
      }
    }
    this.#write(Buffer.concat(small));
    this.#socket.uncork();
  }

  #write(buffer: Buffer): void {
    if (buffer.length === 0) return;
    this.#socket.write(buffer, () => {
      // A write can end at once. Going on in the same turn would let one fast reader starve every other connection.
      if (this.congested) setImmediate(this.#onRelief);
      this.#unsentBytes -= buffer.length;
    });
  }
}
