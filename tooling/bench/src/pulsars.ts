import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connectOrStartPulsar, createCredentials, freePorts, type Pulsar, startPulsar } from "@pulsekit/testbed";
import type { Bench, Scenario } from "./suite.ts";

export type Addresses = Pick<Bench, "url" | "adminUrl" | "caFile">;

interface Running extends Pulsar {
  readonly tls?: Pick<Bench, "url" | "caFile">;
}

/** Empty if the broker does not say. */
export async function versionOf(adminUrl: string): Promise<string> {
  const response = await fetch(new URL("/admin/v2/brokers/version", adminUrl));
  return response.ok ? response.text() : "";
}

/** It has a second port with TLS, so that the TLS rows need no other broker. */
async function startOwnPulsar(version: string | undefined): Promise<Running> {
  const folder = await mkdtemp(join(tmpdir(), "pulsekit-bench-"));
  const remove = (): Promise<void> => rm(folder, { recursive: true });
  try {
    const credentials = await createCredentials(folder);
    const { certFile, keyFile } = credentials.certificate("broker");
    const port = await freePorts(1);
    const settings = { brokerServicePortTls: port, tlsCertificateFilePath: certFile, tlsKeyFilePath: keyFile };
    const pulsar = await startPulsar({ version, fullSpeed: true, settings });
    const tls = { url: `pulsar+ssl://127.0.0.1:${port}`, caFile: credentials.caFile };
    return { ...pulsar, tls, close: () => pulsar.close().finally(remove) };
  } catch (error) {
    await remove();
    throw error;
  }
}

/** The Pulsar that the scenario at hand needs. Only one is started at a time, so that no idle one takes CPU. */
export class Pulsars {
  #current: { readonly key: string; readonly pulsar: Running } | undefined;

  /** The cluster that the environment names serves, unless the scenario needs TLS or another release. */
  async get({ pulsarVersion: version, tls }: Pick<Scenario, "pulsarVersion" | "tls">): Promise<Addresses> {
    const { PULSAR_URL: givenUrl, PULSAR_ADMIN_URL: given } = process.env;
    const own = tls || !(givenUrl || given) || (version && given && (await versionOf(given)) !== version);
    const key = own ? `own ${version}` : "given";
    if (this.#current?.key !== key) {
      await this.close();
      this.#current = { key, pulsar: await (own ? startOwnPulsar(version) : connectOrStartPulsar()) };
    }
    const { url, adminUrl, tls: secure } = this.#current.pulsar;
    return { url, adminUrl, ...(tls && secure) };
  }

  async close(): Promise<void> {
    const pulsar = this.#current?.pulsar;
    this.#current = undefined;
    await pulsar?.close();
  }
}
