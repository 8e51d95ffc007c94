import type { Clock, Logger, WaitOptions } from "@pulsekit/contracts";
import { type OptionReader, type RetryPolicy, readOptions, warnOnce } from "@pulsekit/support";
import { type AuthOptions, createAuthentication, readTlsOptions, type TlsOptions } from "@pulsekit/support/net";
import { ageOfRelease } from "./broker-faults.ts";
import { parseServiceUrl } from "./connection/address.ts";
import { clientError } from "./errors.ts";
import type { Interceptor } from "./interceptor.ts";
import type { ClusterSettings } from "./lookup/cluster.ts";
import type { FailoverSettings } from "./lookup/cluster-set.ts";
import { type Timing, timingOf } from "./timing.ts";

/** Where a cluster is, and how to authenticate with it. */
export interface ClusterOptions {
  /** `pulsar://`, `pulsar+ssl://`, `http://` or `https://`, with one host or several separated by commas. */
  readonly url: string;
  readonly auth?: AuthOptions | undefined;
  readonly tls?: TlsOptions | undefined;
  /** Which of the brokers' advertised listeners to use. Default: the brokers choose. */
  readonly listenerName?: string | undefined;
  /**
   * The release of the oldest broker behind Pulsar's proxy, such as "4.0.7". The release decides which workarounds the
   * client uses, and the proxy hides it. This option has no effect without a proxy. Default: the client estimates each
   * broker's release with a test request.
   */
  readonly brokerVersion?: string | undefined;
}

/** Standby clusters, and when to move between them. */
export interface FailoverOptions {
  /**
   * The standby clusters, in order of preference. Each needs its own credentials: the primary's are never sent to it.
   */
  readonly secondaries: readonly (string | ClusterOptions)[];
  /** The time between health checks. Default 5,000. */
  readonly checkIntervalMs?: number | undefined;
  /** How long the current cluster must be unavailable before the client switches to another. Default 30,000. */
  readonly switchAfterMs?: number | undefined;
  /** How long the primary must be available again before the client switches back to it. Default 60,000. */
  readonly switchBackAfterMs?: number | undefined;
}

/** The options of `connect`. */
export interface ClientOptions extends ClusterOptions, WaitOptions {
  /** The time limit for opening a connection, including its handshake. Default 10,000. */
  readonly connectTimeoutMs?: number | undefined;
  /** The time limit for one request, and for all the attempts to create a producer or consumer. Default 30,000. */
  readonly operationTimeoutMs?: number | undefined;
  /**
   * The number of connections to each broker, from 1 to 256. A topic that reaches its publish rate limit stalls
   * everything on its connection. While the client produces to fewer topics than this number, each topic has a
   * connection to itself. Default 1.
   */
  readonly connectionsPerBroker?: number | undefined;
  /** The time between pings; 0 turns pings off. Default 30,000. */
  readonly keepAliveMs?: number | undefined;
  /** The delay before a retry, which doubles up to `maxReconnectDelayMs`. Default 100. */
  readonly minReconnectDelayMs?: number | undefined;
  /** Default 60,000. */
  readonly maxReconnectDelayMs?: number | undefined;
  /**
   * How often to look for new partitions, and for new topics that match a pattern; 0 turns this off. Default 60,000.
   */
  readonly topicRefreshMs?: number | undefined;
  /** The bytes that all producers together may hold in unconfirmed sends. Default 64 MiB. */
  readonly memoryLimitBytes?: number | undefined;
  /**
   * The prefix of every subscription name that Pulsekit generates, such as a reader's. If the namespace's
   * `subscriptionAuthMode` is Prefix, set this to the role. Names that you supply are not changed. Default: none.
   */
  readonly subscriptionPrefix?: string | undefined;
  readonly failover?: FailoverOptions | undefined;
  readonly interceptors?: readonly Interceptor[] | undefined;
  /** The clock for delays and timeouts, such as `createTestClock()` of `@pulsekit/broker`. Default: real time. */
  readonly clock?: Clock | undefined;
  /** Default: nothing is logged. */
  readonly logger?: Logger | undefined;
}

export interface ClientSettings extends ClusterSettings, Timing, Omit<RetryPolicy, keyof Timing> {
  readonly connectionsPerBroker: number;
  readonly topicRefreshMs: number;
  readonly memoryLimitBytes: number;
  readonly subscriptionPrefix: string | undefined;
  readonly failover: FailoverSettings | undefined;
  readonly interceptors: readonly Interceptor[];
  readonly logger: Logger | undefined;
}

