import type { AdminClient, SubscriptionLag } from "@pulsekit/admin";
import { describeError, PulsekitError } from "@pulsekit/contracts";
import { counted, isRetriable, isScalableName, printableJson, sleep, systemClock } from "@pulsekit/support";
import type { ConnectionFlags } from "../connection/flags.ts";
import { withAdmin } from "../connection/open-admin.ts";
import { type FormatFlags, printRows } from "../terminal/listing.ts";
import { CLEAR_SCREEN, writeNote, writeOut } from "../terminal/output.ts";
import { ageCell, messagesCell } from "./lag-cells.ts";

export interface ListFlags extends ConnectionFlags, FormatFlags {
  readonly exact?: boolean;
  readonly all?: boolean;
  readonly watch?: boolean;
  readonly interval: number;
}

const SHOWN_CONSUMERS = 3;

const COLUMNS = {
  topic: ({ topic }: SubscriptionLag) => topic.replace(/^persistent:\/\/(public\/default\/)?/, ""),
  subscription: ({ subscription }: SubscriptionLag) => subscription,
  messages: (lag: SubscriptionLag) => messagesCell(lag, "messages"),
  oldest: ageCell,
  consumers({ consumers }: SubscriptionLag): string {
    const shown = consumers
      .slice(0, SHOWN_CONSUMERS)
      .map(({ name, address }) => (address ? `${name} (${address})` : name));
    const more = consumers.length - shown.length;
    return `${shown.join(", ") || "none"}${more > 0 ? ` and ${more} more` : ""}`;
  },
  stuck: ({ stuck }: SubscriptionLag) => stuck?.message ?? "",
};

/** A topic's name has no slash or at least two, so `a/b` is a namespace. */
export function listSubscriptions(target: string, flags: ListFlags, signal: AbortSignal): Promise<void> {
  const isNamespace = target.split("/").length === 2;
  const list = async ({ subscriptions }: AdminClient): Promise<void> => {
    const failures: string[] = [];
    const options = { exact: flags.watch ? false : flags.exact, all: flags.all, signal };
    const onFailure = (_topic: string, error: unknown): void => void failures.push(describeError(error));
    const read = (): Promise<SubscriptionLag[]> =>
      isNamespace ? subscriptions.namespaceLag(target, { ...options, onFailure }) : subscriptions.lag(target, options);
    const show = async (rows: SubscriptionLag[]): Promise<number> => {
      await print(target, rows, flags);
      for (const failure of failures) writeNote(`warning: ${failure}`);
      return failures.splice(0).length;
    };
    const failed = await show(await read());
    if (failed > 0 && !flags.watch) throw new PulsekitError("INCOMPLETE", `The list lacks ${counted(failed, "topic")}`);
    while (flags.watch) {
      await sleep(systemClock, flags.interval, signal);
      // Keep watching after a retriable error: a broker's restart is just what the user may be watching for.
      await read().then(show, (error: unknown) => {
        if (!isRetriable(error)) throw error;
        writeNote(`warning: ${describeError(error)}`);
      });
    }
  };
  return withAdmin(flags, list, isNamespace ? { namespace: target, signal } : { topic: target, signal });
}

async function print(target: string, rows: readonly SubscriptionLag[], flags: ListFlags): Promise<void> {
  const { watch, format } = flags;
  if (watch && format === "json") return writeOut(`${printableJson(JSON.stringify(rows))}\n`);
  if (watch) await writeOut(`${process.stdout.isTTY ? CLEAR_SCREEN : "\n"}${new Date().toISOString()}\n`);
  await printRows(rows, COLUMNS, flags);
  if (format === "json") return;
  if (rows.length === 0) writeNote(`${target} has no subscriptions`);
  const estimated = watch ? [] : rows.filter(({ isEstimate }) => isEstimate);
  if (estimated.some(({ topic }) => !isScalableName(topic)))
    writeNote("~ marks an estimate. --exact counts, which makes the broker read each backlog");
  if (estimated.some(({ topic }) => isScalableName(topic)))
    writeNote("~ on a scalable topic is the least that the backlog holds: Pulsar counts a batch there as one");
}
