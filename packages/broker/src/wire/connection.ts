import type { Socket } from "node:net";
import { parseTopicName } from "@pulsekit/contracts";
import { type Command, FrameDecoder, type ServerError } from "@pulsekit/proto";
import type { Fault } from "../faults.ts";
import { Refusal } from "../refusal.ts";
import type { BrokerState } from "../state.ts";
import { handle } from "./handle.ts";
import { refusalOf } from "./refuse.ts";
import { Session, Violation } from "./session.ts";
import { TcpClientSocket } from "./tcp-client-socket.ts";

type Frame = readonly [command: Command, entry: Buffer];

/** Reads one client's commands and passes them to their handlers in order. An error closes only this connection. */
export class Connection {
  readonly #socket: Socket;
  readonly #client: TcpClientSocket;
  readonly #session: Session;
  readonly #number: number;
  /** The frames that wait behind a delayed frame. The socket is paused meanwhile, so they all come from one read. */
  #held: Frame[] | undefined;
  #cancelDelay: (() => void) | undefined;

  constructor(socket: Socket, state: BrokerState) {
    this.#socket = socket;
    this.#client = new TcpClientSocket(socket, state, () => this.#relieve());
    this.#session = new Session(state, this.#client);
    this.#number = state.nextConnectionNumber();
  }

  serve(): void {
    const decoder = new FrameDecoder((command, entry) => {
      if (command.type !== "unknown") this.#receive(command, entry);
    });
    decoder.maxMessageSize = this.#session.state.settings.maxMessageSize;
    this.#socket.setNoDelay(true);
    this.#socket.on("data", (chunk: Buffer) => {
      this.#client.heard();
      this.#guarded(() => decoder.push(chunk));
    });
    this.#socket.once("end", () => this.#close());
    this.#socket.once("close", () => this.#close());
  }

  #guarded(work: () => void): void {
    try {
      work();
      this.#throttle();
    } catch {
      this.#close();
    }
  }

  #close(): void {
    this.#cancelDelay?.();
    this.#client.hangUp();
    this.#session.close();
  }

  #throttle(): void {
    const { journal } = this.#session.state;
    if (journal.isBehind) journal.afterCommit(() => this.#throttle());
    if (this.#held || this.#client.overloaded || journal.isBehind) this.#socket.pause();
    else this.#socket.resume();
  }

  #relieve(): void {
    this.#throttle();
    for (const { subscription } of this.#session.consumers.values()) subscription.wake();
  }

  #receive(command: Command, entry: Buffer): void {
    if (this.#client.isClosed) return;
    if (this.#held) return void this.#held.push([command, entry]);
    const fault = this.#faultFor(command);
    if (!fault) this.#handle(command, entry);
    else if (fault.action === "disconnect") this.#close();
    else if (fault.action === "delay") this.#postpone([command, entry], fault.ms);
    else if (fault.action === "fail") {
      const { error = "ServiceNotReady", message = "An interceptor failed this command" } = fault;
      this.#refuse(command, new Refusal(error as ServerError, String(message)));
    }
  }

  #handle(command: Command, entry: Buffer): void {
    if (this.#session.connected === (command.type === "connect") && command.type !== "ping" && command.type !== "pong")
      throw new Violation("CONNECT comes first, and once");
    try {
      handle(this.#session, command, entry);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#refuse(command, error);
    }
  }

  #refuse(command: Command, refusal: Refusal): void {
    const reply = refusalOf(command, refusal);
    if (reply) this.#client.send(reply);
    if (command.type === "connect") this.#close();
  }

  #postpone(frame: Frame, ms: number): void {
    const held: Frame[] = [];
    const resume = (): void => {
      this.#held = undefined;
      this.#handle(...frame);
      for (const next of held) this.#receive(...next);
    };
    this.#held = held;
    this.#cancelDelay = this.#session.state.clock.after(ms, () => this.#guarded(resume));
  }

  #faultFor(command: Command): Fault | undefined {
    const { faults } = this.#session.state;
    if (faults.isEmpty) return undefined;
    return faults.faultFor({ type: command.type, topic: this.#topicOf(command), connection: this.#number });
  }

  #topicOf(command: Command): string | undefined {
    if ("topic" in command) return fullNameOf(command.topic);
    if (command.type === "unregisterConsumer") return undefined;
    if ("producerId" in command) return this.#session.producers.get(command.producerId)?.topic.name.fullName;
    if ("consumerId" in command) return this.#session.consumers.get(command.consumerId)?.topic.name.fullName;
    return undefined;
  }
}

function fullNameOf(topic: string): string | undefined {
  try {
    return parseTopicName(topic).fullName;
  } catch {
    return undefined;
  }
}
