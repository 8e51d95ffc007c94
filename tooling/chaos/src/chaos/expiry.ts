import { setTimeout as sleep } from "node:timers/promises";
import type { SubscriptionStats } from "@pulsekit/admin";
import type { Random } from "../random.ts";
import { rest } from "./brokers.ts";
import type { Topic } from "./plan.ts";
import type { Scene } from "./scene.ts";

/** Longer than a reader takes to ack, so that its backlog is what it has not been sent. */
const SETTLE_MS = 300;
/** The admin's routes that move a cursor. The last runs the code of message TTL, for an age of one second. */
const MOVES = ["skip_all", "skip/3", "expireMessages/1"];

/**
 * Has the broker move the cursors of a topic's readers past messages that they have not been sent. Retention keeps those
 * messages. A reader that keeps up has none, so permits are held back on the wire until one has fallen behind.
 */
export async function expireCursors(scene: Scene, topic: Topic, random: Random): Promise<void> {
  const { network, brokers, namespace } = scene;
  const name = `${namespace}/${topic}`;
  const move = random.pick(MOVES);
  // The view has permits to spare until an unload takes them. Otherwise some pass, so that a query is hit in mid-read.
  const unloads = topic === "table" && random.fraction() < 0.5;
  let toPass = unloads ? 0 : random.between(0, 3);
  const release = network.holdBack(
    (frame) => frame.type === "FLOW" && network.isForReader(frame, topic) && toPass-- <= 0,
  );
  try {
    if (unloads) await brokers.admin((admin) => admin.topics.unload(name));
    await brokers.admin(async (admin, url) => {
      await sleep(SETTLE_MS);
      const { partitions = {} } = await admin.topics.stats(name);
      const routes = Object.entries(partitions).flatMap(([partition, { subscriptions }]) =>
        Object.entries(subscriptions)
          .filter(([, stats]) => isReaderBehind(stats))
          .map(([reader]) => `${partition.replace("://", "/")}/subscription/${encodeURIComponent(reader)}/${move}`),
      );
      // A reader may have gone meanwhile. If none is moved, this rejects and is tried again.
      await Promise.any(routes.map((route) => rest(`${url}/admin/v2/${route}`, "POST")));
    });
    // The broker answers a request for expiry before it has moved the cursor.
    await sleep(SETTLE_MS);
  } finally {
    release();
  }
}

function isReaderBehind({ isDurable, msgBacklog, consumers }: SubscriptionStats): boolean {
  return isDurable === false && msgBacklog > 0 && consumers.some((each) => Number(each.availablePermits) <= 0);
}
