import { PulsekitError, parseTopicName, type Resource } from "@pulsekit/contracts";
import { noop, warnOfUnknownOptions } from "@pulsekit/support";
import type { BrokerAddress } from "./client-socket.ts";
import { type DrainedOptions, drained } from "./drained.ts";
import type { CommandInterceptor } from "./faults.ts";
import { Lifecycle } from "./lifecycle.ts";
import { type BrokerOptions, checkAddress, invalidOption, resolveOptions } from "./options.ts";
import type { BrokerState } from "./state.ts";

/** The options of `broker.restart`. */
export interface RestartOptions {
  /**
   * Called while the broker is down. If it returns a promise, the broker stays down until that promise settles.
   * Default: the broker comes back at once.
   */
  readonly whileDown?: (() => unknown) | undefined;
}

/** A running broker. `close()` cuts every connection. Without a store, it also forgets every message. */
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
   * Calls the interceptor with each command before the broker handles the command. Returns a function that removes the
   * interceptor. If the interceptor throws, the command is still handled, and `close()` later rejects with that error.
   */
  intercept(interceptor: CommandInterceptor): () => void;
  /**
   * Redirects a topic's clients to another broker. Producers move at once, and consumers move once they have acked
   * their backlog. No message is copied. Throws `TOPIC_NOT_FOUND`, or `UNSUPPORTED` for a scalable topic.
   */
  migrateTopic(topic: string, target: BrokerAddress): void;
  /** Cuts every connection, and starts again on the same ports with the same data, with or without a store. */
  restart(options?: RestartOptions): Promise<void>;
  /**
   * Resolves once the subscription has acked every message of the topic, on all its partitions or segments. If that
   * takes too long, it rejects with a `TIMEOUT` error that describes the remaining backlog. It rejects at once with
   * `TOPIC_NOT_FOUND` or `SUBSCRIPTION_NOT_FOUND` if the topic or the subscription does not exist.
   */
  drained(topic: string, subscription: string, options?: DrainedOptions): Promise<void>;
}

/**
 * Starts a broker on 127.0.0.1. Rejects with `INVALID_OPTION`, `PORT_IN_USE` or `LISTEN_FAILED`. If the store cannot be
 * opened, it rejects with the store's error.
 */
export async function startBroker(options: BrokerOptions = {}): Promise<Broker> {
  const lifecycle = new Lifecycle(resolveOptions(options));
  const { url, adminUrl, tlsUrl, tlsAdminUrl } = await lifecycle.start();
  const close = (): Promise<void> => lifecycle.close();
  return {
    url,
    adminUrl,
    tlsUrl,
    tlsAdminUrl,
    intercept: (interceptor) => lifecycle.faults.add(interceptor),
    migrateTopic: (topic, target) => migrate(lifecycle.state, topic, target),
    restart: async (restartOptions = {}) => lifecycle.restart(whileDownOf(restartOptions)),
    drained: (topic, subscription, waitOptions) => drained(() => lifecycle.state, topic, subscription, waitOptions),
    close,
    [Symbol.asyncDispose]: close,
  };
}

function whileDownOf(options: RestartOptions): () => unknown {
  const { whileDown = noop } = options;
  if (typeof options === "function" || typeof whileDown !== "function")
    throw invalidOption("restart takes options such as { whileDown: async () => {} }");
  warnOfUnknownOptions("restart", options, { whileDown: true });
  return whileDown;
}

function migrate(state: BrokerState | undefined, topic: string, target: BrokerAddress): void {
  const name = parseTopicName(topic);
  checkAddress("target", target);
  if (name.scalable)
    throw new PulsekitError("UNSUPPORTED", `${name.fullName}: a scalable topic cannot move to another broker`);
  if (!state) throw new PulsekitError("CLOSED", `Cannot migrate ${name.fullName} while the broker is down`);
  for (const each of state.topicsNamed(name)) each.migrate({ url: target.url, tlsUrl: target.tlsUrl });
}
