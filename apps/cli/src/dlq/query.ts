import type { Client } from "@pulsekit/client";
import { describeError, isPulsekitError, PulsekitError } from "@pulsekit/contracts";
import { type DeadLetterQuery, findSubscriptionsWithDeadLetters } from "@pulsekit/dead-letters";
import type { MessageId } from "@pulsekit/messageid";
import { printable } from "@pulsekit/support";
import type { ConnectionFlags } from "../connection/flags.ts";
import { noteTroubles } from "../connection/note-troubles.ts";
import { openAdmin } from "../connection/open-admin.ts";
import { withClient } from "../connection/open-client.ts";
import { withFlagNames } from "../terminal/flag-words.ts";
import { writeNote } from "../terminal/output.ts";

export interface LetterFlags extends ConnectionFlags {
  readonly subscription?: string;
  readonly id?: readonly MessageId[];
  readonly key?: readonly string[];
  readonly property?: Readonly<Record<string, string>>;
  /** False for `--no-reason`. */
  readonly reason?: string | false;
  readonly unmarked?: boolean;
  readonly count?: number;
  readonly cursor: string;
  /** Whether `cursor` is the default name. Only the default gets the subscription prefix. */
  readonly isDefaultCursor: boolean;
  readonly wait: number;
}

const FLAGS: Readonly<Record<string, string>> = {
  subscription: "--subscription",
  unmarked: "--unmarked",
  to: "--to",
  retryTopic: "--retry-topic",
};

/**
 * The library's error message on one line, with flags in place of option names. It is escaped, because it may quote a
 * dead letter's properties.
 */
export function inFlagWords(error: unknown): string {
  return withFlagNames(printable(describeError(error)), FLAGS);
}

/** Connects, and gives `work` the query that the flags describe. */
export function withQuery(
  topic: string,
  flags: LetterFlags,
  signal: AbortSignal,
  work: (client: Client, query: DeadLetterQuery) => Promise<void>,
): Promise<void> {
  const run = async (client: Client): Promise<void> => {
    noteTroubles(client);
    const query: DeadLetterQuery = {
      topic,
      subscription: flags.subscription,
      filter: {
        ids: flags.id,
        keys: flags.key,
        properties: flags.property,
        reason: flags.reason === false ? null : flags.reason,
      },
      count: flags.count,
      cursor: flags.isDefaultCursor ? undefined : flags.cursor,
      unmarked: flags.unmarked,
      waitMs: flags.wait,
      // These commands work without the admin API, so they continue if the flags cannot open an admin client.
      admin: await openAdmin(flags).catch(() => undefined),
      onWarning: (warning) => writeNote(`warning: ${inFlagWords(warning)}`),
      signal,
    };
    try {
      await work(client, query);
    } catch (error) {
      if (!isPulsekitError(error, "NOT_DEAD_LETTERS")) throw error;
      const lines = [inFlagWords(error), ...(await suggestSubscriptions(client, query))];
      throw new PulsekitError(error.code, lines.join("\n"), { cause: error });
    }
  };
  return withClient(flags, run, { signal });
}

/** A line for each subscription of the topic that has dead letters. None if that cannot be found out. */
export async function suggestSubscriptions(client: Client, query: DeadLetterQuery): Promise<string[]> {
  const { topic, cursor, waitMs, admin, signal } = query;
  try {
    const names = await findSubscriptionsWithDeadLetters(client, { topic, cursor, waitMs, admin, signal });
    return names.map((name) => printable(`Subscription ${name} has dead letters: add --subscription ${name}`));
  } catch {
    signal?.throwIfAborted();
    return [];
  }
}
