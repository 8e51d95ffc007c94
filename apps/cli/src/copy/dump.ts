import { Writable } from "node:stream";
import { dumpTopic } from "@pulsekit/dump";
import { counted, printableJson } from "@pulsekit/support";
import { decryptionOf } from "../connection/decryption.ts";
import type { ConnectionFlags, DecryptionFlags } from "../connection/flags.ts";
import { noteTroubles } from "../connection/note-troubles.ts";
import { withClient } from "../connection/open-client.ts";
import { namingNearTopics } from "../consume/near-topics.ts";
import { writeNote, writeOut } from "../terminal/output.ts";
import { requireWhole, transfer } from "./transfer.ts";

export interface DumpFlags extends ConnectionFlags, DecryptionFlags {
  readonly output?: string;
}

export async function dump(topic: string, flags: DumpFlags, signal: AbortSignal): Promise<void> {
  const decryption = await decryptionOf(flags);
  const file = flags.output === "-" ? undefined : flags.output;
  const outcome = (): string => (file === undefined ? "The dump is not complete." : `${file} was not written.`);
  const result = await withClient(
    flags,
    (client) => {
      noteTroubles(client);
      const options = { topic, output: file ?? standardOutput(signal), decryption, signal };
      return transfer("dumped", outcome, (hooks) =>
        namingNearTopics(client, topic, dumpTopic(client, { ...options, ...hooks })),
      );
    },
    { signal },
  );
  writeNote(`Dumped ${counted(result.messages, "message")} of ${topic}${file === undefined ? "" : ` to ${file}`}`);
  requireWhole(result, "dump");
}

/** Escapes control characters only for a terminal, because escaping changes the text that the checksum covers. */
function standardOutput(signal: AbortSignal): Writable {
  return new Writable({
    decodeStrings: false,
    highWaterMark: 0,
    write(text: string, _encoding, done) {
      void writeOut(process.stdout.isTTY ? printableJson(text) : text, { signal }).then(() => done(), done);
    },
  });
}
