import { expect } from "vitest";

const CRASH = /ended with (SIGABRT|SIGSEGV|1):/;
const IN_THE_CLEAR = ["'x'", /^'Error: Encryption needs both .* would be sent in the clear'$/] as const;

/** For each case of fixtures/departures.cjs: what pulsar-client gives, and what we give. docs/guides/migration.md lists these. */
export const DEPARTURES: Record<string, readonly [official: string | RegExp, ours: string | RegExp]> = {
  "text as data": ["''", "'text'"],
  "an ArrayBuffer as data": ["''", "'hi'"],
  "a Buffer as the message": ["''", "'x'"],
  "a zero byte in a key": ["1", "3"],
  "key names without a source": IN_THE_CLEAR,
  "a source without key names": IN_THE_CLEAR,
  "encryption options of the wrong type": IN_THE_CLEAR,
  "misspelt encryption options": IN_THE_CLEAR,
  "a missing public key": [
    "'Error: Failed to send message: CryptoError'",
    "'Error: Failed to create producer: CryptoError'",
  ],
  Athenz: ["'object'", /Error: Athenz is not supported/],
  "a password in the URL": [
    "'Error: invalid hostname: user:secret@127.0.0.1'",
    "'Error: invalid hostname: (not shown, as the URL may hold a secret)'",
  ],
  "batches of one message": [CRASH, "'x'"],
  "chunking beside batching": [CRASH, "'x'"],
  "a negative sequenceId": [CRASH, "'Error: Failed to send message: InvalidMessage'"],
  "partitions without the router": [CRASH, "'x'"],
  "sticky ranges that overlap": [CRASH, "'Error: Failed to create consumer: InvalidConfiguration'"],
  "damaged id bytes": [CRASH, /^'Error: Failed to parse serialized message id/],
  "a token supplier that throws": [CRASH, "'Error: Failed to GetPartitionsForTopic: ConnectError'"],
  "a queue of 0 on partitions": ["'Error: Failed to create consumer: InvalidConfiguration'", "'a'"],
  "an id without a partition for a partitioned reader": [
    "'open'",
    "'Error: Failed to create reader: OperationNotSupported'",
  ],
  "a wrong argument": ["'throws'", "'rejects'"],
};

/** What a table printed, by label. */
export function outcomesOf(output: string): Record<string, string> {
  return Object.fromEntries([...output.matchAll(/^(.*?) -> (.*)$/gm)].map(([, label, outcome]) => [label, outcome]));
}

export function like(expected: string | RegExp): unknown {
  return typeof expected === "string" ? expected : expect.stringMatching(expected);
}
