import type { PulsekitError } from "@pulsekit/contracts";
import { shownName } from "@pulsekit/support";
import { asPulsekitError, causedError, type ErrorCode } from "../errors.ts";
import type { Emit } from "../events.ts";
import type { PartitionedReceiver } from "../receiving/partitioned-receiver.ts";
import type { PartitionConsumer } from "./partition-consumer.ts";

/** Removes the subscription from every partition. If only some refuse, the consumer stops with that error. */
export async function removeSubscription(
  receiver: PartitionedReceiver<PartitionConsumer>,
  subscription: string,
  emit: Emit,
  signal: AbortSignal | undefined,
): Promise<void> {
  const { all } = receiver.partitions;
  const results = await Promise.allSettled(all.map((partition) => partition.unsubscribe(signal)));
  const refusal = results.find((result) => result.status === "rejected");
  if (!refusal) return;
  const removed = all.filter((_, index) => results[index]?.status === "fulfilled").map(({ topic }) => shownName(topic));
  if (removed[0] === undefined) throw refusal.reason;
  const { code } = asPulsekitError(refusal.reason, "SUBSCRIPTION_NOT_FOUND", "") as PulsekitError<ErrorCode>;
  const what = `The consumer has stopped, because subscription ${subscription} was removed only from ${removed.join(", ")}`;
  const cause = causedError(code, what, refusal.reason);
  receiver.stop(cause);
  emit("failed", { topic: removed[0], cause });
  throw cause;
}
