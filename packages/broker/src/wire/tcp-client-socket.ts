import type { Socket } from "node:net";
import { type Command, encodeCommand } from "@pulsekit/proto";
import { Alarm, hooksOf, systemClock } from "@pulsekit/support";
import type { ClientSocket } from "../client-socket.ts";
import type { BrokerState } from "../state.ts";
import type { Journal } from "../storage/journal.ts";

const CONGESTED_BYTES = 1 << 20;
/** A socket is overloaded when its unsent bytes reach this much more than the maximum message size. */
const OVERLOADED_BYTES = 16 << 20;
/** From this size on, a buffer is written as it is and not joined with its neighbours. */
const LARGE_BYTES = 16_384;
const PROBE_MS = 5000;

/**
 * The sending half of a connection. It joins everything sent in one turn of the event loop into one write, which waits
 * for the journal's commit. It also disconnects a silent client. That timeout uses real time, so a test clock or a fake
 * timer cannot trigger it.
 */
export class TcpClientSocket implements ClientSocket {
  readonly address: string;
  version = "";
  readonly #socket: Socket;
  readonly #overloadedBytes: number;
  readonly #onRelief: () => void;
  readonly #journal: Journal;
  readonly #keepAliveMs: number;
  readonly #keepAlive = new Alarm(systemClock, () => this.#ping());
  readonly #probe = new Alarm(systemClock, () => this.#socket.destroy());
  #queued: Buffer[] = [];
  /** Queued, or written and not yet taken by the system. */
  #unsentBytes = 0;
  #awaitingPong = false;
  #isProbing = false;
  #isHangingUp = false;

  /** `onRelief` is called after a write completes while the socket is congested. */
  constructor(socket: Socket, { settings, journal }: BrokerState, onRelief: () => void) {
    this.address = `/${socket.remoteAddress}:${socket.remotePort}`;
    this.#socket = socket;
    this.#overloadedBytes = OVERLOADED_BYTES + settings.maxMessageSize;
    this.#onRelief = onRelief;
    this.#journal = journal;
    this.#keepAliveMs = settings.keepAliveMs;
    this.#keepAlive.set(settings.keepAliveMs);
    hooksOf(settings.clock)?.brokerSocket(socket, () => this.#unsentBytes > 0 || this.#isHangingUp);
    socket.once("close", () => {
      this.#keepAlive.clear();
      this.#probe.clear();
    });
  }

  get isClosed(): boolean {
    return this.#isHangingUp || this.#socket.destroyed;
  }

  get congested(): boolean {
    return this.#unsentBytes >= CONGESTED_BYTES;
  }

  get overloaded(): boolean {
    return this.#unsentBytes >= this.#overloadedBytes;
  }

  send(command: Command, entry?: Buffer): void {
    if (this.#isHangingUp || !this.#socket.writable) return;
    if (this.#queued.length === 0) void Promise.resolve().then(() => this.#flush());
    const head = encodeCommand(command, entry?.length);
    this.#queued.push(head);
    if (entry) this.#queued.push(entry);
    this.#unsentBytes += head.length + (entry?.length ?? 0);
  }

  probe(): void {
    if (this.#isProbing || this.isClosed) return;
    this.#isProbing = true;
    this.send({ type: "ping" });
    this.#probe.set(PROBE_MS);
  }

  /** Any byte from the client is a sign of life. */
  heard(): void {
    this.#awaitingPong = false;
    this.#isProbing = false;
    this.#probe.clear();
  }

  /** Writes what was sent so far, as far as the system takes it at once, and closes. */
  hangUp(): void {
    this.#isHangingUp = true;
    this.#flush();
    this.#journal.afterCommit(() => this.#socket.destroy());
  }

  #ping(): void {
    if (this.#awaitingPong) return void this.#socket.destroy();
    this.#keepAlive.set(this.#keepAliveMs);
    this.#awaitingPong = true;
    this.send({ type: "ping" });
  }

  #flush(): void {
    const buffers = this.#queued;
    this.#queued = [];
    if (buffers.length > 0) this.#journal.afterCommit(() => this.#writeAll(buffers));
  }

  #writeAll(buffers: readonly Buffer[]): void {
    if (!this.#socket.writable) return;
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
      if (this.congested) systemClock.after(0, this.#onRelief);
      this.#unsentBytes -= buffer.length;
    });
  }
}
