import { type Clock, PulsekitError, type Store } from "@pulsekit/contracts";
import { DEFAULT_MAX_MESSAGE_SIZE } from "@pulsekit/proto";
import { checkInteger, globalClock, refuseUnknownOptions, warnOfUnknownOptions } from "@pulsekit/support";
import type { BrokerAddress } from "./client-socket.ts";

/** The certificate and ports of the TLS listeners. */
export interface BrokerTlsOptions {
  /** The broker's certificate chain, as PEM. */
  readonly cert: string | Buffer;
  /** The certificate's private key, as PEM. */
  readonly key: string | Buffer;
  /** If set, a TLS client must present a certificate signed by this authority. Default: no certificate is required. */
  readonly clientCa?: string | Buffer | undefined;
  /** The port for `pulsar+ssl://`. Default 0, which picks a free port. */
  readonly port?: number | undefined;
  /** The port for `https://`. Default 0, which picks a free port. */
  readonly httpPort?: number | undefined;
}

/** How an embedded broker is set up. */
export interface BrokerOptions {
  /** The port of the binary protocol, on 127.0.0.1. Default 0, which picks a free port. */
  readonly port?: number | undefined;
  /** The port of admin REST and HTTP lookup. Default 0, which picks a free port. */
  readonly httpPort?: number | undefined;
  /** The maximum message size that the broker announces to clients, in bytes. Default 5,242,880, as in Pulsar. */
  readonly maxMessageSize?: number | undefined;
  /**
   * The most memory that messages may take, across all topics. With a `store`, messages are kept in the store and only
   * their index counts. Default 1 GiB.
   */
  readonly memoryLimitBytes?: number | undefined;
  /**
   * Whether the messages of a batch can be acked individually. Default true, as in Pulsar 4.2. With false, the broker
   * behaves like Pulsar 4.0 and earlier.
   */
  readonly batchIndexAcks?: boolean | undefined;
  /** Shared and key-shared delivery to a consumer pauses at this many unacked messages. Default 50,000. */
  readonly maxUnackedPerConsumer?: number | undefined;
  /** Shared and key-shared delivery pauses when a subscription has this many unacked messages. Default 200,000. */
  readonly maxUnackedPerSubscription?: number | undefined;
  /**
   * How often the broker pings each client, in milliseconds. A client that stays silent until the next ping is
   * disconnected. Default 30,000.
   */
  readonly keepAliveMs?: number | undefined;
  /** The address that a lookup gives for each listener name. Default: none. */
  readonly advertisedListeners?: Readonly<Record<string, BrokerAddress>> | undefined;
  /** Opens a TLS and an HTTPS port beside the plain ones. Default: off. */
  readonly tls?: BrokerTlsOptions | undefined;
  /**
   * The policies that apply where none has been set. With "pulsar", the broker deletes idle topics and the messages
   * that no subscription needs, as a new Pulsar cluster does. Default "keep", which deletes neither.
   */
  readonly defaults?: "keep" | "pulsar" | undefined;
  /** Where the broker keeps its data, such as `lmdbStore(folder)`. Default: in memory, until `close()`. */
  readonly store?: Store | undefined;
  /**
   * Namespaces to create at startup, along with their tenants, such as `["shop/orders"]`. Default: only Pulsar's own
   * namespaces exist.
   */
  readonly namespaces?: readonly string[] | undefined;
  /**
   * The clock for delays, timeouts and policies, such as `createTestClock()`. Default: `Date` and the global timers.
   */
  readonly clock?: Clock | undefined;
}

export type Settings = {
  readonly [Name in Exclude<keyof BrokerOptions, "tls" | "store">]-?: NonNullable<BrokerOptions[Name]>;
} & Pick<BrokerOptions, "tls" | "store">;

const MAX_PORT = 65_535;
const GIB = 2 ** 30;
const NAMESPACE = /^[-=:.\w]+\/[-=:.\w]+$/;
const GLOBAL_TIME: Clock = { now: () => Date.now(), after: (delayMs, action) => globalClock.after(delayMs, action) };

export function invalidOption(message: string): PulsekitError {
  return new PulsekitError("INVALID_OPTION", message);
}

