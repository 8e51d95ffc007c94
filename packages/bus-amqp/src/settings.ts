import type { ConnectionOptions } from "node:tls";
import { PulsekitError } from "@pulsekit/contracts";

/** How to reach RabbitMQ, and the parts of MSB's topology that peers must agree on. */
export interface AmqpTransportOptions {
  /** `amqp://` or `amqps://`, then `user:password@host:port/vhost`. Default "amqp://127.0.0.1:5672", as guest. */
  readonly url?: string | undefined;
  /** Whether a group's queue outlives its last member, and keeps requests through downtime. Default false, as in MSB. */
  readonly durable?: boolean | undefined;
  /** With "topic", RabbitMQ routes by routing key. Default "fanout". */
  readonly exchangeType?: "fanout" | "topic" | undefined;
  /** 0 turns heartbeats off. Default 30. */
  readonly heartbeatSeconds?: number | undefined;
  /** The first pause before reconnecting. It doubles up to 5 s. Default 100. */
  readonly minReconnectDelayMs?: number | undefined;
  /** How long a message may wait for RabbitMQ's confirmation, reconnects included. Default 30,000. */
  readonly sendTimeoutMs?: number | undefined;
  /** For `amqps://`. Default: the system's authorities, with the host name verified. */
  readonly tls?: Pick<ConnectionOptions, "ca" | "cert" | "key" | "passphrase" | "servername"> | undefined;
}

export interface AmqpSettings {
  readonly url: string;
  /** Host and port, for messages: the URL may hold a password. */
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

export function resolveSettings(options: AmqpTransportOptions): AmqpSettings {
  const { url: text = "amqp://127.0.0.1:5672", durable = false, exchangeType = "fanout", tls } = options;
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
  const ranges = [
    ["heartbeatSeconds", heartbeatSeconds, 0, 65_535],
    ["minReconnectDelayMs", minReconnectDelayMs, 1, 2 ** 31 - 1],
    ["sendTimeoutMs", sendTimeoutMs, 1, 2 ** 31 - 1],
  ] as const;
  for (const [name, value, least, most] of ranges) {
    if (Number.isInteger(value) && value >= least && value <= most) continue;
    throw new PulsekitError("INVALID_OPTION", `The option ${name} must be a whole number from ${least} to ${most}`);
  }
  url.searchParams.set("heartbeat", String(heartbeatSeconds));
  const address = `${url.hostname}:${url.port || (url.protocol === "amqp:" ? 5672 : 5671)}`;
  return { url: url.href, address, durable, exchangeType, minReconnectDelayMs, sendTimeoutMs, tls };
}
