import type { Admin } from "@pulsekit/admin";
import type { Client } from "@pulsekit/client";
import { eventually } from "#harness";
import { compactAgainIfForgotten } from "./forgotten-compaction.ts";

/** Has retention drop the plain log, which only Apache Pulsar does by time. */
export async function trim(client: Client, admin: Admin, adminUrl: string, topic: string): Promise<void> {
  await admin.topics.setRetention(topic, { timeMinutes: 0, sizeMb: 0 });
  await admin.topics.unload(topic);
  await compactAgainIfForgotten(admin, topic);
  await eventually(async () => {
    await fetch(`${adminUrl}/admin/v2/persistent/public/default/${topic}/trim`, { method: "POST" });
    const reader = await client.createReader({ topic, from: "earliest", unreadable: "deliver" });
    return !(await reader.hasMessageAvailable().finally(() => reader.close()));
  });
}
