import { checkInteger, warnOfUnknownOptions } from "@pulsekit/support";
import { invalidOption } from "./options.ts";

/** A command that a client has sent, before the broker handles it. */
export interface InterceptedCommand {
  /** Such as `connect`, `lookup`, `partitions`, `producer`, `send`, `subscribe`, `flow`, `ack` or `seek`. */
  readonly type: string;
  /** The full name of the topic or partition that the command is about, if any. */
  readonly topic: string | undefined;
  /** The number of the connection that the command came on. The broker numbers its connections from 1. */
  readonly connection: number;
}

/** What happens to a command in place of its usual handling. */
export type Fault =
  /** The command is not handled and gets no reply. */
  | { readonly action: "drop" }
  /** The command is handled after `ms`. Later commands on the same connection wait too, so their order is kept. */
  | { readonly action: "delay"; readonly ms: number }
  /** The command fails. `error` names a Pulsar server error, such as `PersistenceError`. Default `ServiceNotReady`. */
  | { readonly action: "fail"; readonly error?: string | undefined; readonly message?: string | undefined }
  /** The command's connection is cut. */
  | { readonly action: "disconnect" };

/** Returns a fault for the command, or `undefined` to let the broker handle it as usual. */
export type CommandInterceptor = (command: InterceptedCommand) => Fault | undefined;

const SERVER_ERRORS = new Set(
  `UnknownError MetadataError PersistenceError AuthenticationError AuthorizationError ConsumerBusy ServiceNotReady
  ProducerBlockedQuotaExceededError ProducerBlockedQuotaExceededException ChecksumError UnsupportedVersionError
  TopicNotFound SubscriptionNotFound ConsumerNotFound TooManyRequests TopicTerminatedError ProducerBusy InvalidTopicName
  IncompatibleSchema ConsumerAssignError TransactionCoordinatorNotFound InvalidTxnStatus NotAllowedError
  TransactionConflict TransactionNotFound ProducerFenced`.split(/\s+/),
);

/** The interceptors of one broker. */
export class Faults {
  readonly #interceptors = new Set<{ readonly intercept: CommandInterceptor }>();
  #mistake: { readonly error: unknown } | undefined;

  get isEmpty(): boolean {
    return this.#interceptors.size === 0;
  }

  add(intercept: CommandInterceptor): () => void {
    if (typeof intercept !== "function") throw invalidOption("intercept takes a function");
    const registration = { intercept };
    this.#interceptors.add(registration);
    return () => void this.#interceptors.delete(registration);
  }

  /**
   * The first fault that an interceptor returns. An interceptor that throws is skipped, and `rethrow` later throws the
   * first such error.
   */
  faultFor(command: InterceptedCommand): Fault | undefined {
    for (const { intercept } of this.#interceptors) {
      try {
        const fault = intercept(command);
        if (fault) return checked(fault);
      } catch (error) {
        this.#mistake ??= { error };
      }
    }
    return undefined;
  }

  rethrow(): void {
    if (this.#mistake) throw this.#mistake.error;
  }
}

function checked(fault: Fault): Fault {
  if (!["drop", "delay", "fail", "disconnect"].includes(fault.action))
    throw invalidOption(
      'An interceptor gives nothing, or at once { action: "drop" | "delay" | "fail" | "disconnect" }',
    );
  if (fault.action === "delay") checkInteger("A delay's ms", fault.ms, 0);
  if (fault.action === "fail" && fault.error !== undefined && !SERVER_ERRORS.has(fault.error))
    throw invalidOption(`Pulsar has no error named ${fault.error}. It has: ${[...SERVER_ERRORS].join(", ")}`);
  warnOfUnknownOptions("A fault", fault, { action: true, ms: true, error: true, message: true });
  return fault;
}
