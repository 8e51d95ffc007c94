import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { freePorts, isListening, LOOPBACK } from "./ports.ts";
import { requireProgram } from "./process.ts";
import { rabbitMqPath } from "./rabbitmq-install.ts";
import { inScratchFolder } from "./scratch.ts";
import { ServerProcess } from "./server-process.ts";

export interface RabbitMq {
  /** The login is guest, with the password guest. */
  readonly url: string;
  close(): Promise<void>;
}

/** Starts RabbitMQ, with AMQP, epmd and Erlang's distribution port all on loopback. Fetches it if it is missing. */
export function startRabbitMq(): Promise<RabbitMq> {
  return inScratchFolder(async (directory) => {
    const PATH = await rabbitMqPath();
    const program = (name: string) => requireProgram(name, "Install RabbitMQ and Erlang.", PATH);
    const port = await freePorts(3);
    const [epmdPort, distributionPort] = [port + 1, port + 2];
    const file = async (name: string, text: string) => {
      await writeFile(join(directory, name), text);
      return join(directory, name);
    };
    const env = {
      PATH,
      HOME: directory,
      ERL_EPMD_ADDRESS: LOOPBACK,
      ERL_EPMD_PORT: String(epmdPort),
      RABBITMQ_DIST_PORT: String(distributionPort),
      RABBITMQ_NODENAME: `testbed${port}@localhost`,
      RABBITMQ_CONF_ENV_FILE: await file("env.conf", ""),
      RABBITMQ_CONFIG_FILE: await file("rabbitmq.conf", `listeners.tcp.1 = ${LOOPBACK}:${port}\n`),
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
      command: [program("epmd"), "-address", LOOPBACK, "-port", String(epmdPort)],
      isReady: () => isListening(epmdPort),
    });
    const server: ServerProcess = new ServerProcess({
      name: "rabbitmq",
      directory,
      env,
      command: [program("rabbitmq-server")],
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
export async function connectOrStartRabbitMq(): Promise<RabbitMq> {
  const url = process.env.AMQP_URL;
  return url ? { url, close: async () => {} } : startRabbitMq();
}
