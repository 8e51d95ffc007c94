import { setTimeout as sleep } from "node:timers/promises";
import type { SubscriptionStats } from "@pulsekit/admin";
import type { Random } from "../random.ts";
import { rest } from "./brokers.ts";
import type { Topic } from "./plan.ts";
import type { Scene } from "./scene.ts";

/** Longer than a reader takes to ack, so that its backlog holds only messages that it has not been sent. */
const SETTLE_MS = 300;
/** The admin API's routes that move a cursor. The last runs the same code as message TTL, with an age of one second. */
const MOVES = ["skip_all", "skip/3", "expireMessages/1"];

/**
 * Makes the broker move the cursors of a topic's readers past messages that they have not been sent. Retention keeps
 * those messages. A reader that keeps up has no such messages, so FLOW frames are held back until a reader has fallen
 * behind.
 */
export async function expireCursors(scene: Scene, topic: Topic, random: Random): Promise<void> {
  const { network, brokers, namespace } = scene;
  const name = `${namespace}/${topic}`;
  const move = random.pick(MOVES);
  // The table view has spare permits until an unload resets them. Without an unload, let a few FLOW frames pass, so
  // that the fault hits a query in the middle of its read.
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
      // A reader may have closed meanwhile. If no cursor is moved, this rejects and is tried again.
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
