import { createPublicKey, type KeyObject } from "node:crypto";
import type { EncryptionKeys } from "@pulsekit/contracts";
import { restoreTopic } from "@pulsekit/dump";
import { counted } from "@pulsekit/support";
import { approveChange } from "../connection/change.ts";
import { noteTroubles } from "../connection/note-troubles.ts";
import { withClient } from "../connection/open-client.ts";
import { readPem } from "../connection/security.ts";
import { UsageError } from "../failure.ts";
import { writeNote } from "../terminal/output.ts";
import { notePublished, transfer, type WriteFlags, whileKeeping, writeOptionsOf } from "./transfer.ts";

export interface RestoreFlags extends WriteFlags {
  readonly file?: string;
  readonly allowPartial?: boolean;
  readonly allowPlaintext?: boolean;
  readonly encryptionKey?: readonly string[];
}

const FLAG = "--encryption-key";

export async function restore(topic: string, given: RestoreFlags, signal: AbortSignal): Promise<void> {
  const { file = "-", allowPartial, allowPlaintext } = given;
  if (file === "-" && process.stdin.isTTY) throw new UsageError("Name the dump with --file, or pipe it in");
  const encryption = await encryptionOf(given);
  const flags = await approveChange(given, { action: `restore a dump to ${topic}`, topic, signal });
  const options = {
    topic,
    input: file === "-" ? process.stdin : file,
    allowPartial,
    allowPlaintext,
    encryption,
    signal,
  };
  const outcome = (messages: number): string =>
    messages === 0
      ? "No message was confirmed."
      : `The first ${counted(messages, "message")} were restored. Another restore starts from the beginning.`;
  const result = await withClient(
    flags,
    (client) => {
      noteTroubles(client);
      return transfer("restored", outcome, (hooks) =>
        whileKeeping(client, topic, flags, hooks, (own) =>
          restoreTopic(client, { ...options, ...writeOptionsOf(client, flags), ...own }),
        ),
      );
    },
    { signal },
  );
  writeNote(`Restored ${counted(result.messages, "message")} to ${topic}`);
  await notePublished(topic, result, flags);
}

async function encryptionOf({ encryptionKey }: RestoreFlags): Promise<EncryptionKeys | undefined> {
  if (!encryptionKey) return undefined;
  const keys = new Map<string, KeyObject>();
  for (const argument of encryptionKey) {
    const [, name, path] = /^([^\s=]+)=(.+)$/.exec(argument) ?? [];
    if (name === undefined) throw new UsageError(`Write it as ${FLAG} NAME=FILE, with the name that consumers know`);
    const pem = await readPem(FLAG, path);
    try {
      keys.set(name, createPublicKey(pem ?? ""));
    } catch {
      throw new UsageError(`${FLAG} needs an RSA public key, and ${JSON.stringify(path)} has none`);
    }
  }
  return { keys: [...keys.keys()], publicKey: (name) => keys.get(name) as KeyObject };
}
