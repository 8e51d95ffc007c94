import { randomUUID } from "node:crypto";
import { connect } from "@pulsekit/client";
import { connectOrStartPulsar } from "@pulsekit/testbed";
import type { TestProject } from "vitest/node";

declare module "vitest" {
  interface ProvidedContext {
    /** Absent under `npm test`. */
    pulsar?: { url: string; adminUrl: string };
    oldest: boolean;
  }
}

/** Acks of batch members are on by default in 4.2.4. `interop/client/old-acks.test.ts` has them off. */
const OLDEST = { version: "3.0.0", settings: { acknowledgmentAtBatchIndexLevelEnabled: true } };

/** A namespace's first topic takes seconds to load its transaction buffer. A compaction meanwhile would find it empty. */
async function warmUp(url: string): Promise<void> {
  const client = await connect(url);
  try {
    await (await client.createReader({ topic: `warm-up-${randomUUID()}` })).lastMessageIds();
  } finally {
    await client.close();
  }
}

/** Vitest's global set-up: one Apache Pulsar for the whole run. */
export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const { oldest } = project.getProvidedContext();
  const pulsar = await connectOrStartPulsar(oldest ? OLDEST : {});
  await warmUp(pulsar.url).catch(async (error: unknown) => {
    await pulsar.close();
    throw error;
  });
  project.provide("pulsar", { url: pulsar.url, adminUrl: pulsar.adminUrl });
  return () => pulsar.close();
}
