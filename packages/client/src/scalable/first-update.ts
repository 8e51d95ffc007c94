import type { Command } from "@pulsekit/proto";
import { abortable, type RetryPolicy, withTimeout } from "@pulsekit/support";
import type { Connection } from "../connection/connection.ts";
import { clientError, serverError } from "../errors.ts";

/** For each kind of watch, the command that ends it. */
const ENDS = {
  watchLayout: "unwatchLayout",
  watchScalableTopics: "unwatchScalableTopics",
  watchCoordinators: "unwatchCoordinators",
} as const;

/**
 * Pulsar 5.0.1 answers `TopicNotFound` whenever it cannot read a layout, for example after losing its session with the
 * metadata store. Only an error message that matches this pattern means that a retry cannot help.
 */
const MISSING = /not found|not exist|individual partition/i;

interface Updates {
  watchLayout: Command<"layoutUpdate">;
  watchScalableTopics: Command<"scalableTopicsUpdate">;
  watchCoordinators: Command<"coordinatorsUpdate">;
}

type WatchType = keyof Updates;
type Limits = Pick<RetryPolicy, "clock" | "operationTimeoutMs">;

/** Asks a question that Pulsar answers only as a watch, and ends the watch after its first update. */
export async function askOnce<Type extends WatchType>(
  connection: Connection,
  watch: Command<Type> & { readonly type: Type; readonly watchId: number },
  action: string,
  limits: Limits,
  signal: AbortSignal,
): Promise<Updates[Type]> {
  const { type, watchId } = watch;
  const update = new Promise<Command>((command, closed) => connection.listen(watchId, { command, closed }));
  connection.send(watch as Command);
  try {
    return await firstUpdate(update as Promise<Updates[Type]>, action, limits, signal);
  } finally {
    connection.unlisten(watchId);
    connection.send({ type: ENDS[type], watchId });
  }
}

/** Waits for a watch's first update as for the reply to a request. `action` completes "The broker refused to ...". */
export async function firstUpdate<Update extends Updates[WatchType]>(
  update: Promise<Update>,
  action: string,
  { clock, operationTimeoutMs: timeoutMs }: Limits,
  signal: AbortSignal,
): Promise<Update> {
  const timedOut = (): Error =>
    clientError("TIMEOUT", `The broker did not answer within ${timeoutMs} ms when asked to ${action}`, {
      retriable: true,
    });
  const first = await withTimeout({ clock, timeoutMs, timedOut, signal }, (limited) => abortable(update, limited));
  const isPassing = first.error === "TopicNotFound" && !MISSING.test(first.message ?? "");
  if (isPassing) throw serverError(action, "ServiceNotReady", first.message);
  if (first.error !== undefined || first.message) throw serverError(action, first.error, first.message);
  return first;
}
