import type { ClientOptions } from "@pulsekit/client";
import { ConfigReader, isObject, MAX_INT32, toInt64 } from "../config-reader.ts";
import { invalidOption, typeError } from "../errors.ts";
import { LogLevel } from "../log.ts";
import type { AutoClusterFailoverConfig, ClientConfig, LogHandler, ServiceInfo } from "../types/api.ts";
import { credentialsOf } from "./authentication.ts";
import { type Cluster, type ClusterDefaults, clusterOptionsOf } from "./cluster.ts";
import { parseServiceUrl } from "./service-url.ts";

export interface ClientSettings {
  /**
   * Reads the files that the options name. The constructor checks the options, but files are read only on connecting.
   */
  readonly loadOptions: () => Promise<ClientOptions>;
  readonly looksUpByHttp: boolean;
  readonly operationTimeoutMs: number;
  readonly statsIntervalMs: number;
  readonly maxOpening: number;
  readonly listenerThreads: number;
  readonly log: LogHandler | undefined;
  readonly logLevel: number;
}

const URL_REQUIRED = "Service URL is required and must be specified as a string";
const PROVIDER = "serviceUrlProvider";
const MAX_UINT32 = 2 ** 32 - 1;

export function readClientConfig(given: ClientConfig): ClientSettings {
  if (given === undefined || given === null) {
    const text = `Cannot read properties of ${String(given)} (reading 'tlsTrustCertsFilePath')`;
    throw typeError(text, "ClientConfig must be an object");
  }
  return ConfigReader.read("ClientConfig", given, (config) => {
    const [url, provider] = [config.raw("serviceUrl"), config.raw(PROVIDER)];
    if (provider !== undefined && url !== undefined)
      throw invalidOption("Only one of serviceUrl or serviceUrlProvider can be configured");
    if (provider === undefined && url === undefined)
      throw invalidOption(`${URL_REQUIRED} unless serviceUrlProvider is configured`);
    if (provider === undefined && (typeof url !== "string" || url === "")) throw invalidOption(URL_REQUIRED);
    const defaults = readDefaults(config);
    const clusters =
      provider === undefined ? onlyCluster(readCluster(url as string, "", defaults)) : readFailover(provider, defaults);
    const operationTimeoutMs = millisecondsOf(config.int32("operationTimeoutSeconds", 1) ?? 30);
    const connectTimeoutMs = config.int32("connectionTimeoutMs", 1);
    config.int32("ioThreads");
    return {
      loadOptions: async () => ({ ...(await clusters()), operationTimeoutMs, connectTimeoutMs }),
      looksUpByHttp: url?.startsWith("http") ?? false,
      operationTimeoutMs,
      statsIntervalMs: millisecondsOf(config.uint32("statsIntervalInSeconds") ?? 600),
      maxOpening: config.int32("concurrentLookupRequest", 1) ?? 50_000,
      listenerThreads: config.int32("messageListenerThreads", 1) ?? 1,
      log: config.typed("log", "function"),
      logLevel: config.int32("logLevel") ?? LogLevel.INFO,
    };
  });
}

function millisecondsOf(seconds: number): number {
  return Math.min(seconds * 1000, MAX_INT32);
}

function readDefaults(config: ConfigReader<ClientConfig>): ClusterDefaults {
  const authentication = config.raw("authentication");
  const credentials = credentialsOf(authentication);
  if (authentication && !credentials)
    config.ignore("authentication", "it must be made by a class such as Pulsar.AuthenticationToken");
  return {
    credentials,
    trustPath: config.text("tlsTrustCertsFilePath"),
    certificatePath: config.text("tlsCertificateFilePath"),
    privateKeyPath: config.text("tlsPrivateKeyFilePath"),
    verifyHostname: config.flag("tlsValidateHostname") ?? false,
    allowInsecure: config.flag("tlsAllowInsecureConnection") ?? false,
    listenerName: config.name("listenerName"),
  };
}

function onlyCluster(cluster: Cluster): ClientSettings["loadOptions"] {
  return () => clusterOptionsOf(cluster);
}

function readFailover(given: AutoClusterFailoverConfig, defaults: ClusterDefaults): ClientSettings["loadOptions"] {
  if (!isObject(given)) throw invalidOption(`${PROVIDER} must be an object`);
  return ConfigReader.read(PROVIDER, given, (provider) => {
    const [first, others] = [provider.raw("primary"), provider.raw("secondary")];
    if (first === undefined) throw invalidOption(`${PROVIDER}.primary is required`);
    const primary = readCluster(first, `${PROVIDER}.primary`, defaults);
    if (!Array.isArray(others)) throw invalidOption(`${PROVIDER}.secondary is required and must be an array`);
    if (others.length === 0) throw invalidOption(`${PROVIDER}.secondary must contain at least one service`);
    const secondaries = Array.from(others, (each, index) =>
      readCluster(each, `${PROVIDER}.secondary[${index}]`, defaults),
    );
    const count = (name: "checkIntervalMs" | "failoverThreshold" | "switchBackThreshold", fallback: number): number => {
      const raw = provider.raw(name) ?? fallback;
      const value = typeof raw === "number" ? toInt64(raw) : 0;
      if (value < 1 || value > MAX_UINT32) throw invalidOption(`${PROVIDER}.${name} must be a positive number`);
      return value;
    };
    const checkIntervalMs = Math.min(count("checkIntervalMs", 5000), MAX_INT32);
    // The client measures time from the first of the checks, so n checks span n - 1 intervals.
    const timeOf = (checks: number): number => Math.min((checks - 1) * checkIntervalMs, MAX_INT32);
    const timing = {
      checkIntervalMs,
      switchAfterMs: timeOf(count("failoverThreshold", 1)),
      switchBackAfterMs: timeOf(count("switchBackThreshold", 1)),
    };
    return async () => ({
      ...(await clusterOptionsOf(primary)),
      failover: { ...timing, secondaries: await Promise.all(secondaries.map(clusterOptionsOf)) },
    });
  });
}

function readCluster(info: ServiceInfo, name: string, defaults: ClusterDefaults): Cluster {
  if (info === "") throw invalidOption(`${name} service URL must be a non-empty string`);
  if (typeof info === "string") return { ...defaults, ...parseServiceUrl(info) };
  if (!isObject(info)) throw invalidOption(`${name} must be a service URL string or service info object`);
  return ConfigReader.read(name, info, (service) => {
    const url = service.raw("serviceUrl");
    if (typeof url !== "string" || url === "")
      throw invalidOption(`${name}.serviceUrl is required and must be a non-empty string`);
    const authentication = service.raw("authentication");
    const credentials = authentication === undefined ? defaults.credentials : credentialsOf(authentication);
    if (authentication !== undefined && !credentials) {
      const subject = isObject(authentication) ? "Authentication" : `${name}.authentication`;
      throw invalidOption(`${subject} must be a Pulsar authentication object`);
    }
    const trustPath = service.raw("tlsTrustCertsFilePath") ?? defaults.trustPath ?? "";
    if (typeof trustPath !== "string") throw invalidOption(`${name}.tlsTrustCertsFilePath must be a string`);
    return { ...defaults, ...parseServiceUrl(url), credentials, trustPath: trustPath || undefined };
  });
}
