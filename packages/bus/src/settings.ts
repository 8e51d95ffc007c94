import { randomBytes } from "node:crypto";
import { hostname } from "node:os";
import type { Logger, WaitOptions } from "@pulsekit/contracts";
import { looseBoolean, noop, type OptionNames, type WarningRules, warnOfUnknownOptions } from "@pulsekit/support";
import type { ServiceDetails } from "./envelope/envelope.ts";
import { DEFAULT_MAX_ENVELOPE_BYTES } from "./envelope/limits.ts";
import { isInstanceId } from "./envelope/topic.ts";
import { HINTS } from "./option-names.ts";
import { integerOption, invalidOption, stringsOption } from "./options.ts";
import type { Middleware } from "./server/responder.ts";
import type { Transport } from "./transports/transport.ts";

/** How a bus is set up. */
export interface BusOptions extends WaitOptions {
  readonly transport: Transport;
  readonly service: ServiceOptions;
  /** Put on every message that this bus sends. Default: none. */
  readonly tags?: readonly string[] | undefined;
  /** Runs around the handler of every `serve`. Default: none. */
  readonly middleware?: readonly Middleware[] | undefined;
  /** The timeout of requests that do not set their own. Default 5,000. */
  readonly responseTimeoutMs?: number | undefined;
  /**
   * Receives replies on `<namespace>:response:<reply group>`, a topic that can be created in advance. Every instance of
   * the group reads that topic and picks out its own replies. The name has up to 64 characters from a-z, 0-9 and "-".
   * Default: none, so each instance has its own reply topics.
   */
  readonly replyGroup?: string | undefined;
  /**
   * Whether the bus reports itself to channel monitors. If the broker denies access to the monitors' topics, `true`
   * makes `createBus` fail. Default: the bus reports itself, and only warns if access is denied.
   */
  readonly monitorAgent?: boolean | undefined;
  /** The largest message sent or accepted. Raising it also allows more JSON values in one. Default 32 MiB. */
  readonly maxEnvelopeBytes?: number | undefined;
  /** The most topics with an open producer. Each requester that this bus answers takes one. Default 256. */
  readonly maxProducers?: number | undefined;
  /** A producer that has not been used for this long is closed. Default 30,000. */
  readonly producerIdleMs?: number | undefined;
  /** Default: nothing is logged. */
  readonly logger?: Logger | undefined;
}

/** Who a bus says it is. */
export interface ServiceOptions {
  /** Instances with the same name share the requests. */
  readonly name: string;
  /** Default "0.0.0". */
  readonly version?: string | undefined;
  /** Unique among running instances: up to 64 of a-z, 0-9 and "-". Default: random. */
  readonly instanceId?: string | undefined;
}

export interface BusSettings {
  readonly service: ServiceDetails & { readonly instanceId: string };
  readonly tags: readonly string[];
  readonly responseTimeoutMs: number;
  readonly maxEnvelopeBytes: number;
  readonly maxProducers: number;
  readonly producerIdleMs: number;
  readonly replyGroup: string | undefined;
  readonly monitorAgent: boolean;
  readonly logger: Logger;
  /** Without a logger, warnings about options become process warnings, whereas log lines are dropped. */
  readonly warnings: WarningRules;
}

// A string in V8 must be smaller than 512 MiB.
const MAX_ENVELOPE_BYTES = 500 * 1024 * 1024;

const TOPIC_SEGMENT = 'up to 64 of a-z, 0-9 and "-", and must not end in -partition-N';

const BUS_OPTIONS: OptionNames<BusOptions> = {
  transport: true,
  service: true,
  tags: true,
  middleware: true,
  responseTimeoutMs: true,
  replyGroup: true,
  monitorAgent: true,
  maxEnvelopeBytes: true,
  maxProducers: true,
  producerIdleMs: true,
  logger: true,
  signal: true,
};
const BUS_HINTS = {
  name: "It belongs under service",
  version: "It belongs under service",
  instanceId: "It belongs under service",
};
const SERVICE_OPTIONS: OptionNames<ServiceOptions> = { name: true, version: true, instanceId: true };

export function resolveSettings(options: BusOptions): BusSettings {
  if (typeof options?.transport?.connect !== "function")
    throw invalidOption("transport", "a transport, such as pulsarTransport(client) or memoryTransport()");
  const { logger } = options;
  warnOfUnknownOptions("createBus", options, BUS_OPTIONS, { logger, hints: BUS_HINTS });
  const { name, version = "0.0.0", instanceId = randomBytes(12).toString("hex") } = options.service ?? {};
  if (typeof name !== "string" || name === "") throw invalidOption("service.name", "a name");
  warnOfUnknownOptions("createBus.service", options.service, SERVICE_OPTIONS, { logger });
  if (typeof version !== "string") throw invalidOption("service.version", "a string");
  if (!isInstanceId(instanceId)) throw invalidOption("service.instanceId", TOPIC_SEGMENT);
  const { replyGroup, maxEnvelopeBytes = DEFAULT_MAX_ENVELOPE_BYTES } = options;
  if (replyGroup !== undefined && !isInstanceId(replyGroup)) throw invalidOption("replyGroup", TOPIC_SEGMENT);
  return {
    service: Object.freeze({ name, version, instanceId, hostname: hostname(), pid: process.pid }),
    tags: stringsOption("tags", options.tags) ?? [],
    responseTimeoutMs: integerOption("responseTimeoutMs", options.responseTimeoutMs ?? 5000, 1),
    maxEnvelopeBytes: integerOption("maxEnvelopeBytes", maxEnvelopeBytes, 1024, MAX_ENVELOPE_BYTES),
    maxProducers: integerOption("maxProducers", options.maxProducers ?? 256, 1),
    producerIdleMs: integerOption("producerIdleMs", options.producerIdleMs ?? 30_000, 1),
    replyGroup,
    monitorAgent: looseBoolean("createBus.monitorAgent", options.monitorAgent, true, logger),
    warnings: { logger, hints: HINTS },
    logger: logger ?? { debug: noop, info: noop, warn: noop, error: noop },
  };
}
