import {
  type DeadLetterAdmin,
  type DeadLetterClient,
  type PulsekitError,
  parseTopicName,
  type TopicName,
  type WaitOptions,
} from "@pulsekit/contracts";
import { noop, type OptionReader } from "@pulsekit/support";
import { type DeadLetterFilter, type LetterTest, readFilter } from "./filter.ts";
import { Subscriptions } from "./subscriptions.ts";

/** Where the dead letters are, and which of them to select. */
export interface DeadLetterQuery extends WaitOptions {
  /** A dead-letter topic. With `subscription`, the topic that the letters came from. */
  readonly topic: string;
  /** The subscription that dead-lettered the messages. Its dead-letter topics are found by their default names. */
  readonly subscription?: string | undefined;
  /** Selects some of the letters. Default: every letter. */
  readonly filter?: DeadLetterFilter | undefined;
  /** The maximum number of letters to select. Default: no limit. */
  readonly count?: number | undefined;
  /**
   * The subscription on the dead-letter topic that tracks which letters have been removed. Default "dead-letters", with
   * the client's subscription prefix before it.
   */
  readonly cursor?: string | undefined;
  /**
   * Treats a message that names no origin topic as a dead letter, even on a topic whose name does not end in `-DLQ`.
   * Default false, except for a replay with `to`.
   */
  readonly unmarked?: boolean | undefined;
  /** How long to wait for a message from the broker before concluding that no letter is left. Default 3,000. */
  readonly waitMs?: number | undefined;
  /**
   * How long to wait for the `cursor` subscription while another list, replay or discard is using it. Default 30,000.
   */
  readonly busyTimeoutMs?: number | undefined;
  /**
   * An admin client, used to look up subscriptions and their consumers. If it does not answer, the call continues
   * without it. Default: none.
   */
  readonly admin?: DeadLetterAdmin | undefined;
  /** Called when something is left out of the result, with the reason. Default: none. */
  readonly onWarning?: ((warning: PulsekitError) => void) | undefined;
}

/** A checked query, with the client and the other objects that are needed to run it. */
export interface Query {
  readonly client: DeadLetterClient;
  readonly subscriptions: Subscriptions;
  readonly topic: TopicName;
  readonly subscription: string | undefined;
  /** Absent if every letter is selected. */
  readonly filter: LetterTest | undefined;
  readonly count: number;
  readonly cursor: string;
  readonly unmarked: boolean;
  readonly waitMs: number;
  readonly busyTimeoutMs: number;
  readonly warn: (warning: PulsekitError) => void;
  readonly signal: AbortSignal | undefined;
}

export function readQuery<Options extends DeadLetterQuery>(
  client: DeadLetterClient,
  reader: OptionReader<Options>,
): Query {
  const options = reader as OptionReader<object> as OptionReader<DeadLetterQuery>;
  const signal = options.methods("signal", ["throwIfAborted"]);
  const isAdmin = (admin: DeadLetterAdmin): boolean => typeof admin.topics?.stats === "function";
  return {
    client,
    subscriptions: new Subscriptions(client, options.checked("admin", "the result of createAdmin", isAdmin)),
    topic: parseTopicName(options.raw("topic")),
    subscription: options.text("subscription"),
    filter: options.group("filter", (filter) => ({ test: readFilter(filter) }))?.test,
    count: options.integer("count", Number.POSITIVE_INFINITY, 1, Number.MAX_SAFE_INTEGER),
    cursor: options.text("cursor") ?? client.subscriptionName("dead-letters"),
    unmarked: options.boolean("unmarked", false),
    waitMs: options.integer("waitMs", 3000, 1),
    busyTimeoutMs: options.integer("busyTimeoutMs", 30_000),
    warn: options.callback("onWarning") ?? noop,
    signal,
  };
}
