import type { Row, Scenario, Suite } from "../suite.ts";
import { BATCHED, consumeCpu, npm, produceCpu, type Traffic, traffic } from "../traffic/scenarios.ts";

const targets = [npm(8)];

function sameProgram(name: string, changes: Partial<Traffic>, rows: readonly Row[]): Scenario {
  return traffic(name, { peers: ["npm"], base: { ...BATCHED, ...changes }, ours: { worker: "compat" }, rows });
}

export const suite: Suite = {
  title: "`compat`, running the npm client's program: 100 B batched",
  order: 4,
  scenarios: [
    sameProgram("compat-receive", { form: "loop" }, [
      produceCpu("by `send`", targets),
      consumeCpu("by `receive`", targets),
    ]),
    sameProgram("compat-keyed", { form: "loop", keyed: true, count: 100_000, npmCount: 15_000 }, [
      produceCpu("by `send`, keyed", targets),
      consumeCpu("by `receive`, keyed", targets),
    ]),
    sameProgram("compat-listener", { form: "handler", only: "consume" }, [consumeCpu("by a listener", targets)]),
    sameProgram("compat-batch", { form: "batch", only: "consume" }, [consumeCpu("by `batchReceive`", targets)]),
  ],
};
