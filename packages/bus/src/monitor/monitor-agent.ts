import { describeError, type WaitOptions } from "@pulsekit/contracts";
import type { BusChannels } from "../channels/bus-channels.ts";
import { startResponderServer } from "../server/responder-server.ts";

// Topics come in bursts, at start-up above all, and one announcement covers a burst.
const ANNOUNCE_DELAY_MS = 10;

/** Tells channel monitors what this instance does, as the agent of msb 0.8 does. Returns the way to stop announcing. */
export async function startMonitorAgent(channels: BusChannels, { signal }: WaitOptions): Promise<() => void> {
  const { activity, logger, tags } = channels;
  await startResponderServer(channels, "_channels:heartbeat", (_, responder) => responder.send(activity.report()), {
    group: false,
    signal,
  });

  let timer: NodeJS.Timeout | undefined;
  const announce = (): void => {
    timer = undefined;
    tags
      .run([], () => channels.publish("_channels:announce", activity.report()))
      .catch((error: unknown) =>
        logger.warn({ err: error }, `Could not announce to monitors: ${describeError(error)}`),
      );
  };
  activity.onGain = () => {
    timer ??= setTimeout(announce, ANNOUNCE_DELAY_MS);
  };
  return () => {
    activity.onGain = undefined;
    clearTimeout(timer);
  };
}
