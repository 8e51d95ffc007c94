import { findContext, loadContexts } from "../contexts/context-file.ts";
import type { ConnectionFlags } from "./flags.ts";

/**
 * The flags for a second cluster, given as a context's name or a broker's URL. No setting comes from the first cluster
 * or the environment, so a cluster given by URL is reached without credentials.
 */
export async function otherCluster(nameOrUrl: string, { yes = false }: ConnectionFlags): Promise<ConnectionFlags> {
  if (nameOrUrl.includes("://")) return { url: nameOrUrl };
  const { confirm = false, ...settings } = findContext(await loadContexts(), nameOrUrl);
  return { ...settings, context: nameOrUrl, needsConfirmation: confirm, yes };
}
