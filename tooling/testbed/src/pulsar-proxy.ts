import { join } from "node:path";
import { createCredentials } from "./credentials.ts";
import { jvm } from "./java.ts";
import { freePorts, LOOPBACK } from "./ports.ts";
import type { Pulsar } from "./pulsar.ts";
import { inScratchFolder } from "./scratch.ts";
import { type ServerControl, ServerProcess } from "./server-process.ts";
import { type Settings, writeSettings } from "./settings.ts";

/** The newest proxy whose jars all resolve from Maven. It serves newer brokers too. */
export const PROXY_VERSION = "3.0.0";

export interface PulsarProxyOptions {
  /** Proxy settings that override the testbed's defaults. */
  readonly settings?: Settings | undefined;
}

/** `url` and `adminUrl` are the plain ports. On the TLS ports the proxy ends TLS, and talks to brokers without it. */
export interface PulsarProxy extends Pulsar, ServerControl {
  readonly tlsUrl: string;
  readonly tlsAdminUrl: string;
  /** The certificate authority that signed the proxy's certificate, which is valid only for 127.0.0.1. */
  readonly caFile: string;
}

/**
 * Starts Apache Pulsar's own proxy in front of `brokers`, whose `url` may list several brokers. Closing the proxy
 * leaves them running.
 */
export function startPulsarProxy(
  brokers: Pick<Pulsar, "url" | "adminUrl">,
  options: PulsarProxyOptions = {},
): Promise<PulsarProxy> {
  return inScratchFolder(async (directory) => {
    const java = await jvm({ version: PROXY_VERSION, artifact: "proxy" });
    const credentials = await createCredentials(directory);
    const { certFile, keyFile } = credentials.certificate("broker");
    const port = await freePorts(4);
    const [httpPort, tlsPort, httpsPort] = [port + 1, port + 2, port + 3];
    const adminUrl = `http://${LOOPBACK}:${httpPort}`;
    await writeSettings(join(directory, "proxy.conf"), {
      clusterName: "standalone",
      bindAddress: LOOPBACK,
      advertisedAddress: LOOPBACK,
      servicePort: port,
      webServicePort: httpPort,
      servicePortTls: tlsPort,
      webServicePortTls: httpsPort,
      tlsCertificateFilePath: certFile,
      tlsKeyFilePath: keyFile,
      brokerServiceURL: brokers.url,
      brokerWebServiceURL: brokers.adminUrl,
      // By default the proxy dials any host, but only on ports 6650 and 6651.
      brokerProxyAllowedHostNames: LOOPBACK,
      brokerProxyAllowedIPAddresses: LOOPBACK,
      brokerProxyAllowedTargetPorts: "*",
      ...options.settings,
    });
    const server = new ServerProcess({
      name: "proxy",
      directory,
      command: [
        ...java,
        ...["-Dlog.level=info", "org.apache.pulsar.proxy.server.ProxyServiceStarter", "--config", "proxy.conf"],
      ],
      // HTTP starts last, so any answer will do.
      isReady: () => fetch(`${adminUrl}/status.html`, { method: "HEAD" }).then(() => true),
    });
    await server.start();
    return {
      url: `pulsar://${LOOPBACK}:${port}`,
      adminUrl,
      tlsUrl: `pulsar+ssl://${LOOPBACK}:${tlsPort}`,
      tlsAdminUrl: `https://${LOOPBACK}:${httpsPort}`,
      caFile: credentials.caFile,
      ...server.control(),
      close: () => server.kill(),
    };
  });
}
