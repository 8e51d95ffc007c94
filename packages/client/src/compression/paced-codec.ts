import type { Codec } from "@pulsekit/proto";
import { Alarm, type Clock, heldFor, type MaybeAsync, sleep } from "@pulsekit/support";

const BUDGET_PER_TURN_MS = 2;

/**
 * Wraps a codec so that the event loop gets a turn between batches. A codec blocks while it works on a batch, and many
 * batches can be waiting at once.
 */
export function pacedCodec(codec: Codec, clock: Clock): Codec {
  let spentMs = 0;
  const nextTurn = new Alarm(clock, () => (spentMs = 0));
  const paced = (work: () => MaybeAsync<Buffer>): MaybeAsync<Buffer> => {
    if (spentMs >= BUDGET_PER_TURN_MS) return sleep(clock, 0).then(() => paced(work));
    const start = clock.now();
    nextTurn.set(0);
    const result = work();
    spentMs += clock.now() - start;
    return heldFor(clock, "compression", result);
  };
  return {
    compress: (input) => paced(() => codec.compress(input)),
    decompress: (input, size) => paced(() => codec.decompress(input, size)),
  };
}
