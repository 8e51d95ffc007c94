import { join } from "node:path";
import { type JavaOptions, jvm } from "./java.ts";
import { freePorts, LOOPBACK } from "./ports.ts";
import { inScratchFolder } from "./scratch.ts";
import { ServerProcess } from "./server-process.ts";
import { BOOKIE_SETTINGS, BROKER_SETTINGS, type Settings, writeSettings } from "./settings.ts";

export interface PulsarOptions extends JavaOptions {
  /** The binary protocol's port. Default: a free one. */
  readonly port?: number | undefined;
  /** The admin port. Default: a free one. */
  readonly httpPort?: number | undefined;
  /** Broker settings that go over the testbed's, such as `{ brokerDeduplicationEnabled: true }`. */
  readonly settings?: Settings | undefined;
}

export interface Pulsar {
  readonly url: string;
  readonly adminUrl: string;
  /** Stops what was started, and deletes its data. */
  close(): Promise<void>;
}

export interface StandalonePulsar extends Pulsar {
  readonly logFile: string;
  /** Shuts down in order, and starts again on the same ports with the same data. */
  restart(): Promise<void>;
}

/** Starts a standalone Apache Pulsar of your own on loopback. It takes about 10 s and 450 MB. */
export function startPulsar(options: PulsarOptions = {}): Promise<StandalonePulsar> {
  return inScratchFolder((directory) => launchStandalone(directory, options));
}

/** The cluster that PULSAR_URL and PULSAR_ADMIN_URL name, which `close()` leaves alone; without them, a new Pulsar. */
export async function connectOrStartPulsar(options: PulsarOptions = {}): Promise<Pulsar> {
  const { PULSAR_URL: url, PULSAR_ADMIN_URL: adminUrl } = process.env;
  if (!url && !adminUrl) return startPulsar(options);
  if (!url || !adminUrl) throw new Error("Set both PULSAR_URL and PULSAR_ADMIN_URL to use your cluster, or neither.");
  await adminText(adminUrl, "clusters").catch((cause: unknown) => {
    throw new Error(`No Pulsar answers at PULSAR_ADMIN_URL (${adminUrl}). Start it, or unset both URLs.`, { cause });
  });
  return { url, adminUrl, close: async () => {} };
}

export async function adminText(adminUrl: string, path: string, init: RequestInit = {}): Promise<string> {
  const response = await fetch(new URL(`/admin/v2/${path}`, adminUrl), {
    signal: AbortSignal.timeout(30_000),
    ...init,
  });
  const text = await response.text();
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}: ${text}`);
  return text;
}

export async function launchStandalone(
  directory: string,
  options: PulsarOptions,
  headers: Record<string, string> = {},
): Promise<StandalonePulsar> {
  const java = await jvm(options);
  const port = await freePorts(1, options.port);
  const httpPort = await freePorts(1, options.httpPort);
  const adminUrl = `http://${LOOPBACK}:${httpPort}`;
  // The broker and the bookie both read this one file.
  const settings: Settings = {
    ...BROKER_SETTINGS,
    ...BOOKIE_SETTINGS,
    clusterName: "standalone",
    brokerServicePort: port,
    webServicePort: httpPort,
    loadManagerClassName: "org.apache.pulsar.broker.loadbalance.NoopLoadManager",
    loadBalancerEnabled: false,
    ...options.settings,
  };
  await writeSettings(join(directory, "standalone.conf"), settings);
  // The health route answers before the namespaces exist. The coordinator's topic is the last thing made.
  const [path, expected] =
    String(settings.transactionCoordinatorEnabled) === "true"
      ? ["persistent/pulsar/system/transaction_coordinator_assign/partitions", '"partitions":1']
      : ["persistent/public/default", "["];
  const server = new ServerProcess({
    name: "pulsar",
    directory,
    command: [
      ...java,
      "-Dlog.level=info",
      "org.apache.pulsar.PulsarStandaloneStarter",
      ...["--config", "standalone.conf", "--advertised-address", LOOPBACK],
      ...["--metadata-dir", "data/metadata", "--bookkeeper-dir", "data/bookie"],
      ...["--no-functions-worker", "--no-stream-storage"],
    ],
    isReady: async () => (await adminText(adminUrl, path, { headers })).includes(expected),
  });
  await server.start();
  return {
    url: `pulsar://${LOOPBACK}:${port}`,
    adminUrl,
    logFile: server.logFile,
    restart: () => server.kill("SIGTERM").then(() => server.start()),
    close: () => server.kill(),
  };
}