export function readClientOptions(urlOrOptions: string | ClientOptions, misplaced?: unknown): ClientSettings {
  if (urlOrOptions === undefined)
    throw clientError("INVALID_OPTION", "connect takes a URL such as pulsar://host:6650, not undefined");
  // Credentials and TLS settings in a second argument would otherwise be ignored silently.
  if (typeof misplaced === "object" && misplaced !== null)
    throw clientError("INVALID_OPTION", "connect takes one argument: write connect({ url, ...options })");
  return readOptions("connect", withUrl(urlOrOptions), (options) => {
    readSignal(options);
    const minReconnectDelayMs = options.integer("minReconnectDelayMs", 100, 1);
    const timing = {
      ...timingOf(options.methods("clock", ["now", "after"]), minReconnectDelayMs),
      connectTimeoutMs: options.integer("connectTimeoutMs", 10_000, 1),
      operationTimeoutMs: options.integer("operationTimeoutMs", 30_000, 1),
      keepAliveMs: options.integer("keepAliveMs", 30_000),
    };
    const logger = options.methods("logger", ["debug", "info", "warn", "error"]);
    const isObjectList = (list: unknown): boolean =>
      Array.isArray(list) && list.every((each) => typeof each === "object" && each !== null);
    return {
      ...timing,
      ...readCluster(options, logger),
      minReconnectDelayMs,
      maxReconnectDelayMs: options.integer(
        "maxReconnectDelayMs",
        Math.max(60_000, minReconnectDelayMs),
        minReconnectDelayMs,
      ),
      connectionsPerBroker: options.integer("connectionsPerBroker", 1, 1, 256),
      topicRefreshMs: options.integer("topicRefreshMs", 60_000),
      memoryLimitBytes: options.integer("memoryLimitBytes", 64 * 1024 * 1024, 1, Number.MAX_SAFE_INTEGER),
      subscriptionPrefix: options.text("subscriptionPrefix"),
      interceptors: [...(options.checked("interceptors", "an array of objects", isObjectList) ?? [])],
      logger,
      failover: options.group("failover", (failover) => {
        const secondaries = failover.raw("secondaries");
        if (!Array.isArray(secondaries) || secondaries.length === 0)
          throw failover.invalid("secondaries", "must list at least one cluster");
        return {
          secondaries: secondaries.map((each: string | ClusterOptions) => ({
            ...timing,
            ...readOptions("connect.failover.secondaries", withUrl(each), (cluster) => readCluster(cluster, logger)),
          })),
          checkIntervalMs: failover.integer("checkIntervalMs", 5000, 1),
          switchAfterMs: failover.integer("switchAfterMs", 30_000),
          switchBackAfterMs: failover.integer("switchBackAfterMs", 60_000),
        };
      }),
    };
  });
}

/** A subscription's name under a prefix, in the form that Pulsar suggests. */
export function prefixed(prefix: string | undefined, name: string): string {
  return prefix ? `${prefix}-${name}` : name;
}

export function readSignal<Options extends WaitOptions>(options: OptionReader<Options>): void {
  options.methods("signal", ["addEventListener", "throwIfAborted"]);
}

function withUrl<Options extends ClusterOptions>(urlOrOptions: string | Options): Options {
  return typeof urlOrOptions === "string" ? ({ url: urlOrOptions } as Options) : urlOrOptions;
}

function readCluster<Options extends ClusterOptions>(
  options: OptionReader<Options>,
  logger: Logger | undefined,
): Pick<ClusterSettings, "url" | "auth" | "tls" | "listenerName" | "brokerAge"> {
  const cluster = options as OptionReader<object> as OptionReader<ClusterOptions>;
  const { shown: url, addresses, hadCredentials } = parseServiceUrl(cluster.requiredText("url"));
  if (hadCredentials) warnOnce("The user and password in the service URL are ignored. They belong in `auth`", logger);
  const secure = addresses.some((address) => address.tls);
  const tls = cluster.group("tls", readTlsOptions);
  if (!secure && (tls?.ca ?? tls?.cert))
    throw cluster.invalid("tls", "would have no effect: the URL must start with pulsar+ssl:// or https://");
  const auth = cluster.raw("auth") ?? (tls?.cert ? { method: "tls", credentials: () => "" } : undefined);
  const release = cluster.text("brokerVersion");
  const brokerAge = release === undefined ? undefined : ageOfRelease(release);
  if (release !== undefined && !brokerAge) throw cluster.invalid("brokerVersion", 'must be a release such as "4.0.7"');
  return {
    url,
    tls,
    brokerAge,
    auth: auth === undefined ? undefined : createAuthentication(auth),
    listenerName: cluster.text("listenerName"),
  };
}
