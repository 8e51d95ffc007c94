import { type MessagingClient, parseTopicName } from "@pulsekit/contracts";
import { type OptionNames, warnOfUnknownOptions } from "@pulsekit/support";
import { integerOption, invalidOption } from "../options.ts";
import { NonPersistentConnection } from "./non-persistent/connection.ts";
import { PersistentConnection } from "./persistent-connection.ts";
import { PulsarTopics } from "./pulsar-topics.ts";
import type { Transport } from "./transport.ts";

/** Where the bus's topics are, and whether they are persistent. Services that talk to each other must agree on both. */
export interface PulsarTransportOptions {
  /** The Pulsar namespace of the topics, as `tenant/namespace`. Default "public/default". */
  readonly namespace?: string | undefined;
  /** A separate Pulsar namespace for reply topics, so that its policies can expire them. Default: `namespace`. */
  readonly replyNamespace?: string | undefined;
  /**
   * Whether the topics are persistent. With false, a round trip is many times quicker and a request runs at most once,
   * but a request is lost if no service is running. Default true.
   */
  readonly durable?: boolean | undefined;
  /**
   * With `durable: false`, how many requests to one namespace may await a reply at a time. Further requests wait in the
   * caller's memory. Default 1,000.
   */
  readonly maxRequestsInFlight?: number | undefined;
  /**
   * With `durable: false`, how many messages may wait for one subscription's handlers. A service answers further
   * requests with 503. Default 10,000.
   */
  readonly maxQueuedRequests?: number | undefined;
}

const OPTIONS: OptionNames<PulsarTransportOptions> = {
  namespace: true,
  replyNamespace: true,
  durable: true,
  maxRequestsInFlight: true,
  maxQueuedRequests: true,
};

/** Carries the bus on Apache Pulsar. The bus does not close the client, so close it yourself after the bus. */
export function pulsarTransport(client: MessagingClient, options: PulsarTransportOptions = {}): Transport {
  if (typeof client?.createProducer !== "function")
    throw invalidOption("client", "a connected client: await connect(url)");
  warnOfUnknownOptions("pulsarTransport", options, OPTIONS);
  const { namespace = "public/default", replyNamespace = namespace, durable = true } = options;
  for (const [name, value] of Object.entries({ namespace, replyNamespace })) {
    if (String(value).split("/").length !== 2) throw invalidOption(name, "of the form tenant/namespace");
    parseTopicName(`${value}/topic`);
  }
  if (typeof durable !== "boolean") throw invalidOption("durable", "true or false");
  const limits = {
    maxRequestsInFlight: integerOption("maxRequestsInFlight", options.maxRequestsInFlight ?? 1000, 1),
    maxQueuedRequests: integerOption("maxQueuedRequests", options.maxQueuedRequests ?? 10_000, 0),
  };
  const topics = new PulsarTopics(client, { namespace, replyNamespace, durable });
  return {
    connect: async ({ logger }) =>
      durable
        ? new PersistentConnection(client, topics, logger)
        : new NonPersistentConnection(client, topics, limits, logger),
  };
}
