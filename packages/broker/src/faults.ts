import { checkInteger, warnOfUnknownOptions } from "@pulsekit/support";
import { invalidOption } from "./options.ts";

/** A command that a client has sent, before the broker handles it. */
export interface InterceptedCommand {
  /** Such as `connect`, `lookup`, `partitions`, `producer`, `send`, `subscribe`, `flow`, `ack` or `seek`. */
  readonly type: string;
  /** The full name of the topic or partition that it is about, if any. */
  readonly topic: string | undefined;
  /** The broker numbers its connections from 1. */
  readonly connection: number;
}

/** What happens to a command in place of its usual handling. */
export type Fault =
  /** It is not handled and gets no reply. */
  | { readonly action: "drop" }
  /** It is handled later. Those behind it on its connection wait too, so their order holds. */
  | { readonly action: "delay"; readonly ms: number }
  /** It is refused. `error` is one of Pulsar's names, such as `PersistenceError`. Default `ServiceNotReady`. */
  | { readonly action: "fail"; readonly error?: string | undefined; readonly message?: string | undefined }
  /** Its connection is cut. */
  | { readonly action: "disconnect" };

/** Gives a fault, or nothing to let the command through. */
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

  /** The fault of the first interceptor that gives one. One that throws is passed over, and `rethrow` reports it. */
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
