import { setTimeout as sleep } from "node:timers/promises";
import type { Frame } from "@pulsekit/testbed";
import { rest } from "../chaos/brokers.ts";
import { createFaults } from "../chaos/faults.ts";
import type { Scene } from "../chaos/scene.ts";
import { LIMIT_MS } from "../chaos/steps.ts";
import { Random } from "../random.ts";
import { becomes } from "../waiting.ts";
import type { ScalableTopic } from "./topic.ts";

export type ScalableFault =
  | "cut mid-frame"
  | "cut all"
  | "stall"
  | "half-open"
  | "receipts lost at the seal"
  | "layout lost"
  | "namespace unloaded"
  | "controller killed"
  | "other broker killed";

/** How many of each fault there are in a round of 20. The twentieth fault is a kill. */
const ROUND: Partial<Record<ScalableFault, number>> = {
  "cut mid-frame": 6,
  "cut all": 3,
  stall: 2,
  "half-open": 1,
  "receipts lost at the seal": 3,
  "layout lost": 3,
  "namespace unloaded": 1,
};
/** The position of the kill. It is early in the round, so that a short run has a kill too. */
const KILL_AT = 5;
/** Enough that some of the lost receipts belong to the segment that is about to be sealed. */
const LOST_RECEIPTS = 30;

/** One fault for each change. The rounds take turns to kill the controller's broker and the other one. */
export function scheduleFaults(seed: number, count: number): ScalableFault[] {
  const random = new Random(seed, "schedule");
  const round = Object.entries(ROUND).flatMap(([fault, times]) =>
    Array<ScalableFault>(times).fill(fault as ScalableFault),
  );
  const faults: ScalableFault[] = [];
  for (let index = 0; faults.length < count; index++) {
    const shuffled = random.shuffle(round);
    shuffled.splice(KILL_AT, 0, index % 2 === 0 ? "controller killed" : "other broker killed");
    faults.push(...shuffled);
  }
  return faults.slice(0, count);
}

/** Each function makes the change of layout that it is given, with its fault during or just after it. */
export function createScalableFaults(
  scene: Scene,
  topic: ScalableTopic,
): Record<ScalableFault, (change: () => Promise<void>) => Promise<unknown>> {
  const { network, brokers, servers, namespace } = scene;
  const ofConnections = createFaults(scene);
  const random = new Random(scene.seed, "moments");
  const beside = (fault: () => Promise<void>) => (change: () => Promise<void>) =>
    Promise.all([change(), sleep(random.between(0, 300)).then(fault)]);

  // Once a connection has lost a frame of `type`, it passes nothing more to the client, as with TCP. It is cut after
  // the change.
  const losing = (type: Frame["type"], beforeChange: number) => async (change: () => Promise<void>) => {
    const deaf = new Set<Frame["connection"]>();
    let lost = 0;
    const stop = network.intercept("to-client", (frame) => {
      if (frame.type === type) {
        deaf.add(frame.connection);
        lost++;
      }
      return deaf.has(frame.connection) ? "drop" : undefined;
    });
    try {
      if (!(await becomes(() => lost >= beforeChange, LIMIT_MS))) throw new Error(`Only ${lost} ${type} frames came.`);
      await change();
      await sleep(300);
    } finally {
      for (const connection of deaf) connection.cut();
      stop();
    }
  };

  const killing = (isController: boolean) => async (change: () => Promise<void>) => {
    await servers.whole();
    const { controllerBroker } = await topic.stats();
    const controller = servers.brokers.findIndex(({ adminUrl }) => new URL(adminUrl).host === controllerBroker);
    await change();
    await servers.kill(isController ? controller : 1 - controller);
  };

  return {
    "cut mid-frame": beside(ofConnections["cut mid-frame"]),
    "cut all": beside(ofConnections["cut all"]),
    stall: beside(ofConnections.stall),
    "half-open": beside(ofConnections["half-open"]),
    "receipts lost at the seal": losing("SEND_RECEIPT", LOST_RECEIPTS),
    "layout lost": losing("SCALABLE_TOPIC_UPDATE", 0),
    "namespace unloaded": async (change) => {
      await change();
      await brokers.admin((_, url) => rest(`${url}/admin/v2/namespaces/${namespace}/unload`, "PUT"));
    },
    "controller killed": killing(true),
    "other broker killed": killing(false),
  };
}
