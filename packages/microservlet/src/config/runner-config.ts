import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { checkNamespace, type ServiceOptions } from "@pulsekit/bus";
import { describeError } from "@pulsekit/contracts";
import { warnOfUnknownOptions } from "@pulsekit/support";
import { DEFAULT_SHUTDOWN_TIMEOUT_MS } from "../host/host.ts";
import { type Config, type MicroserviceOptions, NONE } from "../microservlet.ts";
import { type BrokerConfig, readBrokerConfig } from "./broker-config.ts";
import { ConfigError, type ConfigLocation } from "./config-error.ts";
import { parseConfig } from "./parse-config.ts";
import { type Environment, resolveConfig } from "./resolve-config.ts";
import { Section, type Setting } from "./section.ts";

const MAX_FILE_BYTES = 1024 * 1024;
const MICROSERVLET_KEYS = [
  "microservletClass",
  "microservletNamespace",
  "group",
  "concurrency",
  "bindingKeys",
  "config",
];
const RUNNER_KEYS = [
  "microservlets",
  "serviceDetails",
  "brokerConfig",
  "requestOptions",
  "shutdownTimeoutMs",
  "health",
  "monitorAgent",
  "replyGroup",
];
// Files written for MSB's Java library have these, which mean nothing outside a JVM.
const JAVA_KEYS = ["brokerAdapterFactory", "validateMessage", "timerThreadPoolSize", "threadingConfig", "mdcLogging"];

/** A config file, checked and with the environment applied. */
export interface RunnerConfig {
  /** Module paths are relative to it. */
  readonly file: string;
  readonly service: ServiceOptions;
  readonly broker: BrokerConfig;
  readonly microservlets: readonly MicroservletConfig[];
  /** Everything outside `msbConfig`, which all microservlets see. */
  readonly config: Config;
  readonly responseTimeoutMs: number | undefined;
  readonly shutdownTimeoutMs: number;
  readonly monitorAgent: boolean | undefined;
  /** The `replyGroup` option of `createBus`. */
  readonly replyGroup?: string | undefined;
  /** Where to serve `/healthz` and `/readyz`, if anywhere. */
  readonly health: { readonly host: string; readonly port: number } | undefined;
  /** The value of `health.metrics`. With false, the health port does not serve `/metrics`. Default true. */
  readonly metrics?: boolean | undefined;
}

/** One microservlet of a config file. */
export interface MicroservletConfig {
  /** The value of `microservletClass`. */
  readonly module: string;
  /**
   * The value of `microservletNamespace`. It is empty if the file has none, and the namespace then comes from the
   * service that the class `serves`.
   */
  readonly namespace: string;
  readonly options: MicroserviceOptions;
  /** Finds where one of this microservlet's keys is in the file, for errors that are detected after loading. */
  locate(...path: string[]): ConfigLocation;
}