/** Fills in the defaults. Throws `INVALID_OPTION`. */
export function resolveOptions(options: BrokerOptions): Settings {
  if (typeof options !== "object" || options === null)
    throw invalidOption("startBroker takes an object of options, such as { port: 6650 }");
  const settings: Settings = {
    port: checkInteger("port", options.port ?? 0, 0, MAX_PORT),
    httpPort: checkInteger("httpPort", options.httpPort ?? 0, 0, MAX_PORT),
    maxMessageSize: checkInteger("maxMessageSize", options.maxMessageSize ?? DEFAULT_MAX_MESSAGE_SIZE, 1, GIB),
    memoryLimitBytes: checkInteger("memoryLimitBytes", options.memoryLimitBytes ?? GIB, 1, 4 * GIB),
    batchIndexAcks: options.batchIndexAcks ?? true,
    maxUnackedPerConsumer: checkInteger(
      "maxUnackedPerConsumer",
      options.maxUnackedPerConsumer ?? 50_000,
      1,
      Number.MAX_SAFE_INTEGER,
    ),
    maxUnackedPerSubscription: checkInteger(
      "maxUnackedPerSubscription",
      options.maxUnackedPerSubscription ?? 200_000,
      1,
      Number.MAX_SAFE_INTEGER,
    ),
    keepAliveMs: checkInteger("keepAliveMs", options.keepAliveMs ?? 30_000, 1),
    advertisedListeners: { ...options.advertisedListeners },
    tls: options.tls,
    defaults: options.defaults ?? "keep",
    store: options.store,
    namespaces: options.namespaces ?? [],
    clock: options.clock ?? GLOBAL_TIME,
  };
  refuseUnknownOptions(options, settings, (name, advice) =>
    invalidOption(`startBroker has no option "${name}". ${advice}`),
  );
  if (settings.defaults !== "keep" && settings.defaults !== "pulsar")
    throw invalidOption('defaults must be "keep" or "pulsar"');
  if (typeof settings.batchIndexAcks !== "boolean") throw invalidOption("batchIndexAcks must be true or false");
  for (const [name, address] of Object.entries(settings.advertisedListeners))
    checkAddress(`advertisedListeners.${name}`, address);
  if (settings.tls !== undefined) checkTls(settings.tls);
  if (settings.store !== undefined && typeof settings.store?.open !== "function")
    throw invalidOption('store must be a store, such as lmdbStore("./data") from @pulsekit/store-lmdb');
  if (typeof settings.clock.now !== "function" || typeof settings.clock.after !== "function")
    throw invalidOption("clock must be a clock, such as createTestClock()");
  checkNamespaces(settings.namespaces);
  return settings;
}

function checkNamespaces(names: unknown): void {
  if (!Array.isArray(names)) throw invalidOption('namespaces must be a list, such as ["shop/orders"]');
  for (const name of names)
    if (typeof name !== "string" || !NAMESPACE.test(name))
      throw invalidOption(
        `Each of namespaces is a tenant and a name, such as "shop/orders", but one is "${String(name)}"`,
      );
}

export function checkAddress(name: string, address: BrokerAddress | undefined): void {
  if (!/^pulsar:\/\/./.test(address?.url ?? "")) throw invalidOption(`${name}.url must start with pulsar://`);
  // A `Broker` is accepted as an address, so its other properties must not cause a warning.
  if (!(address && "adminUrl" in address)) warnOfUnknownOptions(name, address, { url: true, tlsUrl: true });
  if (address?.tlsUrl !== undefined && !/^pulsar\+ssl:\/\/./.test(address.tlsUrl))
    throw invalidOption(`${name}.tlsUrl must start with pulsar+ssl://`);
}

function checkTls(tls: BrokerTlsOptions | null): void {
  if (!tls?.cert || !tls.key) throw invalidOption("tls needs cert and key, each as PEM text");
  if (tls.clientCa !== undefined && !String(tls.clientCa).includes("-----BEGIN"))
    throw invalidOption("tls.clientCa must be PEM text, not a file name");
  warnOfUnknownOptions(
    "startBroker.tls",
    tls,
    { cert: true, key: true, clientCa: true, port: true, httpPort: true },
    { hints: { ca: 'Did you mean "clientCa"?' } },
  );
  checkInteger("tls.port", tls.port ?? 0, 0, MAX_PORT);
  checkInteger("tls.httpPort", tls.httpPort ?? 0, 0, MAX_PORT);
}
