import { join } from "node:path";
import { type Credentials, createCredentials } from "./credentials.ts";
import { freePorts, LOOPBACK } from "./ports.ts";
import { adminText, launchStandalone, type PulsarOptions, type StandalonePulsar } from "./pulsar.ts";
import { inScratchFolder } from "./scratch.ts";

const PROVIDER = "org.apache.pulsar.broker.authentication.AuthenticationProvider";

export interface SecurePulsar extends StandalonePulsar, Credentials {
  readonly tlsUrl: string;
  readonly tlsAdminUrl: string;
}

/**
 * A standalone Pulsar with TLS, authorisation, and token, certificate and basic authentication. The plain ports need
 * credentials too.
 */
export function startSecurePulsar(options: PulsarOptions = {}): Promise<SecurePulsar> {
  return inScratchFolder(async (directory) => {
    const credentials = await createCredentials(directory);
    const { certFile, keyFile } = credentials.certificate("broker");
    const tlsPort = await freePorts(2);
    const adminToken = credentials.token("admin");
    const headers = { authorization: `Bearer ${adminToken}`, "content-type": "application/json" };
    const settings = {
      brokerServicePortTls: tlsPort,
      webServicePortTls: tlsPort + 1,
      tlsCertificateFilePath: certFile,
      tlsKeyFilePath: keyFile,
      tlsTrustCertsFilePath: credentials.caFile,
      authenticationEnabled: true,
      authenticationProviders: ["Token", "Tls", "Basic"].map((method) => PROVIDER + method).join(","),
      tokenSecretKey: `file://${join(directory, "secret")}`,
      basicAuthConf: `file://${join(directory, "htpasswd")}`,
      authorizationEnabled: true,
      superUserRoles: "admin",
      // The broker is its own client, for namespaces and transactions.
      brokerClientAuthenticationPlugin: "org.apache.pulsar.client.impl.auth.AuthenticationToken",
      brokerClientAuthenticationParameters: `token:${adminToken}`,
      brokerClientTrustCertsFilePath: credentials.caFile,
      ...options.settings,
    };
    const pulsar = await launchStandalone(directory, { ...options, settings }, headers);
    try {
      const grant = { method: "POST", headers, body: '["produce","consume"]' };
      await adminText(pulsar.adminUrl, "namespaces/public/default/permissions/app", grant);
    } catch (error) {
      await pulsar.close();
      throw error;
    }
    return {
      ...pulsar,
      ...credentials,
      tlsUrl: `pulsar+ssl://${LOOPBACK}:${tlsPort}`,
      tlsAdminUrl: `https://${LOOPBACK}:${tlsPort + 1}`,
    };
  });
}
