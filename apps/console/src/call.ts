import { PulsekitError } from "@pulsekit/contracts";
import * as v from "valibot";
import type { Calls, Streams } from "./protocol.ts";

type Signatures = Calls & Streams;
export type CallName = keyof Signatures;

export interface Context<Step> {
  /** Aborts when the page has gone, the time is up, or the console closes. */
  readonly signal: AbortSignal;
  readonly readOnly: boolean;
  /** Sends one step of a stream, and resolves once the page can take more. It never rejects. */
  readonly send: (step: Step) => Promise<void>;
}

/** How the server answers one call. */
export interface Call<Input = unknown, Result = unknown, Step = unknown> {
  readonly input: v.GenericSchema<unknown, Input>;
  /**
   * A "stats" call is cheap. A "read" call opens readers, so only a few may run at once. A "change" call is refused to
   * users who have read-only access.
   */
  readonly kind: "stats" | "read" | "change";
  /** For a call that runs until the page stops it. Others have a time limit. */
  readonly endless?: true;
  run(input: Input, context: Context<Step>): Promise<Result>;
}

export type Handlers<Name extends CallName> = {
  readonly [Each in Name]: Each extends keyof Streams
    ? Call<Signatures[Each]["input"], void, Signatures[Each]["output"]>
    : Call<Signatures[Each]["input"], Signatures[Each]["output"], never>;
};

const MAX_NAME_LENGTH = 4096;

export const nothing: v.GenericSchema<unknown, Record<never, never>> = v.object({});
export const shortText: v.GenericSchema<string> = v.pipe(v.string(), v.maxLength(MAX_NAME_LENGTH));
export const name: v.GenericSchema<string> = v.pipe(shortText, v.nonEmpty());

export function wholeNumber(least: number, most: number = Number.MAX_SAFE_INTEGER): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
}

/** A mistake in what the user typed. */
export function badInput(message: string): PulsekitError {
  return new PulsekitError("INVALID_OPTION", message);
}

/** Handlers, and the resources that they keep open between requests. */
export interface SharingHandlers<Name extends CallName> {
  readonly handlers: Handlers<Name>;
  readonly shared: { close(): Promise<void> };
}
