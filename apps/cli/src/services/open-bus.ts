import type { Bus, Transport } from "@pulsekit/bus";
import type { Client } from "@pulsekit/client";
import type { Logger, WaitOptions } from "@pulsekit/contracts";
import type { BrokerConfig } from "@pulsekit/microservlet";
import { printable } from "@pulsekit/support";
import { type Command, Option } from "commander";
import { addConnectionFlags, type ConnectionFlags, type FlagRules } from "../connection/flags.ts";
import { withClient } from "../connection/open-client.ts";
import { writeNote } from "../terminal/output.ts";

const STACK_FRAMES = 6;

export interface TransportFlags extends ConnectionFlags {
  readonly durable?: boolean;
}

export interface BusFlags extends TransportFlags {
  readonly pulsarNamespace?: string;
  readonly replyNamespace?: string;
  readonly replyGroup?: string;
  readonly exchangeType?: "fanout" | "topic";
}

type Broker = { readonly url: string | undefined } & {
  readonly [Kind in "pulsar" | "amqp"]: Partial<BrokerConfig[Kind]>;
};

export const stderrLogger: Logger = {
  debug() {},
  info: (_, message) => writeNote(printable(message)),
  warn: (_, message) => writeNote(`warning: ${printable(message)}`),
  // The caller of a failed handler gets no stack trace, so log it here for the handler's author.
  error(fields, message) {
    const stack = "err" in fields && fields.err instanceof Error ? fields.err.stack?.split("\n") : undefined;
    writeNote(
      [
        `error: ${printable(message)}`,
        ...(stack ?? []).filter((line) => line.startsWith("    at ")).slice(0, STACK_FRAMES),
      ].join("\n"),
    );
  },
};

export function addTransportFlags(command: Command, rules?: FlagRules): Command {
  return addConnectionFlags(
    command
      .option("--durable", "on Pulsar, use persistent topics (the default)")
      .option("--no-durable", "on Pulsar, use non-persistent topics, as services with durable: false do"),
    rules,
  );
}

/** The flags that say where services have their topics on Pulsar. */
export function addPulsarBusFlags(command: Command): Command {
  return addTransportFlags(
    command
      .option("--pulsar-namespace <tenant/namespace>", "where the services' topics are (default: public/default)")
      .option("--reply-namespace <tenant/namespace>", "where reply topics are, if elsewhere")
      .option("--reply-group <name>", "take replies on <namespace>:response:<name>, which can be made ahead"),
  );
}

export function addBusFlags(command: Command): Command {
  return addPulsarBusFlags(command).addOption(
    new Option("--exchange-type <type>", "for RabbitMQ, which --url amqp://... selects").choices(["fanout", "topic"]),
  );
}

/** Loads only the library that the URL needs. */
export async function withTransport<T>(
  flags: TransportFlags,
  { url, pulsar, amqp }: Broker,
  work: (transport: Transport, client?: Client) => Promise<T>,
  options: WaitOptions,
): Promise<T> {
  if (url !== undefined && /^amqps?:/.test(url)) {
    const { amqpTransport } = await import("@pulsekit/bus-amqp");
    return work(amqpTransport({ ...amqp, url }));
  }
  const { pulsarTransport } = await import("@pulsekit/bus");
  const durable = flags.durable ?? pulsar.durable;
  if (durable === undefined && amqp.durable === false)
    writeNote(
      "warning: the key durable is for RabbitMQ. For non-persistent topics on Pulsar, set pulsarDurable = false",
    );
  return withClient(
    { ...flags, url },
    (client) => work(pulsarTransport(client, { ...pulsar, durable }), client),
    options,
  );
}

/** Runs `work` with a short-lived bus, which monitors do not list as a service. */
export function withBus<T>(flags: BusFlags, work: (bus: Bus) => Promise<T>, { signal }: WaitOptions): Promise<T> {
  const { url, pulsarNamespace: namespace, replyNamespace, replyGroup, exchangeType } = flags;
  const visit = async (transport: Transport): Promise<T> => {
    const { createBus } = await import("@pulsekit/bus");
    const bus = await createBus({
      transport,
      service: { name: "pulsekit" },
      replyGroup,
      monitorAgent: false,
      logger: stderrLogger,
      signal,
    });
    return work(bus).finally(() => bus.close());
  };
  return withTransport(flags, { url, pulsar: { namespace, replyNamespace }, amqp: { exchangeType } }, visit, {
    signal,
  });
}
