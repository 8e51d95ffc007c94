import { connectOrStartPulsar } from "@pulsekit/testbed";
import type { TestProject } from "vitest/node";

declare module "vitest" {
  interface ProvidedContext {
    /** Absent under `npm test`. */
    pulsar?: { url: string; adminUrl: string };
  }
}

/** Vitest's global set-up: one Apache Pulsar for the whole run. */
export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const pulsar = await connectOrStartPulsar();
  project.provide("pulsar", { url: pulsar.url, adminUrl: pulsar.adminUrl });
  return () => pulsar.close();
}
