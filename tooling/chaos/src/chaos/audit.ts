import { connect } from "@pulsekit/client";
import { becomes } from "../waiting.ts";
import { TOPICS } from "./plan.ts";
import type { Scene } from "./scene.ts";
import { contentOf } from "./workload.ts";

/**
 * Reads the stored messages with a new client and no faults. Each send must be there exactly once and in order, and
 * each view must hold the latest value of each key.
 */
export async function auditLog(
  { history, namespace, network }: Scene,
  views: Record<"view" | "stored view", ReadonlyMap<string, Buffer>>,
): Promise<void> {
  const client = await connect(network.url);
  const fold = new Map<string, Buffer>();
  try {
    for (const topic of TOPICS) {
      const record = history.observe(`log of ${topic}`, topic, { order: "partition", once: true });
      const reader = await client.createReader({ topic: `${namespace}/${topic}`, from: "earliest" });
      while (await reader.hasMessageAvailable()) {
        const message = await reader.receive();
        const { key = "", value } = message;
        record(message.topic, contentOf(message));
        if (topic !== "table") continue;
        if (value) fold.set(key, value);
        else fold.delete(key);
      }
    }
  } finally {
    await client.close();
  }
  for (const kind of ["view", "stored view"] as const) {
    for (const key of new Set([...fold.keys(), ...views[kind].keys()])) {
      if (views[kind].get(key)?.toString("hex") !== fold.get(key)?.toString("hex"))
        history.report(kind, `the row ${key} is not the latest in the log`);
    }
  }
}

/** Every subscription in the namespace, the services' too, must come to a backlog of zero. */
export async function auditBacklog({ history, namespace, brokers }: Scene, patienceMs: number): Promise<void> {
  let backlogs: string[] = [];
  await becomes(async () => {
    backlogs = await brokers.admin(async ({ topics }) => {
      const found: string[] = [];
      for (const topic of await topics.list(namespace)) {
        if (topic.includes("/__")) continue;
        for (const [name, { msgBacklog, isDurable }] of Object.entries((await topics.stats(topic)).subscriptions))
          if (msgBacklog > 0 && isDurable !== false) found.push(`${name} of ${topic} keeps ${msgBacklog} entries`);
      }
      return found;
    });
    return backlogs.length === 0;
  }, patienceMs);
  for (const backlog of backlogs) history.report("backlog", backlog);
}
