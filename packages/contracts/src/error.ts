// Two copies of this package in one program (ES module and CommonJS, or two versions) still recognise each other's
// errors.
const BRAND = Symbol.for("pulsekit.error");

/** What an error has besides its code and message. */
export interface PulsekitErrorOptions {
  /** Whether the same call may succeed later, unchanged. Default false. */
  readonly retriable?: boolean | undefined;
  readonly cause?: unknown;
}

/** The base of every error that Pulsekit raises. Match on `code`, which is stable; the message is for people. */
export class PulsekitError<Code extends string = string> extends Error {
  readonly code: Code;
  readonly retriable: boolean;

  constructor(code: Code, message: string, { retriable = false, cause }: PulsekitErrorOptions = {}) {
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
    this.retriable = retriable;
    Object.defineProperties(this, {
      name: { value: new.target.name, writable: true, configurable: true },
      [BRAND]: { value: true },
    });
  }
}

/** Whether `error` came from any copy of any Pulsekit package. */
export function isPulsekitError(error: unknown, code?: undefined): error is PulsekitError;
/**
 * Whether `error` came from any copy of any Pulsekit package, and has this `code`. The result's type is deliberately a
 * little narrower than `PulsekitError`. Otherwise the compiler would conclude from `false` that `error` is not a
 * `PulsekitError`, when it may only have another code.
 */
export function isPulsekitError(error: unknown, code?: string): error is PulsekitError & { stack: string };
export function isPulsekitError(error: unknown, code?: string): boolean {
  return (
    typeof error === "object" &&
    error !== null &&
    BRAND in error &&
    (code === undefined || ("code" in error && error.code === code))
  );
}

/** The message of anything that was thrown, for use inside another message. */
export function describeError(error: unknown): string {
  if (typeof error !== "object" || error === null) return String(error);
  if ("message" in error && typeof error.message === "string" && error.message !== "") return error.message;
  // A failed dial to a name with several addresses has a code but an empty message.
  return "code" in error ? String(error.code) : "unknown error";
}
