import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import type { ClusterOptions } from "@pulsekit/client";
import { PulsekitError } from "@pulsekit/contracts";
import { ignore } from "../config-reader.ts";
import { withResult } from "../errors.ts";
import type { Credentials } from "./authentication.ts";
import type { ServiceUrl } from "./service-url.ts";

/** The settings that apply to every cluster of a client, unless the cluster has its own. */
export interface ClusterDefaults {
  readonly credentials: Credentials | undefined;
  readonly trustPath: string | undefined;
  readonly certificatePath: string | undefined;
  readonly privateKeyPath: string | undefined;
  readonly verifyHostname: boolean;
  readonly allowInsecure: boolean;
  readonly listenerName: string | undefined;
}

export interface Cluster extends ClusterDefaults, ServiceUrl {}

/** Reads the files that the cluster needs. */
export async function clusterOptionsOf(cluster: Cluster): Promise<ClusterOptions> {
  const { url, credentials, trustPath, verifyHostname, allowInsecure, listenerName } = cluster;
  if (url === undefined) {
    const message = "The service URL names no usable host. Write pulsar://host:6650, with no user name or password";
    throw new PulsekitError("CONNECTION_FAILED", message, { retriable: false });
  }
  const trusted = async (): Promise<Buffer | undefined> =>
    trustPath === undefined ? undefined : readPem("tlsTrustCertsFilePath", trustPath);
  const auth = await credentials?.authentication(trusted);
  if (!cluster.secure) return { url, auth, listenerName };
  const ca = allowInsecure ? undefined : await trusted();
  return { url, auth, listenerName, tls: { ca, ...(await certificateOf(cluster)), verifyHostname, allowInsecure } };
}

async function certificateOf(cluster: Cluster): Promise<{ cert?: Buffer; key?: Buffer }> {
  const own = cluster.credentials?.certificate;
  if (own) {
    const cert = await readPem("AuthenticationTls.certificatePath", own.certificatePath);
    return { cert, key: await readPem("AuthenticationTls.privateKeyPath", own.privateKeyPath, "ConnectError") };
  }
  const { certificatePath = "", privateKeyPath = "" } = cluster;
  if (existsSync(certificatePath) && existsSync(privateKeyPath)) {
    const cert = await readPem("tlsCertificateFilePath", certificatePath);
    return { cert, key: await readPem("tlsPrivateKeyFilePath", privateKeyPath) };
  }
  if (certificatePath || privateKeyPath)
    ignore("ClientConfig", "tlsCertificateFilePath", "it and tlsPrivateKeyFilePath must both name a file that exists");
  return {};
}

/**
 * People sometimes paste a key in place of its path. So the error names only the option, and has no `cause`, because
 * Node's error would quote the path.
 */
async function readPem(option: string, path: string, ifUnreadable = "AuthenticationError"): Promise<Buffer> {
  const pem = await readFile(path).catch(({ code }: NodeJS.ErrnoException) => {
    throw withResult(new PulsekitError("TLS_FAILED", `Cannot read the file of ${option} (${code})`), ifUnreadable);
  });
  if (!pem.includes("-----BEGIN")) throw new PulsekitError("TLS_FAILED", `The file of ${option} is not in PEM format`);
  return pem;
}
