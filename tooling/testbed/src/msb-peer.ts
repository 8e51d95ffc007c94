import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { cached } from "./cache.ts";
import { run } from "./process.ts";

const LATEST = "1.2.2";
const WITH_MONITOR = "0.8.2";

// MSB puts the pid in two bytes of its ids, and throws on loading if it does not fit.
const PRELOAD = 'Object.defineProperty(process, "pid", { value: process.pid % 65536 });\n';

export interface MsbPeer {
  /**
   * For a Node process on RabbitMQ that can `require("msb")`, and `require("msb08")`, which has the channel monitor.
   */
  env(amqpUrl: string, serviceName: string): Record<string, string>;
}

/** The npm package `msb`, installed on first use. */
export async function installMsbPeer(): Promise<MsbPeer> {
  const directory = await cached(`peer-msb-${LATEST}-${WITH_MONITOR}`, async (cwd) => {
    const dependencies = { msb: LATEST, msb08: `npm:msb@${WITH_MONITOR}` };
    await writeFile(join(cwd, "package.json"), JSON.stringify({ private: true, dependencies }));
    await writeFile(join(cwd, "preload.cjs"), PRELOAD);
    await run(["npm", "install", "--prefix", cwd, "--ignore-scripts", "--no-audit", "--no-fund"], { cwd });
  });
  return {
    env(amqpUrl, serviceName) {
      const { hostname, port, username, password, pathname } = new URL(amqpUrl);
      return {
        NODE_PATH: join(directory, "node_modules"),
        NODE_OPTIONS: `--no-deprecation --require ${JSON.stringify(join(directory, "preload.cjs"))}`,
        MSB_BROKER_ADAPTER: "amqp",
        MSB_BROKER_HOST: hostname,
        MSB_BROKER_PORT: port || "5672",
        MSB_BROKER_USER: decodeURIComponent(username) || "guest",
        MSB_BROKER_PASS: decodeURIComponent(password) || "guest",
        MSB_AMQP_VHOST: decodeURIComponent(pathname.slice(1)) || "/",
        MSB_SERVICE_NAME: serviceName,
        MSB_SERVICE_VERSION: "1.0.0",
      };
    },
  };
}
