import { createHash } from "node:crypto";
import { mkdir, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Client } from "@pulsekit/client";
import { parseTopicName } from "@pulsekit/contracts";
import { type CopyResult, copyTopic } from "@pulsekit/dump";
import { counted } from "@pulsekit/support";
import { approveChange } from "../connection/change.ts";
import { decryptionOf } from "../connection/decryption.ts";
import { DEFAULT_URL, type DecryptionFlags } from "../connection/flags.ts";
import { noteTroubles } from "../connection/note-troubles.ts";
import { withClient } from "../connection/open-client.ts";
import { otherCluster } from "../connection/other-cluster.ts";
import { UsageError } from "../failure.ts";
import { writeNote } from "../terminal/output.ts";
import { notePublished, requireWhole, transfer, type WriteFlags, whileKeeping, writeOptionsOf } from "./transfer.ts";

export interface CopyFlags extends WriteFlags, DecryptionFlags {
  readonly toCluster?: string;
  readonly checkpoint?: string;
}

export async function copy(
  topic: string,
  target: string | undefined,
  flags: CopyFlags,
  signal: AbortSignal,
): Promise<void> {
  const { toCluster, keep, markSource } = flags;
  if (target === undefined && toCluster === undefined)
    throw new UsageError("Name the target topic, or its cluster with --to-cluster");
  const to = target ?? topic;
  const topics = [topic, to].map((name) => parseTopicName(name).fullName);
  const decryption = await decryptionOf(flags);
  const cluster = toCluster === undefined ? flags : await otherCluster(toCluster, flags);
  const targetFlags = await approveChange(cluster, { action: `copy ${topic} to ${to}`, topic: to, signal });
  const urls = [flags.url, targetFlags.url].map((url) => url || DEFAULT_URL);
  const checkpoint = flags.checkpoint ?? (await defaultCheckpoint([...urls, ...topics]));

  let earlier = 0;
  const onResume = (messages: number): void => {
    earlier = messages;
    writeNote(`Going on after ${counted(messages, "message")}, as ${checkpoint} says`);
  };
  const outcome = (messages: number): string =>
    messages + earlier === 0
      ? "No message was confirmed."
      : `Copied ${counted(messages + earlier, "message")} so far. The same command goes on after the last whole step.`;
  const run = (source: Client, destination: Client): Promise<CopyResult> => {
    for (const client of new Set([source, destination])) noteTroubles(client);
    const options = { topic, to, checkpoint, decryption, onResume, signal, ...writeOptionsOf(destination, flags) };
    return transfer("copied", outcome, (hooks) =>
      whileKeeping(destination, to, { ...targetFlags, keep } as WriteFlags, hooks, (own) =>
        copyTopic(source, destination, { ...options, ...own }),
      ),
    );
  };
  const result = await withClient(
    flags,
    (source) =>
      toCluster === undefined
        ? run(source, source)
        : withClient(targetFlags, (destination) => run(source, destination), { signal }),
    { signal },
  );
  // If the copy has a gap, keep the checkpoint, so that another run adds what it can and repeats nothing.
  if (flags.checkpoint === undefined && result.whole) await rm(checkpoint, { force: true });
  const before = earlier > 0 ? `, after ${earlier.toLocaleString("en-US")} in earlier runs` : "";
  writeNote(`Copied ${counted(result.messages, "message")} from ${topic} to ${to}${before}`);
  await notePublished(to, result, { ...targetFlags, keep, markSource } as WriteFlags);
  requireWhole(result, "copy");
}

/** The file's name is derived from the clusters and topics, so running the same command again finds its checkpoint. */
async function defaultCheckpoint(identity: readonly string[]): Promise<string> {
  const folder = join(process.env.XDG_STATE_HOME || join(homedir(), ".local", "state"), "pulsekit");
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch(() => {
    throw new UsageError(`Cannot make ${folder} for the copy's checkpoint. Name a file with --checkpoint`);
  });
  const name = createHash("sha256").update(JSON.stringify(identity)).digest("hex").slice(0, 16);
  return join(folder, `copy-${name}.json`);
}
