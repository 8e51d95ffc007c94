// The process that is measured. It holds only clients: the proxy and its buffers stay in the parent.
import { once } from "node:events";
import { type ChurnCounts, churn } from "./churn.ts";
import { MIB, type Sample } from "./memory.ts";
import { type Pressure, withBrokerAway, withHandlerStuck, withIdleConsumer } from "./pressure.ts";

export type Note =
  | { readonly sample: Sample; readonly counts: ChurnCounts }
  | { readonly pressure: Pressure }
  | { readonly network: "faulty" | "sound" | "away" };

const [url = "", durationMs] = process.argv.slice(2);

function tell(note: Note): void {
  process.send?.(note);
}

async function setNetwork(network: "faulty" | "sound" | "away"): Promise<void> {
  tell({ network });
  await once(process, "message");
}

if (Number(durationMs) > 0) {
  await setNetwork("faulty");
  await churn(url, Number(durationMs), (sample, counts) => tell({ sample, counts }));
  await setNetwork("sound");
}
const setReachable = (reachable: boolean): Promise<void> => setNetwork(reachable ? "sound" : "away");
for (const size of [100, 10_000, MIB]) tell({ pressure: await withBrokerAway(url, size, true, setReachable) });
for (const size of [100, 3000]) tell({ pressure: await withBrokerAway(url, size, false, setReachable) });
for (const size of [10_000, MIB]) tell({ pressure: await withHandlerStuck(url, size) });
tell({ pressure: await withIdleConsumer(url, 100) });
// The answer shows that every note has arrived. The process must then end by itself.
await setNetwork("sound");
