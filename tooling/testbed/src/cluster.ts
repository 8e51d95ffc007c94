import { join } from "node:path";
import { type JavaOptions, jvm } from "./java.ts";
import { freePorts, isListening, LOOPBACK } from "./ports.ts";
import { run } from "./process.ts";
import { adminText, type Pulsar } from "./pulsar.ts";
import { inScratchFolder } from "./scratch.ts";
import { type ServerControl, ServerProcess } from "./server-process.ts";
import { BOOKIE_SETTINGS, BROKER_SETTINGS, type Settings, writeSettings } from "./settings.ts";

export interface ClusterOptions extends JavaOptions {
  /** Settings for both brokers. */
  readonly settings?: Settings | undefined;
}

/** A killed broker keeps its topics until its session with ZooKeeper ends, after 4 s. */
export interface ClusterBroker extends ServerControl {
  readonly url: string;
  readonly adminUrl: string;
  /** Its name in the admin API, as in `destinationBroker`. */
  readonly id: string;
}

/** `url` lists both brokers; `adminUrl` is the first one's. */
export interface Cluster extends Pulsar {
  readonly brokers: readonly [ClusterBroker, ClusterBroker];
  readonly bookie: ServerControl;
  readonly zooKeeper: ServerControl;
  /** For a proxy that finds the brokers by itself. */
  readonly metadataStoreUrl: string;
}

const SESSION_TIMEOUT_MS = 4000;

const zooKeeperSettings = (port: number): Settings => ({
  dataDir: "data/zookeeper",
  clientPortAddress: LOOPBACK,
  clientPort: port,
  "admin.enableServer": false,
  tickTime: 500,
  maxSessionTimeout: 60_000,
  // ZooKeeper still hands each change to the kernel before it answers, so a kill loses nothing.
  forceSync: "no",
});

const bookieSettings = (port: number, zooKeeper: string): Settings => ({
  ...BOOKIE_SETTINGS,
  metadataServiceUri: `zk+null://${zooKeeper}/ledgers`,
  // A bookie that starts after a kill waits this long for its old registration to go.
  zkTimeout: SESSION_TIMEOUT_MS,
  journalSyncData: true,
  bookiePort: port,
  httpServerEnabled: false,
  journalDirectories: "data/journal",
  ledgerDirectories: "data/ledgers",
});

const brokerSettings = (port: number, zooKeeper: string): Settings => ({
  ...BROKER_SETTINGS,
  clusterName: "local",
  metadataStoreUrl: `zk:${zooKeeper}`,
  metadataStoreSessionTimeoutMillis: SESSION_TIMEOUT_MS,
  brokerServicePort: port,
  webServicePort: port + 1,
  loadBalancerSheddingEnabled: false,
  loadBalancerAutoBundleSplitEnabled: false,
});

/** Starts ZooKeeper, a bookie and two brokers on loopback. It takes about 20 s and 1 GB. */
export function startCluster(options: ClusterOptions = {}): Promise<Cluster> {
  return inScratchFolder(async (directory) => {
    const java = await jvm(options);
    const first = await freePorts(6);
    const [zooKeeperPort, bookiePort] = [first + 4, first + 5];
    const zooKeeper = `${LOOPBACK}:${zooKeeperPort}`;
    const url = `pulsar://${LOOPBACK}:${first},${LOOPBACK}:${first + 2}`;
    const servers: ServerProcess[] = [];
    const close = async () => {
      await Promise.all(servers.map((server) => server.kill()));
    };

    async function launch(name: string, settings: Settings, main: string[], isReady: () => Promise<boolean>) {
      const command = [...java, "-Xms64m", "-Dlog.level=info", ...main, `${name}.conf`] as const;
      const server = new ServerProcess({ name, directory, command, isReady });
      servers.push(server);
      await writeSettings(join(directory, `${name}.conf`), settings);
      await server.start();
      return server.control();
    }

    async function launchBroker(name: string, port: number): Promise<ClusterBroker> {
      const id = `${LOOPBACK}:${port + 1}`;
      const adminUrl = `http://${id}`;
      const settings = { ...brokerSettings(port, zooKeeper), ...options.settings };
      const server = await launch(
        name,
        settings,
        ["org.apache.pulsar.PulsarBrokerStarter", "--broker-conf"],
        async () => {
          await adminText(adminUrl, "brokers/ready");
          return (await adminText(adminUrl, "brokers/local")).includes(id);
        },
      );
      return { url: `pulsar://${LOOPBACK}:${port}`, adminUrl, id, ...server };
    }

    try {
      const zooKeeperMain = ["org.apache.zookeeper.server.ZooKeeperServerMain"];
      const metadataStore = await launch("zookeeper", zooKeeperSettings(zooKeeperPort), zooKeeperMain, () =>
        isListening(zooKeeperPort),
      );
      await run([
        ...java,
        ...["org.apache.pulsar.PulsarClusterMetadataSetup", "--cluster", "local"],
        ...["--metadata-store", `zk:${zooKeeper}`, "--configuration-metadata-store", `zk:${zooKeeper}`],
        ...[
          "--broker-service-url",
          url,
          "--web-service-url",
          `http://${LOOPBACK}:${first + 1},${LOOPBACK}:${first + 3}`,
        ],
        ...["--initial-num-transaction-coordinators", "1"],
      ]);
      const bookieMain = ["org.apache.bookkeeper.server.Main", "--conf"];
      const bookie = await launch("bookie", bookieSettings(bookiePort, zooKeeper), bookieMain, () =>
        isListening(bookiePort),
      );
      const brokers = await Promise.all([launchBroker("broker1", first), launchBroker("broker2", first + 2)]);
      const { adminUrl } = brokers[0];
      return { url, adminUrl, brokers, bookie, zooKeeper: metadataStore, metadataStoreUrl: `zk:${zooKeeper}`, close };
    } catch (error) {
      await close();
      throw error;
    }
  });
}
