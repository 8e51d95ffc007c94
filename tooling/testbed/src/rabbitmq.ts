import { readFile, writeFile } from "node:fs/promises";
import { delimiter, dirname, join } from "node:path";
import { installProgram } from "./conda.ts";
import { freePorts, isListening, LOOPBACK } from "./ports.ts";
import { inScratchFolder } from "./scratch.ts";
import { ServerProcess } from "./server-process.ts";
import { type Settings, writeSettings } from "./settings.ts";

const DEFAULT_VERSION = "4.2.5";

export interface RabbitMqOptions {
  /** A release that conda-forge has. Default: RABBITMQ_VERSION, or else 4.2.5. */
  readonly version?: string | undefined;
  /** Lines of rabbitmq.conf. */
  readonly settings?: Settings | undefined;
}

export interface RabbitMq {
  /** The user is guest, with the password guest. */
  readonly url: string;
  close(): Promise<void>;
}

/** The folder with `rabbitmq-server`, `erl` and `epmd`, fetched from conda-forge on first use. */
export async function installRabbitMq(
  version: string = process.env.RABBITMQ_VERSION || DEFAULT_VERSION,
): Promise<string> {
  return dirname(await installProgram("rabbitmq-server", "rabbitmq-server", version));
}

/** Starts RabbitMQ, with AMQP, epmd and Erlang's distribution port all on loopback. */
export function startRabbitMq({ version, settings }: RabbitMqOptions = {}): Promise<RabbitMq> {
  return inScratchFolder(async (directory) => {
    const programs = await installRabbitMq(version);
    const port = await freePorts(3);
    const [epmdPort, distributionPort] = [port + 1, port + 2];
    const file = async (name: string, text: string) => {
      await writeFile(join(directory, name), text);
      return join(directory, name);
    };
    const configuration = join(directory, "rabbitmq.conf");
    await writeSettings(configuration, { "listeners.tcp.1": `${LOOPBACK}:${port}`, ...settings });
    const env = {
      PATH: [programs, process.env.PATH].join(delimiter),
      HOME: directory,
      ERL_EPMD_ADDRESS: LOOPBACK,
      ERL_EPMD_PORT: String(epmdPort),
      RABBITMQ_DIST_PORT: String(distributionPort),
      RABBITMQ_NODENAME: `testbed${port}@localhost`,
      RABBITMQ_CONF_ENV_FILE: await file("env.conf", ""),
      RABBITMQ_CONFIG_FILE: configuration,
      RABBITMQ_ENABLED_PLUGINS_FILE: await file("plugins", "[].\n"),
      RABBITMQ_MNESIA_BASE: join(directory, "data"),
      RABBITMQ_LOG_BASE: join(directory, "log"),
      // The start script then becomes the server, rather than its parent, and so dies when we kill it.
      RUNNING_UNDER_SYSTEMD: "true",
      ERL_FLAGS: "-start_epmd false -kernel inet_dist_use_interface {127,0,0,1}",
    };
    const epmd = new ServerProcess({
      name: "epmd",
      directory,
      command: [join(programs, "epmd"), "-address", LOOPBACK, "-port", String(epmdPort)],
      isReady: () => isListening(epmdPort),
    });
    const server: ServerProcess = new ServerProcess({
      name: "rabbitmq",
      directory,
      env,
      command: [join(programs, "rabbitmq-server")],
      isReady: async () => (await readFile(server.logFile, "utf8")).includes("completed with") && isListening(port),
    });
    const close = () => server.kill().finally(() => epmd.kill());
    try {
      await epmd.start();
      await server.start();
    } catch (error) {
      await close();
      throw error;
    }
    return { url: `amqp://${LOOPBACK}:${port}`, close };
  });
}

/** The broker at AMQP_URL, which `close` leaves running, or else a new one. */
export async function connectOrStartRabbitMq(options: RabbitMqOptions = {}): Promise<RabbitMq> {
  const url = process.env.AMQP_URL;
  return url ? { url, close: async () => {} } : startRabbitMq(options);
}