/** Where overrides come from. */
export interface LoadConfigOptions {
  /** Default: `process.env`. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined;
}

/** Reads an `msbConfig { ... }` file, or its JSON form. A mistake throws a `ConfigError`. */
export async function loadConfig(file: string, options: LoadConfigOptions = {}): Promise<RunnerConfig> {
  warnOfUnknownOptions("loadConfig", options, { env: true });
  const { env = process.env } = options;
  const bytes = await buffer(createReadStream(file, { end: MAX_FILE_BYTES })).catch((error: unknown) => {
    throw new ConfigError({ file }, `cannot be read: ${describeError(error)}`, error);
  });
  if (bytes.length > MAX_FILE_BYTES) throw new ConfigError({ file }, `is over the limit of ${MAX_FILE_BYTES} bytes`);
  if (!isUtf8(bytes)) throw new ConfigError({ file }, "is not UTF-8 text");
  return readConfig(bytes.toString(), file, env);
}

export function readConfig(text: string, file: string, env: Environment): RunnerConfig {
  const root = new Section(resolveConfig(parseConfig(text, file), file, env), file, [], env);
  if (!root.has("msbConfig"))
    throw new ConfigError(root.locate("msbConfig"), "missing. Put the settings in msbConfig { ... }");
  const section = root.section("msbConfig").allow([...MICROSERVLET_KEYS, ...RUNNER_KEYS], JAVA_KEYS);
  const { msbConfig: _, ...config } = root.toPlain();
  const microservlets = readMicroservlets(section);
  const health = section.section("health").allow(["port", "host", "metrics"]);
  const port = health.setting("port", "MSB_HEALTH_PORT")?.integer(0, 65_535);
  return {
    file,
    service: readService(section.section("serviceDetails"), microservlets[0]?.module ?? file),
    broker: readBrokerConfig(section.section("brokerConfig")),
    microservlets,
    config,
    responseTimeoutMs: section
      .section("requestOptions")
      .allow(["responseTimeout"])
      .setting("responseTimeout")
      ?.integer(1),
    shutdownTimeoutMs:
      section.setting("shutdownTimeoutMs", "MSB_SHUTDOWN_TIMEOUT_MS")?.integer(0) ?? DEFAULT_SHUTDOWN_TIMEOUT_MS,
    monitorAgent: section.setting("monitorAgent")?.boolean(),
    replyGroup: topicSegment(section.setting("replyGroup")),
    metrics: health.setting("metrics", "MSB_HEALTH_METRICS")?.boolean(),
    health:
      port === undefined ? undefined : { port, host: health.setting("host", "MSB_HEALTH_HOST")?.name() ?? "127.0.0.1" },
  };
}

function readMicroservlets(section: Section): MicroservletConfig[] {
  const broker = section.section("brokerConfig");
  const listed = section
    .sections("microservlets")
    .map((each) => readMicroservlet(each.allow(MICROSERVLET_KEYS), broker, false));
  const hasOwn = listed.length === 0 || MICROSERVLET_KEYS.some((key) => section.has(key));
  const all = hasOwn ? [readMicroservlet(section, broker, true), ...listed] : listed;
  checkGroups(all.filter(({ namespace }) => namespace !== ""));
  return all;
}

/** Throws if two different classes would share one subscription. */
export function checkGroups(all: readonly MicroservletConfig[]): void {
  const owners = new Map<string, string>();
  for (const entry of all.filter(({ namespace, options }) => namespace !== NONE && options.group !== false)) {
    const subscription = `${entry.namespace} ${entry.options.group ?? ""}`;
    const owner = owners.get(subscription) ?? entry.module;
    if (owner !== entry.module)
      throw new ConfigError(
        entry.locate("group"),
        `${owner} is on this namespace too, and would take half the requests. Give each a group`,
      );
    owners.set(subscription, owner);
  }
}

function readMicroservlet(section: Section, broker: Section, overridable: boolean): MicroservletConfig {
  const setting = (key: string, variable: string): Setting | undefined =>
    overridable ? section.setting(key, variable) : section.setting(key);
  const module = setting("microservletClass", "MSB_MICROSERVLET_CLASS");
  if (module === undefined)
    throw new ConfigError(
      section.locate("microservletClass"),
      "missing. Add a line such as microservletClass = ./my-service.ts",
    );
  const namespace = readNamespace(setting("microservletNamespace", "MSB_MICROSERVLET_NAMESPACE"));
  const group = (section.setting("group") ?? broker.setting("groupId"))?.name();
  return {
    module: module.name(),
    namespace,
    options: {
      group: group === "false" ? false : group,
      concurrency: (section.setting("concurrency") ?? broker.setting("prefetchCount"))?.integer(1, 65_535),
      bindingKeys: section.strings("bindingKeys"),
      config: section.section("config").toPlain(),
    },
    locate: (...path) => (path[0] === "microservletClass" ? module.location : section.locate(...path)),
  };
}

function readNamespace(setting: Setting | undefined): string {
  if (setting === undefined) return "";
  try {
    if (setting.text !== NONE) checkNamespace(setting.text);
  } catch (error) {
    throw new ConfigError(setting.location, describeError(error));
  }
  return setting.text;
}

function readService(section: Section, firstModule: string): ServiceOptions {
  section.allow(["name", "version", "instanceId"]);
  const instanceId = topicSegment(section.setting("instanceId", "MSB_SERVICE_INSTANCE_ID"));
  return {
    name: section.setting("name", "MSB_SERVICE_NAME")?.name() ?? nameAfter(firstModule),
    version: section.setting("version", "MSB_SERVICE_VERSION")?.text,
    instanceId,
  };
}

/** Reads a setting that becomes the last segment of a reply topic's name. */
function topicSegment(setting: Setting | undefined): string | undefined {
  if (setting === undefined || /^(?!.*-partition-\d+$)[a-z0-9-]{1,64}$/.test(setting.text)) return setting?.text;
  throw new ConfigError(setting.location, 'expected up to 64 of a-z, 0-9 and "-", not ending in -partition-N');
}

/** "date-extractor" for both ./src/date-extractor.ts and ./date-extractor/dist/index.js. */
function nameAfter(module: string): string {
  const parts = module.replace(/\.[cm]?[jt]s$/, "").split(/[/\\]/);
  return parts.findLast((part) => !["", ".", "..", "index", "src", "dist"].includes(part)) ?? "microservlet";
}
