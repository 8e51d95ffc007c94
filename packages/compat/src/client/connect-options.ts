import { readFile } from "node:fs/promises";
import type { ClientOptions, ClusterOptions, FailoverOptions } from "@pulsekit/client";
import { describeError, PulsekitError } from "@pulsekit/contracts";
import { checkConfig, isText, positive, type Rules } from "../config-check.ts";
import { invalidOption } from "../errors.ts";
import { loginOf } from "./authentication.ts";
import type { AutoClusterFailoverConfig, ClientConfig, ServiceInfo } from "./config.ts";

/** The constructor checks at once, but files are read only to connect. */
type Loader<Options> = () => Promise<Options>;

const RULES: Rules<ClientConfig> = {
  serviceUrl: "unchecked",
  serviceUrlProvider: "unchecked",
  authentication: "object",
  operationTimeoutSeconds: "number",
  connectionTimeoutMs: "number",
  ioThreads: "number",
  messageListenerThreads: "number",
  concurrentLookupRequest: "number",
  tlsTrustCertsFilePath: "string",
  tlsCertificateFilePath: "string",
  tlsPrivateKeyFilePath: "string",
  tlsValidateHostname: "boolean",
  tlsAllowInsecureConnection: "boolean",
  statsIntervalInSeconds: "number",
  listenerName: "string",
  log: "function",
  logLevel: [0, 1, 2, 3],
};
/** Catches at once what pulsar-client's constructor does: a wrong scheme, or a last port that is not a number. */
const SERVICE_URL = /^(pulsar(\+ssl)?|https?):\/\/(.*[,;])?(\[.+\]|[^:/]+)(:\d+)?\/?$/;
const URL_REQUIRED = "Service URL is required and must be specified as a string";

export function operationTimeoutOf(config: ClientConfig): number {
  return (positive(config.operationTimeoutSeconds) ?? 30) * 1000;
}

export function connectOptionsOf(given: ClientConfig): Loader<ClientOptions> {
  checkConfig("ClientConfig", given, RULES);
  const config = { ...given };
  const { serviceUrl, serviceUrlProvider: provider } = config;
  if (provider != null && serviceUrl != null)
    throw invalidOption("Only one of serviceUrl or serviceUrlProvider can be configured");
  if (provider == null && serviceUrl == null)
    throw invalidOption(`${URL_REQUIRED} unless serviceUrlProvider is configured`);
  if (provider == null && !isText(serviceUrl)) throw invalidOption(URL_REQUIRED);
  const clusters = provider == null ? clusterOf(serviceUrl as string, "", config) : failoverOf(provider, config);
  return async () => ({
    ...(await clusters()),
    operationTimeoutMs: operationTimeoutOf(config),
    connectTimeoutMs: positive(config.connectionTimeoutMs),
  });
}

function failoverOf(provider: AutoClusterFailoverConfig, config: ClientConfig): Loader<ClientOptions> {
  const name = "serviceUrlProvider";
  checkConfig(name, provider, {
    primary: "unchecked",
    secondary: "unchecked",
    checkIntervalMs: "unchecked",
    failoverThreshold: "unchecked",
    switchBackThreshold: "unchecked",
  });
  if (provider.primary == null) throw invalidOption(`${name}.primary is required`);
  const primary = clusterOf(provider.primary, `${name}.primary`, config);
  if (!Array.isArray(provider.secondary)) throw invalidOption(`${name}.secondary is required and must be an array`);
  if (provider.secondary.length === 0) throw invalidOption(`${name}.secondary must contain at least one service`);
  const secondaries = provider.secondary.map((each, index) => clusterOf(each, `${name}.secondary[${index}]`, config));
  const count = (option: "checkIntervalMs" | "failoverThreshold" | "switchBackThreshold", fallback: number): number => {
    const value = provider[option] ?? fallback;
    if (typeof value !== "number" || !positive(value))
      throw invalidOption(`${name}.${option} must be a positive number`);
    return Math.trunc(value);
  };
  const checkIntervalMs = count("checkIntervalMs", 5000);
  // The first check that counts starts the client's clock.
  const timing: Omit<FailoverOptions, "secondaries"> = {
    checkIntervalMs,
    switchAfterMs: (count("failoverThreshold", 1) - 1) * checkIntervalMs,
    switchBackAfterMs: (count("switchBackThreshold", 1) - 1) * checkIntervalMs,
  };
  return async () => ({
    ...(await primary()),
    failover: { ...timing, secondaries: await Promise.all(secondaries.map((load) => load())) },
  });
}

function clusterOf(info: ServiceInfo, name: string, config: ClientConfig): Loader<ClusterOptions> {
  const own = serviceOf(info, name);
  const url = own.serviceUrl;
  if (!SERVICE_URL.test(url))
    throw invalidOption("Invalid service URL: use pulsar://host:port, or pulsar+ssl://, http:// or https://");
  const login =
    loginOf(own.authentication, `${name}.authentication`) ?? loginOf(config.authentication, "Authentication");
  const secure = /^(pulsar\+ssl|https):/.test(url);
  if (login?.certificate && !secure) throw invalidOption("AuthenticationTls needs a pulsar+ssl:// or https:// URL");
  return async () => {
    const oauth2 = login && "oauth2" in login.auth ? login.auth.oauth2 : undefined;
    const ca = secure || oauth2 ? await readPem(own.tlsTrustCertsFilePath ?? config.tlsTrustCertsFilePath) : undefined;
    const auth = oauth2 ? { oauth2: { ...oauth2, ca } } : login?.auth;
    const cluster = { url, auth, listenerName: config.listenerName || undefined };
    if (!secure) return cluster;
    const tls = {
      ca,
      cert: await readPem(login?.certificate?.certificatePath ?? config.tlsCertificateFilePath),
      key: await readPem(login?.certificate?.privateKeyPath ?? config.tlsPrivateKeyFilePath),
      verifyHostname: config.tlsValidateHostname ?? false,
      allowInsecure: config.tlsAllowInsecureConnection ?? false,
    };
    return { ...cluster, tls };
  };
}

function serviceOf(info: ServiceInfo, name: string): Exclude<ServiceInfo, string> {
  if (info === "") throw invalidOption(`${name} service URL must be a non-empty string`);
  if (typeof info === "string") return { serviceUrl: info };
  if (typeof info !== "object" || info === null)
    throw invalidOption(`${name} must be a service URL string or service info object`);
  if (!isText(info.serviceUrl)) throw invalidOption(`${name}.serviceUrl is required and must be a non-empty string`);
  checkConfig(name, info, { serviceUrl: "string", authentication: "unchecked", tlsTrustCertsFilePath: "string" });
  return { ...info };
}

async function readPem(path: string | undefined): Promise<Buffer | undefined> {
  if (!path) return undefined;
  try {
    return await readFile(path);
  } catch (cause) {
    throw new PulsekitError("TLS_FAILED", `Cannot read a TLS file: ${describeError(cause)}`, { cause });
  }
}
