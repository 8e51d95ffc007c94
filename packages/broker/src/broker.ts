import { PulsekitError, parseTopicName, type Resource } from "@pulsekit/contracts";
import type { BrokerAddress } from "./client-socket.ts";
import type { CommandInterceptor } from "./faults.ts";
import { type BrokerOptions, checkAddress, resolveOptions } from "./options.ts";
import { Ports } from "./ports.ts";
import { BrokerState } from "./state.ts";

/** A running broker. `close()` cuts every connection and forgets every message. */
export interface Broker extends Resource {
  /** Such as `pulsar://127.0.0.1:6650`. */
  readonly url: string;
  /** Admin REST and HTTP lookup, such as `http://127.0.0.1:8080`. */
  readonly adminUrl: string;
  /** The `pulsar+ssl://` address, if the `tls` option was given. */
  readonly tlsUrl: string | undefined;
  /** The `https://` address, if the `tls` option was given. */
  readonly tlsAdminUrl: string | undefined;
  /**
   * Shows the interceptor each command before it is handled, until the returned function is called. If the interceptor
   * throws, the command goes through and `close()` rejects with that error.
   */
  intercept(interceptor: CommandInterceptor): () => void;
  /**
   * Sends a topic's clients to another broker: producers at once, and consumers when they have acked its backlog.
   * No message is copied. Throws `TOPIC_NOT_FOUND`.
   */
  migrateTopic(topic: string, target: BrokerAddress): void;
}

/** Starts an in-memory broker on 127.0.0.1. Rejects with `INVALID_OPTION`, `PORT_IN_USE` or `LISTEN_FAILED`. */
export async function startBroker(options: BrokerOptions = {}): Promise<Broker> {
  const state = new BrokerState(resolveOptions(options));
  const ports = new Ports(state);
  try {
    state.addresses = await ports.open();
  } catch (error) {
    await ports.close();
    throw error;
  }

  let closing: Promise<void> | undefined;
  async function shutDown(): Promise<void> {
    await ports.close();
    state.close();
    state.faults.rethrow();
  }
  const close = (): Promise<void> => (closing ??= shutDown());
  const { url, adminUrl, tlsUrl, tlsAdminUrl } = state.addresses;
  return {
    url,
    adminUrl,
    tlsUrl,
    tlsAdminUrl,
    intercept: (interceptor) => state.faults.add(interceptor),
    migrateTopic: (topic, target) => migrate(state, topic, target),
    close,
    [Symbol.asyncDispose]: close,
  };
}

function migrate({ catalog }: BrokerState, topic: string, target: BrokerAddress): void {
  const name = parseTopicName(topic);
  checkAddress("target", target);
  if (!catalog.namespaceNames.includes(name.namespace) || !catalog.exists(name))
    throw new PulsekitError("TOPIC_NOT_FOUND", `Cannot migrate ${name.fullName}: this broker has no such topic`);
  for (const each of catalog.expand(name)) each.migrate({ url: target.url, tlsUrl: target.tlsUrl });
}
