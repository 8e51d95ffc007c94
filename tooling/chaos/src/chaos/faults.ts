import { setTimeout as sleep } from "node:timers/promises";
import type { Direction, Frame } from "@pulsekit/testbed";
import { Random } from "../random.ts";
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
  | "owner killed";

/** How many of each fault there are in a round. */
const ROUND: Record<Fault, number> = {
  "cut mid-frame": 9,
  "cut all": 2,
  stall: 4,
  "half-open": 3,
  unload: 5,
  "bundle moved": 3,
  "partition added": 1,
  "cut between sent chunks": 4,
  "cut between delivered chunks": 4,
  "unload between chunks": 3,
  "kill between chunks": 1,
  "owner killed": 1,
};
const CUT_FRAMES = [
  ["to-broker", "SEND"],
  ["to-broker", "ACK"],
  ["to-broker", "FLOW"],
  ["to-client", "SEND_RECEIPT"],
  ["to-client", "MESSAGE"],
] as const;

/** `count` faults, in shuffled rounds of 40. */
export function schedule(seed: number, count: number): Fault[] {
  const random = new Random(seed, "schedule");
  const round = Object.entries(ROUND).flatMap(([fault, times]) => Array<Fault>(times).fill(fault as Fault));
  const faults: Fault[] = [];
  while (faults.length < count) faults.push(...random.shuffle(round));
  return faults.slice(0, count);
}

/** Each function resolves once its fault has really happened, and rejects if it could not be caused. */
export function createFaults(scene: Scene): Record<Fault, () => Promise<void>> {
  const { network, brokers, namespace } = scene;
  const random = new Random(scene.seed, "faults");
  const anyPartition = (): string =>
    `${namespace}/${random.pick(TOPICS)}-partition-${random.between(0, FIRST_PARTITIONS - 1)}`;
  const unload = (topic: string): Promise<void> => brokers.admin((admin) => admin.topics.unload(topic));
  const partitions = { mixed: FIRST_PARTITIONS, small: FIRST_PARTITIONS };

  const atAnyFrame = (act: (frame: Frame, broker: number) => unknown): Promise<void> => {
    const [direction, type] = random.pick(CUT_FRAMES);
    return network.ambush(direction, (frame) => frame.type === type, act);
  };
  const betweenChunks = (direction: Direction, act: (frame: Frame, broker: number) => unknown): Promise<void> => {
    let toPass = random.between(0, 3);
    return network.ambush(
      direction,
      (frame) => isLaterChunk(frame, CHUNKED_STREAM) && toPass-- <= 0,
      // The pause lets the earlier chunks be stored, or received.
      (frame, broker) => sleep(100).then(() => act(frame, broker)),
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
      return atAnyFrame(async ({ direction }, broker) => {
        network.proxies[broker]?.stall(direction);
        await sleep(stallMs);
        network.proxies[broker]?.resume();
      });
    },
    // Neither side hears anything, not even a close: the client must give up, and finds its old self still attached.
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
    "bundle moved": () => brokers.move(anyPartition()),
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
      await brokers.whole();
      await betweenChunks("to-broker", (_, broker) => brokers.kill(broker));
    },
    "owner killed": async () => {
      await brokers.whole();
      await brokers.kill(await brokers.owner(anyPartition()));
    },
  };
}
