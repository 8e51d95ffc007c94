// Fills the cache ahead of the tests, whose time limits leave no room for downloads and compiling.
import { installPrometheusParser, installProtoc } from "./conda.ts";
import { installGoPeer } from "./go.ts";
import { jvm } from "./java.ts";
import { installMsbPeer } from "./msb-peer.ts";
import { installNodePeer, installPythonPeer } from "./peers.ts";
import { PROXY_VERSION } from "./pulsar-proxy.ts";
import { installRabbitMq } from "./rabbitmq.ts";

/** Installs one release at a time, since Maven's local repository is not safe for several processes. */
async function installPulsars(): Promise<void> {
  await jvm({});
  await jvm({ version: "5.0.1" });
  await jvm({ version: PROXY_VERSION, artifact: "proxy" });
}

await Promise.all([
  installPulsars(),
  installGoPeer(),
  installNodePeer(),
  installPythonPeer(),
  installMsbPeer(),
  installRabbitMq(),
  installProtoc(),
  installPrometheusParser(),
]);
