import type { ConnectionOptions } from "node:tls";
import { PulsekitError } from "@pulsekit/contracts";
import { checkInteger, type OptionNames, warnOfUnknownOptions, warnOnce } from "@pulsekit/support";

/** How to reach RabbitMQ, and the parts of MSB's topology that peers must agree on. */
export interface AmqpTransportOptions {
  /** `amqp://` or `amqps://`, then `user:password@host:port/vhost`. Default "amqp://127.0.0.1:5672", as guest. */
  readonly url?: string | undefined;
  /**
   * Whether a group's queue remains after its last member has left, so that it keeps requests while the service is
   * down. Default false, as in MSB.
   */
  readonly durable?: boolean | undefined;
  /** With "topic", RabbitMQ routes by routing key. Default "fanout". */
  readonly exchangeType?: "fanout" | "topic" | undefined;
  /** 0 turns heartbeats off. Default 30. */
  readonly heartbeatSeconds?: number | undefined;
  /** The first pause before reconnecting. It doubles up to 5 s. Default 100. */
  readonly minReconnectDelayMs?: number | undefined;
  /** How long a message may wait for RabbitMQ's confirmation, reconnects included. Default 30,000. */
  readonly sendTimeoutMs?: number | undefined;
  /** TLS options for `amqps://`. Default: Node's trusted certificate authorities, with the host name verified. */
  readonly tls?: Pick<ConnectionOptions, "ca" | "cert" | "key" | "passphrase" | "servername"> | undefined;
}

export interface AmqpSettings {
  readonly url: string;
  /** The host and port, for errors and logs. The URL is not used there, because it may hold a password. */
  readonly address: string;
  readonly durable: boolean;
  readonly exchangeType: "fanout" | "topic";
  readonly minReconnectDelayMs: number;
  readonly sendTimeoutMs: number;
  readonly tls: AmqpTransportOptions["tls"];
}

/** RabbitMQ refuses a declaration whose flags differ from an earlier one, so these are MSB's exactly. */
export const EXCHANGE_FLAGS: { readonly durable: false; readonly autoDelete: true } = {
  durable: false,
  autoDelete: true,
};

const OPTIONS: OptionNames<AmqpTransportOptions> = {
  url: true,
  durable: true,
  exchangeType: true,
  heartbeatSeconds: true,
  minReconnectDelayMs: true,
  sendTimeoutMs: true,
  tls: true,
};
const IN_URL = "It goes in url, as in amqp://user:password@host:5672/vhost";
const HINTS = { host: IN_URL, port: IN_URL, login: IN_URL, username: IN_URL, password: IN_URL, vhost: IN_URL };

export function resolveSettings(options: AmqpTransportOptions): AmqpSettings {
  // The keys of `tls` are not checked, because all of them are passed on to Node.
  warnOfUnknownOptions("amqpTransport", options, OPTIONS, { hints: HINTS });
  const { url: text = "amqp://127.0.0.1:5672", exchangeType = "fanout", tls } = options;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url === undefined || !["amqp:", "amqps:"].includes(url.protocol) || url.hostname === "")
    throw new PulsekitError(
      "INVALID_OPTION",
      "RabbitMQ's URL must look like amqp://user:password@host:5672/vhost, or start with amqps://",
    );
  if (exchangeType !== "fanout" && exchangeType !== "topic")
    throw new PulsekitError("INVALID_OPTION", 'The option exchangeType must be "fanout" or "topic"');
  const {
    heartbeatSeconds = Number(url.searchParams.get("heartbeat") ?? 30),
    minReconnectDelayMs = 100,
    sendTimeoutMs = 30_000,
  } = options;
  checkInteger("The option heartbeatSeconds", heartbeatSeconds, 0, 65_535);
  checkInteger("The option minReconnectDelayMs", minReconnectDelayMs, 1);
  checkInteger("The option sendTimeoutMs", sendTimeoutMs, 1);
  const durable = readDurable(options.durable);
  url.searchParams.set("heartbeat", String(heartbeatSeconds));
  const address = `${url.hostname}:${url.port || (url.protocol === "amqp:" ? 5672 : 5671)}`;
  return { url: url.href, address, durable, exchangeType, minReconnectDelayMs, sendTimeoutMs, tls };
}

/**
 * `durable` is part of a queue's name. The text "false" counts as true, with a warning, because reading it as false
 * would rename the queue and leave a service's backlog behind in the old one.
 */
function readDurable(value: unknown = false): boolean {
  const durable = Boolean(value);
  if (typeof value !== "boolean" && value !== "true")
    warnOnce(`amqpTransport.durable must be true or false. The value given is taken for ${durable}`);
  return durable;
}
