import type { CommandType } from "./frames.ts";

export type Direction = "to-broker" | "to-client";

/** One client socket and its socket to the broker. */
export interface ProxiedConnection {
  /** Counts from 1, in order of arrival. */
  readonly id: number;
  /** Writes bytes between two frames, past every fault and interceptor. */
  inject(direction: Direction, bytes: Uint8Array): void;
  cut(): void;
}

export interface Frame {
  readonly type: CommandType;
  readonly direction: Direction;
  /** The whole frame, with its length prefix. */
  readonly bytes: Buffer;
  readonly connection: ProxiedConnection;
}

/** Nothing passes the frame on, `"drop"` loses it, and bytes go in its place. */
export type Verdict = void | "drop" | Uint8Array;

/** While a returned promise is pending, the frame and all behind it on its connection and direction are held. */
export type Interceptor = (frame: Frame) => Verdict | Promise<Verdict>;

/** A command type, or a test of the frame. */
export type FrameMatcher = CommandType | ((frame: Frame) => boolean);
