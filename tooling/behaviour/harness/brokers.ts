import { startBroker } from "@pulsekit/broker";
import { inject } from "vitest";

export type BrokerKind = "embedded" | "pulsar";

export interface TestBroker {
  readonly kind: BrokerKind;
  readonly url: string;
  readonly adminUrl: string;
}

/** The broker that this run is about: Apache Pulsar under `test:interop`, else the embedded one. */
export const brokerKind: BrokerKind = inject("pulsar") ? "pulsar" : "embedded";

/** Whether this is the run on Pulsar 3.0.0, where a few tests expect a workaround or a refusal instead. */
export const onOldestPulsar: boolean = inject("oldest");

/** Lends a new embedded broker, or the run's one Apache Pulsar. */
export async function lendBroker(kind: BrokerKind, use: (broker: TestBroker) => Promise<void>): Promise<void> {
  if (kind === "pulsar") {
    const pulsar = inject("pulsar");
    if (!pulsar) throw new Error("Only `npm run test:interop` has Apache Pulsar. Move this test to interop/.");
    return use({ kind, ...pulsar });
  }
  const broker = await startBroker();
  await use({ kind, url: broker.url, adminUrl: broker.adminUrl });
  await broker.close();
}
