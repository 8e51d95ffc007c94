import { inspect } from "node:util";
import { ConfigError } from "./config-error.ts";
import type { Section, Setting } from "./section.ts";

/** The broker that a config file asks for. */
export interface BrokerConfig {
  /** `pulsar://`, `pulsar+ssl://`, `amqp://` or `amqps://`. Absent if neither the file nor the environment has one. */
  readonly url: string | undefined;
  /** The `subscriptionPrefix` option of `connect`. */
  readonly subscriptionPrefix?: string | undefined;
  /** The options of `pulsarTransport`. */
  readonly pulsar: {
    readonly namespace: string | undefined;
    readonly replyNamespace: string | undefined;
    readonly durable?: boolean | undefined;
    readonly maxRequestsInFlight?: number | undefined;
    readonly maxQueuedRequests?: number | undefined;
  };
  /** The options of `amqpTransport`, besides the URL. */
  readonly amqp: {
    readonly durable: boolean | undefined;
    readonly exchangeType: "fanout" | "topic" | undefined;
    readonly heartbeatSeconds: number | undefined;
    readonly minReconnectDelayMs: number | undefined;
  };
}

const KEYS = [
  ...["url", "groupId", "prefetchCount", "pulsarNamespace", "replyNamespace", "subscriptionPrefix"],
  ...["pulsarDurable", "maxRequestsInFlight", "maxQueuedRequests"],
  ...["host", "port", "username", "password", "virtualHost", "useSSL"],
  ...["durable", "defaultExchangeType", "heartbeatIntervalSec", "networkRecoveryIntervalMs"],
];

export function readBrokerConfig(section: Section): BrokerConfig {
  section.allow(KEYS, ["charsetName"]);
  section.setting("charsetName")?.oneOf("utf-8");
  const config: BrokerConfig = {
    url: readUrl(section),
    subscriptionPrefix: section.setting("subscriptionPrefix")?.name(),
    pulsar: {
      namespace: pulsarNamespace(section.setting("pulsarNamespace")),
      replyNamespace: pulsarNamespace(section.setting("replyNamespace")),
      // The key `durable` applies to RabbitMQ only. A file that has it next to a Pulsar URL must keep its persistent
      // topics, so Pulsar has a separate key.
      durable: section.setting("pulsarDurable", "MSB_BROKER_PULSAR_DURABLE")?.boolean(),
      maxRequestsInFlight: section.setting("maxRequestsInFlight")?.integer(1),
      maxQueuedRequests: section.setting("maxQueuedRequests")?.integer(0),
    },
    amqp: {
      durable: section.setting("durable")?.boolean(),
      exchangeType: section.setting("defaultExchangeType")?.oneOf("fanout", "topic"),
      heartbeatSeconds: section.setting("heartbeatIntervalSec")?.integer(0, 65_535),
      minReconnectDelayMs: section.setting("networkRecoveryIntervalMs")?.integer(1),
    },
  };
  // A program that prints its configuration must not print the password.
  const printed = (): BrokerConfig => ({ ...config, url: config.url?.replace(/(\/\/[^:/]*:).*@/s, "$1***@") });
  return Object.defineProperty(config, inspect.custom, { value: printed });
}

function readUrl(section: Section): string | undefined {
  const given = section.setting("url", "MSB_BROKER_URL");
  // The URL is not quoted, because it may hold a password.
  if (given !== undefined && !/^(pulsar|pulsar\+ssl|https?|amqps?):\/\/\S+$/.test(given.text))
    throw new ConfigError(
      given.location,
      "expected a URL that starts with pulsar://, pulsar+ssl://, amqp:// or amqps://",
    );
  const host = section.setting("host", "MSB_BROKER_HOST");
  const port = section.setting("port", "MSB_BROKER_PORT");
  // A host or a port without a URL is how MSB names its broker, which is RabbitMQ.
  if (given === undefined ? host === undefined && port === undefined : !given.text.startsWith("amqp"))
    return (section.variable("MSB_BROKER_URL") ?? section.variable("PULSAR_URL") ?? given)?.text;

  if (given !== undefined && !URL.canParse(given.text))
    throw new ConfigError(given.location, "expected amqp://user:password@host:port/vhost");
  const url = new URL(given?.text ?? "amqp://127.0.0.1");
  // Where the URL comes from the environment, only the environment may amend it.
  const read = (key: string, ...variables: string[]): Setting | undefined =>
    given?.location.key === "MSB_BROKER_URL" ? section.variable(...variables) : section.setting(key, ...variables);
  const hostname = read("host", "MSB_BROKER_HOST");
  if (hostname !== undefined && !/^([\w.-]+|\[[\da-f:]+\])$/i.test(hostname.text))
    throw new ConfigError(hostname.location, "expected a host name or an address, with no port");
  const username = read("username", "MSB_BROKER_USER_NAME", "MSB_BROKER_USER");
  const password = read("password", "MSB_BROKER_PASSWORD", "MSB_BROKER_PASS");
  const virtualHost = read("virtualHost", "MSB_BROKER_AMQP_VHOST", "MSB_BROKER_VIRTUAL_HOST", "MSB_AMQP_VHOST");
  const useSsl = read("useSSL", "MSB_BROKER_USE_SSL")?.boolean();
  url.hostname = hostname?.text ?? url.hostname;
  url.port = String(read("port", "MSB_BROKER_PORT")?.integer(1, 65_535) ?? url.port);
  if (username !== undefined || password !== undefined) {
    url.username = username ? urlPart(username) : url.username || "guest";
    url.password = password ? urlPart(password) : url.password || "guest";
  }
  if (virtualHost !== undefined) url.pathname = urlPart(virtualHost);
  if (useSsl !== undefined) url.protocol = useSsl ? "amqps:" : "amqp:";
  return url.href;
}

function urlPart({ text }: Setting): string {
  // Converting to bytes and back replaces a lone surrogate, on which encodeURIComponent would throw.
  return encodeURIComponent(Buffer.from(text).toString());
}

function pulsarNamespace(setting: Setting | undefined): string | undefined {
  if (setting === undefined || /^[-=:.\w]+\/[-=:.\w]+$/.test(setting.text)) return setting?.text;
  throw new ConfigError(setting.location, "expected tenant/namespace");
}
