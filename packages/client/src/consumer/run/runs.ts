import type { TopicName } from "@pulsekit/contracts";
import { abortable, type Clock } from "@pulsekit/support";
import { asPulsekitError } from "../../errors.ts";
import type { Emit } from "../../events.ts";
import { type Interceptor, type InterceptorContext, interceptProcess } from "../../interceptor.ts";
import type { Inbox } from "../../receiving/inbox.ts";
import type { InboundMessage } from "../../receiving/received-message.ts";
import type { RunStats } from "../consumer.ts";
import type { Copies } from "../copies/copies.ts";
import { timesRetried } from "../copies/republisher.ts";
import type { ConsumerSettings } from "../options.ts";
import { type Failure, handlerFailed, isFatal, reasonOf } from "./errors.ts";
import type { HeldMessage, HeldMessages } from "./held-messages.ts";
import { delayAfter, type HandlerContext, type RunSettings } from "./options.ts";
import { type Handler, Runner } from "./runner.ts";

/** A handler of `run`, which takes a message, or of `runBatch`, which takes a list of them. */
export type UsersHandler = (subject: never, context: HandlerContext) => unknown;

interface RunsParts {
  readonly settings: ConsumerSettings;
  readonly clock: Clock;
  readonly inbox: Inbox;
  readonly held: HeldMessages;
  readonly copies: Copies;
  readonly interceptors: readonly Interceptor[];
  readonly about: InterceptorContext;
  readonly emit: Emit;
  readonly ack: (message: InboundMessage) => void;
  readonly nack: (message: InboundMessage) => void;
  /** Replaces a nack by dead-lettering the message now, as its next delivery would do. */
  readonly nackForLastTime: (held: HeldMessage, reason: string) => void;
}

/** Tracks one consumer's calls of `run` and `runBatch`, and decides where a message goes after its last attempt. */
export class Runs {
  readonly #parts: RunsParts;
  readonly #runners = new Set<Runner>();
  readonly #totals = { retriedAttempts: 0, timedOutAttempts: 0 };
  #isPaused = false;
  #isClosed = false;

  constructor(parts: RunsParts) {
    this.#parts = parts;
  }

  /** When the oldest unfinished message that the runs have taken from the inbox became deliverable, or infinity. */
  get oldestTime(): number {
    return Math.min(this.#parts.held.oldestTime, ...[...this.#runners].map(({ lines }) => lines.oldestTime));
  }

  async run(handler: UsersHandler, settings: RunSettings, stop: AbortSignal): Promise<void> {
    const { clock, inbox, held, emit, ack } = this.#parts;
    const { receiverQueueSize, receiverQueueBytes } = this.#parts.settings;
    const inHandlers = settings.concurrency * (settings.batch?.maxMessages ?? 1);
    const runner = new Runner(
      {
        ...{ clock, inbox, held, ack },
        maxSetAside: { messages: Math.max(receiverQueueSize, inHandlers), bytes: receiverQueueBytes },
        isPaused: () => this.#isPaused,
        retrying: () => this.#totals.retriedAttempts++,
        failed: (messages, attempt, failure) => {
          if (failure.abandoned === "timeout") this.#totals.timedOutAttempts++;
          emit("error", handlerFailed(messages, attempt, failure));
        },
        giveUp: (member, failure) => this.#sendOn(member, failure, settings),
      },
      settings,
      this.#wrap(handler as (subject: unknown, context: HandlerContext) => unknown, settings),
    );
    this.#runners.add(runner);
    await runner.run(stop);
    this.#runners.delete(runner);
  }

  setPaused(isPaused: boolean): void {
    this.#isPaused = isPaused;
    for (const runner of this.#runners) runner.wake();
  }

  /** Tells the handlers that are still running that their acks can no longer be sent. */
  abortHandlers(reason: unknown): void {
    this.#isClosed = true;
    for (const { calls } of this.#runners) calls.abort(reason);
  }

  /** A seek has moved the subscription on this topic or partition, so its messages are neither acked nor retried. */
  sought(topic: TopicName): void {
    this.#parts.held.decideOn(topic);
    for (const runner of this.#runners) runner.endNeedlessBackoffs();
  }

  stats(): RunStats {
    const stats = { runningHandlers: 0, oldestHandlerAgeMs: 0, messagesWaitingForRetry: 0, ...this.#totals };
    for (const { calls, messagesWaitingForRetry } of this.#runners) {
      stats.runningHandlers += calls.size;
      stats.oldestHandlerAgeMs = Math.max(stats.oldestHandlerAgeMs, Math.round(calls.oldestAgeMs));
      stats.messagesWaitingForRetry += messagesWaitingForRetry;
    }
    return stats;
  }

  #wrap(handler: (subject: unknown, context: HandlerContext) => unknown, { batch, timeoutMs }: RunSettings): Handler {
    const { interceptors, about } = this.#parts;
    const subjectOf = (members: readonly HeldMessage[]): InboundMessage | InboundMessage[] =>
      batch ? members.map(({ message }) => message) : (members[0] as HeldMessage).message;
    const intercept = interceptProcess(interceptors, batch ? "processBatch" : "process", about);
    if (!intercept) return (members, context) => handler(subjectOf(members), context);
    return (members, context) => {
      const subject = subjectOf(members);
      const call = async (): Promise<void> => {
        await handler(subject, context);
      };
      // An interceptor sees an abandoned attempt fail at its timeout, so that a span ends even if the handler never does.
      return intercept(subject, timeoutMs > 0 ? () => abortable(call(), context.signal) : call);
    };
  }

  /** Chooses among the retry topic, the dead-letter topic and a nack. */
  #sendOn(held: HeldMessage, { cause }: Failure, settings: RunSettings): Promise<void> | undefined {
    if (this.#isClosed) return undefined;
    const { message } = held;
    const { copies, emit, nack, nackForLastTime } = this.#parts;
    const { deadLetter } = this.#parts.settings;
    const { retries, reconsumeLater } = settings;
    const reason = reasonOf(cause);
    const report = (error: unknown): void =>
      emit("error", asPulsekitError(error, "REPUBLISH_FAILED", "Cannot write a copy"));
    if (reconsumeLater && !isFatal(cause))
      return copies
        .retry(message, { delayMs: delayAfter(reconsumeLater, timesRetried(message), this.#parts.clock), reason })
        .catch(report);
    if (deadLetter && (retries || isFatal(cause))) return copies.deadLetter(message, reason).catch(report);
    // The next delivery could go to another consumer, which would not know the reason.
    if (deadLetter && message.redeliveryCount >= deadLetter.maxRedeliveries) nackForLastTime(held, reason);
    else nack(message);
    return undefined;
  }
}
