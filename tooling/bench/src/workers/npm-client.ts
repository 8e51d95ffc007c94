import { createRequire } from "node:module";
import type Pulsar from "@pulsekit/compat";

export type { Message as NpmMessage } from "@pulsekit/compat";

/** The official Node client, which the testbed installs outside the workspace and NODE_PATH points at. */
export const pulsar = createRequire(import.meta.url)("pulsar-client") as typeof Pulsar;

export function connectNpm(serviceUrl: string): Pulsar.Client {
  return new pulsar.Client({ serviceUrl, logLevel: pulsar.LogLevel.ERROR });
}
