import { isPulsekitError, type WaitOptions } from "@pulsekit/contracts";
import { looseBoolean, systemClock, warnOfUnknownOptions } from "@pulsekit/support";
import { AdminError } from "./error.ts";
import { signalOf } from "./options.ts";
import { partitionsOf } from "./partitions.ts";
import { topicPath, transactionBufferPath } from "./paths.ts";
import { pollUntil } from "./poll.ts";
import type { Rest } from "./rest.ts";
import { refuseScalable } from "./scalable/routes.ts";

/**
 * Pulsar accepts a request but starts no compaction in two cases: when nothing is new, and briefly while the topic is
 * closing. If none has started after this long, there is nothing to compact.
 */
const IDLE_MS = 2000;
const BY_THRESHOLD = "Pulsar compacts a scalable topic only by itself, at its namespace's compactionThresholdBytes";

/** How the last compaction of one plain topic or partition went. */
export interface CompactionStatus {
  readonly topic: string;
  readonly status: "NOT_RUN" | "RUNNING" | "SUCCESS" | "ERROR";
  /** Empty unless the status is "ERROR". */
  readonly lastError: string;
}

/** Compaction of every partition of a topic. */
export interface Compaction {
  /**
   * Compacts all that was published before the call, and resolves when that is done. With `wait: false` it resolves
   * once compaction has begun. A compaction that is already running is waited for first.
   */
  compact(topic: string, options?: WaitOptions & { readonly wait?: boolean | undefined }): Promise<void>;
  /** One status per partition. */
  compactionStatus(topic: string, options?: WaitOptions): Promise<CompactionStatus[]>;
}

export function compaction(rest: Rest): Compaction {
  async function statusOf(topic: string, signal: AbortSignal | undefined): Promise<CompactionStatus> {
    const call = { action: `read the compaction status of ${topic}`, signal };
    const { status, lastError } = await rest.get<CompactionStatus>(`${topicPath(topic)}/compaction`, call);
    return { topic, status, lastError: lastError ?? "" };
  }

  /**
   * While a topic's transaction buffer is loading, Pulsar compacts nothing, and afterwards leaves those messages out of
   * the last message id. If the request is refused, transactions are off or this role may not ask. A system topic has
   * no transaction buffer.
   */
  async function isLoading(topic: string, signal: AbortSignal | undefined): Promise<boolean> {
    try {
      const call = { action: `compact ${topic}`, signal };
      const buffer = await rest.getOptional<{ state?: string }>(transactionBufferPath(topic), call);
      return buffer?.state === "None" || buffer?.state === "Initializing";
    } catch (error) {
      if (error instanceof AdminError && error.status !== undefined) return false;
      throw error;
    }
  }

  async function tryStart(topic: string, signal: AbortSignal | undefined): Promise<boolean> {
    if (await isLoading(topic, signal)) return false;
    try {
      await rest.send("PUT", `${topicPath(topic)}/compaction`, { action: `compact ${topic}`, signal });
      return true;
    } catch (error) {
      if (isPulsekitError(error, "CONFLICT")) return false;
      throw error;
    }
  }

  async function awaitEnd(topic: string, signal: AbortSignal | undefined): Promise<void> {
    let idleSince: number | undefined;
    await pollUntil(async () => {
      const { status, lastError } = await statusOf(topic, signal);
      if (status === "ERROR") throw new AdminError("COMPACTION_FAILED", `Could not compact ${topic}: ${lastError}`);
      // An unload ends the run and forgets its status.
      if (status === "NOT_RUN" && (await tryStart(topic, signal))) {
        idleSince ??= systemClock.now();
        return systemClock.now() - idleSince > IDLE_MS && (await statusOf(topic, signal)).status === "NOT_RUN";
      }
      idleSince = undefined;
      return status === "SUCCESS";
    }, signal);
  }

  return {
    async compact(topic, options = {}) {
      warnOfUnknownOptions("topics.compact", options, { wait: true, signal: true });
      const { signal } = options;
      const wait = looseBoolean("topics.compact.wait", options.wait, true);
      refuseScalable(topic, `compact ${topic}`, BY_THRESHOLD);
      const partitions = await partitionsOf(rest, topic, signal);
      for (const partition of partitions) {
        // This loads the topic, which asking about its transaction buffer does not.
        await statusOf(partition, signal);
        await pollUntil(() => tryStart(partition, signal), signal);
      }
      if (wait) for (const partition of partitions) await awaitEnd(partition, signal);
    },
    async compactionStatus(topic, options) {
      const signal = signalOf("topics.compactionStatus", options);
      refuseScalable(topic, `read the compaction status of ${topic}`, BY_THRESHOLD);
      const statuses: CompactionStatus[] = [];
      for (const partition of await partitionsOf(rest, topic, signal)) statuses.push(await statusOf(partition, signal));
      return statuses;
    },
  };
}
