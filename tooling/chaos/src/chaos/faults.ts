import { setTimeout as sleep } from "node:timers/promises";
import type { Direction, Frame } from "@pulsekit/testbed";
import { Random } from "../random.ts";
import { expireCursors } from "./expiry.ts";
import { CHUNKED_STREAM, FIRST_PARTITIONS, KEEP_ALIVE_MS, TOPICS } from "./plan.ts";
import type { Scene } from "./scene.ts";
import { isLaterChunk } from "./wire.ts";

export type Fault =
  | "cut mid-frame"
  | "cut all"
  | "stall"
  | "half-open"
  | "unload"
  | "bundle moved"
  | "partition added"
  | "cut between sent chunks"
  | "cut between delivered chunks"
  | "unload between chunks"
  | "kill between chunks"
  | "owner killed"
  | "reader's cursor expired"
  | "table's cursors expired"
  | "bookie paused"
  | "bookie paused long"
  | "bookie killed"
  | "ZooKeeper paused"
  | "ZooKeeper paused long"
  | "ZooKeeper killed"
  | "proxy killed";

/** These leave a broker dead until `Servers.revive`. */
export const BROKER_KILLS: readonly Fault[] = ["kill between chunks", "owner killed"];

/** How many of each fault there are in a round. */
const ROUND: Record<Fault, number> = {
  "cut mid-frame": 18,
  "cut all": 4,
  stall: 6,
  "half-open": 4,
  unload: 8,
  "bundle moved": 4,
  "partition added": 1,
  "cut between sent chunks": 7,
  "cut between delivered chunks": 7,
  "unload between chunks": 4,
  "kill between chunks": 1,
  "owner killed": 1,
  "reader's cursor expired": 10,
  "table's cursors expired": 9,
  "bookie paused": 6,
  "bookie paused long": 2,
  "bookie killed": 1,
  "ZooKeeper paused": 5,
  "ZooKeeper paused long": 1,
  "ZooKeeper killed": 1,
  "proxy killed": 2,
};
/** Sessions with ZooKeeper time out after 4 s, and a broker's write to the bookie after 5 s. */
const SHORT_PAUSE_MS = [200, 2000] as const;
const LONG_PAUSE_MS = [6000, 9000] as const;
const CUT_FRAMES = [
  ["to-broker", "SEND"],
  ["to-broker", "ACK"],
  ["to-broker", "FLOW"],
  ["to-client", "SEND_RECEIPT"],
  ["to-client", "MESSAGE"],
] as const;

/** `count` faults, in shuffled rounds of 100, or of 102 with Pulsar's proxy. */
export function schedule(seed: number, count: number, hasProxy: boolean): Fault[] {
  const random = new Random(seed, "schedule");
  const round = Object.entries(hasProxy ? ROUND : { ...ROUND, "proxy killed": 0 }).flatMap(([fault, times]) =>
    Array<Fault>(times).fill(fault as Fault),
  );
  const faults: Fault[] = [];
  while (faults.length < count) faults.push(...random.shuffle(round));
  return faults.slice(0, count);
}

/** Each function resolves once its fault has really happened, and rejects if it could not be caused. */
export function createFaults(scene: Scene): Record<Fault, () => Promise<void>> {
  const { network, brokers, servers, namespace } = scene;
  const random = new Random(scene.seed, "faults");
  const anyPartition = (): string =>
    `${namespace}/${random.pick(TOPICS)}-partition-${random.between(0, FIRST_PARTITIONS - 1)}`;
  const unload = (topic: string): Promise<void> => brokers.admin((admin) => admin.topics.unload(topic));
  const partitions = { mixed: FIRST_PARTITIONS, small: FIRST_PARTITIONS };

  const atAnyFrame = (act: (frame: Frame, proxy: number) => unknown): Promise<void> => {
    const [direction, type] = random.pick(CUT_FRAMES);
    return network.ambush(direction, (frame) => frame.type === type, act);
  };
  const betweenChunks = (direction: Direction, act: (frame: Frame) => unknown): Promise<void> => {
    let toPass = random.between(0, 3);
    return network.ambush(
      direction,
      (frame) => isLaterChunk(frame, CHUNKED_STREAM) && toPass-- <= 0,
      // The pause gives the earlier chunks time to be stored or received.
      (frame) => sleep(100).then(() => act(frame)),
    );
  };

  return {
    "cut mid-frame": () => {
      const fraction = random.fraction();
      return atAnyFrame(({ connection, direction, bytes }) => {
        connection.inject(direction, bytes.subarray(0, 1 + Math.floor(fraction * (bytes.length - 1))));
        connection.cut();
      });
    },
    "cut all": async () => {
      for (const proxy of network.proxies) proxy.cut();
    },
    stall: () => {
      const stallMs = random.between(200, 2 * KEEP_ALIVE_MS);
      return atAnyFrame(async ({ direction }, proxy) => {
        network.proxies[proxy]?.stall(direction);
        await sleep(stallMs);
        network.proxies[proxy]?.resume();
      });
    },
    // Neither side receives anything, not even a close. The client must give up on the connection, and then finds its
    // old producers and consumers still attached on the broker.
    "half-open": () =>
      atAnyFrame(async ({ connection }) => {
        const silence = sleep(2 * KEEP_ALIVE_MS + 1000).then(() => connection.cut());
        const hold = (frame: Frame): Promise<void> | undefined =>
          frame.connection === connection ? silence : undefined;
        const stops = [network.intercept("to-broker", hold), network.intercept("to-client", hold)];
        await silence;
        for (const stop of stops) stop();
      }),
    unload: () => unload(anyPartition()),
    "bundle moved": async () => {
      await servers.whole();
      // Pulsar applies the destination broker to one lookup only. A concurrent lookup can choose the old owner again.
      const release = network.holdBack(({ type }) => type === "LOOKUP");
      await brokers.move(anyPartition()).finally(release);
    },
    "partition added": async () => {
      const name = partitions.mixed > partitions.small ? "small" : "mixed";
      const topic = `${namespace}/${name}`;
      const count = ++partitions[name];
      await brokers.admin(async ({ topics }) => {
        if ((await topics.getPartitionCount(topic)) < count) await topics.setPartitionCount(topic, count);
      });
    },
    "cut between sent chunks": () => betweenChunks("to-broker", ({ connection }) => connection.cut()),
    "cut between delivered chunks": () => betweenChunks("to-client", ({ connection }) => connection.cut()),
    "unload between chunks": () => betweenChunks("to-broker", () => unload(`${namespace}/mixed`)),
    "kill between chunks": async () => {
      await servers.whole();
      await betweenChunks("to-broker", (frame) => servers.kill(network.brokerOf(frame)));
    },
    "owner killed": async () => {
      await servers.whole();
      await servers.kill(await brokers.owner(anyPartition()));
    },
    "reader's cursor expired": () => expireCursors(scene, "mixed", random),
    "table's cursors expired": () => expireCursors(scene, "table", random),
    "bookie paused": () => servers.pause("bookie", random.between(...SHORT_PAUSE_MS)),
    "bookie paused long": () => servers.pause("bookie", random.between(...LONG_PAUSE_MS)),
    "bookie killed": () => servers.restart("bookie"),
    "ZooKeeper paused": () => servers.pause("zooKeeper", random.between(...SHORT_PAUSE_MS)),
    "ZooKeeper paused long": () => servers.pause("zooKeeper", random.between(...LONG_PAUSE_MS)),
    "ZooKeeper killed": () => servers.restart("zooKeeper"),
    "proxy killed": () => servers.restart("proxy"),
  };
}
