// Reads the options of methods that only warn of an unknown option, because refusing it would break callers.
import type { OutgoingMessage, WaitOptions } from "@pulsekit/contracts";
import { looseBoolean, type OptionNames, type WarningRules, warnOfUnknownOptions } from "@pulsekit/support";
import type { AckOptions } from "./consumer/consumer.ts";

const TIMEOUT_HINT = "For a timeout, give { signal: AbortSignal.timeout(ms) }";
const WAIT_HINTS = { timeout: TIMEOUT_HINT, timeoutMs: TIMEOUT_HINT };

const ACK_OPTIONS: OptionNames<AckOptions> = { cumulative: true, transaction: true };
const ACK_AND_WAIT_OPTIONS: OptionNames<AckOptions & WaitOptions> = { ...ACK_OPTIONS, signal: true };

const MESSAGE_FIELDS: OptionNames<OutgoingMessage> = {
  value: true,
  key: true,
  orderingKey: true,
  properties: true,
  eventTime: true,
  sequenceId: true,
  deliverAt: true,
  deliverAfterMs: true,
  replicateTo: true,
};
/** What other Pulsar clients call these fields. */
const MESSAGE_HINTS = {
  partitionKey: 'Did you mean "key"?',
  eventTimestamp: 'Did you mean "eventTime"?',
  replicationClusters: 'Did you mean "replicateTo"?',
  disableReplication: "Write replicateTo: []",
  transaction: "It goes in the second argument, as in send(message, { transaction })",
};

/** Returns the signal of a method that has no other option. */
export function signalOf(call: string, options: WaitOptions | undefined, rules: WarningRules): AbortSignal | undefined {
  if (options === undefined) return undefined;
  warnOfUnknownOptions(call, options, { signal: true }, { logger: rules.logger, hints: WAIT_HINTS });
  return options?.signal;
}

export function warnOfUnknownFields(message: OutgoingMessage<unknown>, { logger }: WarningRules): void {
  // Anything but an object is refused later. A received message that is forwarded has extra fields, which need no
  // warning.
  if (typeof message !== "object" || message === null || "publishTime" in message) return;
  warnOfUnknownOptions("The message of send", message as OutgoingMessage, MESSAGE_FIELDS, {
    logger,
    hints: MESSAGE_HINTS,
  });
}

/** Returns whether the ack is cumulative. */
export function isCumulative(
  call: "ack" | "ackAndWait",
  options: AckOptions | undefined,
  rules: WarningRules,
): boolean {
  if (options === undefined) return false;
  warnOfUnknownOptions(call, options, call === "ack" ? ACK_OPTIONS : ACK_AND_WAIT_OPTIONS, rules);
  return looseBoolean("The option cumulative", options?.cumulative, false, rules.logger);
}

/**
 * Converts a schema version to bytes. The admin API gives a version as a number, which would otherwise be taken to mean
 * "the latest".
 */
export function schemaVersionOf(version: Uint8Array | number | bigint | undefined): Uint8Array | undefined {
  if (typeof version !== "bigint" && !Number.isSafeInteger(version)) return version as Uint8Array | undefined;
  const bytes = Buffer.alloc(8);
  bytes.writeBigInt64BE(BigInt.asIntN(64, BigInt(version as number | bigint)));
  return bytes;
}
