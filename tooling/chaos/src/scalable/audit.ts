import { connect } from "@pulsekit/client";
import type { Scene } from "../chaos/scene.ts";
import { contentOf } from "../chaos/workload.ts";
import { becomes } from "../waiting.ts";
import type { Copies } from "./copies.ts";
import { QUEUE_SUBSCRIPTION, STREAM_SUBSCRIPTION, TOPIC } from "./plan.ts";
import type { ScalableTopic } from "./topic.ts";

/**
 * Reads the stored messages one segment after another, so that the audit depends on neither the client's layout nor its
 * order of segments. Each send must be there, in order within its key.
 */
export async function auditSegments({ history, network }: Scene, topic: ScalableTopic, copies: Copies): Promise<void> {
  const record = history.observe("log", TOPIC, { order: "key", once: false });
  const client = await connect(network.url);
  try {
    for (const segment of await topic.segmentNames()) {
      const reader = await client.createReader({ topic: segment, from: "earliest" });
      while (await reader.hasMessageAvailable()) {
        const content = contentOf(await reader.receive());
        record(topic.name, content);
        copies.stored(segment, content);
      }
      await reader.close();
    }
  } finally {
    await client.close();
  }
  copies.close();
}

/** Both subscriptions must come to a backlog of zero. */
export async function auditBacklogs({ history }: Scene, topic: ScalableTopic, patienceMs: number): Promise<void> {
  const backlogs = async (): Promise<string[]> => {
    const { subscriptions } = await topic.stats();
    return [STREAM_SUBSCRIPTION, QUEUE_SUBSCRIPTION]
      .filter((name) => subscriptions[name]?.msgBacklog !== 0)
      .map((name) => `${name} keeps ${subscriptions[name]?.msgBacklog} entries`);
  };
  if (await becomes(async () => (await backlogs()).length === 0, patienceMs)) return;
  for (const backlog of await backlogs()) history.report("backlog", backlog);
}
