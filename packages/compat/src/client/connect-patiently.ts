import { setTimeout as sleep } from "node:timers/promises";
import { type Client, type ClientOptions, connect } from "@pulsekit/client";
import { describeError, isPulsekitError, PulsekitError } from "@pulsekit/contracts";
import type { Session } from "../session.ts";

const FIRST_DELAY_MS = 100;
const MAX_DELAY_MS = 2000;

/** Like pulsar-client, keeps trying for the operation timeout, so that a program may start before its broker. */
export async function connectPatiently(
  options: ClientOptions,
  { closed, operationTimeoutMs }: Session,
): Promise<Client> {
  const deadline = performance.now() + operationTimeoutMs;
  for (let delayMs = FIRST_DELAY_MS; ; delayMs = Math.min(2 * delayMs, MAX_DELAY_MS)) {
    try {
      return await connect({ ...options, signal: closed });
    } catch (cause) {
      if (!isPulsekitError(cause) || !cause.retriable) throw cause;
      const leftMs = deadline - performance.now();
      if (leftMs <= 0) throw new PulsekitError("TIMEOUT", describeError(cause), { cause, retriable: true });
      options.logger?.warn({}, describeError(cause));
      await sleep(Math.min(delayMs, leftMs), undefined, { signal: closed }).catch(() => closed.throwIfAborted());
    }
  }
}
