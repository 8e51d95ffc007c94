import type { Admin, ClusterComparison, CompareOptions } from "@pulsekit/admin";
import { describeError, isPulsekitError, PulsekitError } from "@pulsekit/contracts";
import { shownUrl } from "@pulsekit/support";
import { writeNote } from "../terminal/output.ts";
import { adminUrlOf, type ConnectionFlags, DEFAULT_URL } from "./flags.ts";
import { withClient } from "./open-client.ts";

/**
 * Checks whether the broker URL and the admin URL belong to the same cluster. If the broker cannot be reached, the
 * verdict is "unknown".
 */
export async function compareUrls(
  flags: ConnectionFlags,
  admin: Admin,
  scope: CompareOptions,
): Promise<ClusterComparison> {
  const { compareClusters } = await import("@pulsekit/admin");
  try {
    return await withClient(flags, (client) => compareClusters(admin, client, scope), scope);
  } catch (error) {
    scope.signal?.throwIfAborted();
    if (isPulsekitError(error, "INVALID_TOPIC_NAME")) throw error;
    return { verdict: "unknown", reason: describeError(error).replace(/\n.*/s, "") };
  }
}

/** What a comparison found, with both URLs and where they come from. */
export function describeComparison(flags: ConnectionFlags, comparison: ClusterComparison): string {
  const { typedAlone } = flags;
  const broker = shownUrl(flags.url || DEFAULT_URL) + (typedAlone === "adminUrl" ? " (from PULSAR_URL)" : "");
  const admin = shownUrl(adminUrlOf(flags)) + (typedAlone === "url" ? " (from PULSAR_ADMIN_URL)" : "");
  return comparison.verdict === "unknown"
    ? `Could not tell whether ${broker} and ${admin} are one cluster: ${comparison.reason}`
    : `${broker} and ${admin} are ${comparison.verdict === "same" ? "one cluster" : "different clusters"}`;
}

/**
 * Throws if the two URLs belong to different clusters. If that cannot be determined, it only warns, with one exception:
 * it also throws before a change if the user typed `--url` and the admin URL came from the environment. The user may
 * not know that this admin URL is set.
 */
export async function requireOneCluster(
  flags: ConnectionFlags,
  admin: Admin,
  scope: CompareOptions,
  purpose: "read" | "change",
): Promise<void> {
  const comparison = await compareUrls(flags, admin, scope);
  if (comparison.verdict === "same") return;
  const finding = describeComparison(flags, comparison);
  if (comparison.verdict === "unknown" && (purpose === "read" || flags.typedAlone !== "url"))
    return writeNote(`warning: ${finding}`);
  const remedy =
    flags.context === undefined
      ? "Give both --url and --admin-url, of one cluster, or a --context"
      : `Correct the context ${flags.context} with \`pulsekit context add --replace\``;
  throw new PulsekitError("CLUSTER_MISMATCH", `${finding}\nNothing was changed. ${remedy}.`);
}
