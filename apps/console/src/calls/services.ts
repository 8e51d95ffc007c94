import { type Bus, checkNamespace, createBus, isReplyTopic, pulsarTransport, RemoteError } from "@pulsekit/bus";
import { describeError, isPulsekitError, type Logger } from "@pulsekit/contracts";
import { NONE, startHost } from "@pulsekit/microservlet";
import { ChannelMonitor, type ChannelView, type TopicView } from "@pulsekit/monitor";
import { isRecord, noop } from "@pulsekit/support";
import * as v from "valibot";
import { badInput, name, nothing, type SharingHandlers, wholeNumber } from "../call.ts";
import { OPENED_LENGTH } from "../messages/message-views.ts";
import { viewOf } from "../messages/values.ts";
import type { Settings } from "../options.ts";
import type { ServiceAnswer, Services, ServiceTraffic } from "../protocol.ts";
import { SharedResources } from "../shared-resources.ts";

const HEARTBEAT = { heartbeatIntervalMs: 2000, heartbeatTimeoutMs: 1500 } as const;
/** Nothing is logged. A failed heartbeat round leaves the view unchanged, and the page warns when the view gets old. */
const SILENT: Logger = { debug: noop, info: noop, warn: noop, error: noop };

interface Watch {
  state(): Services;
  close(): Promise<void>;
}

export function serviceCalls(settings: Settings): SharingHandlers<"services" | "watchServices" | "request"> {
  const shared = new SharedResources({
    what: "monitors",
    most: 1,
    idleMs: 5000,
    open: (_, signal) => startWatch(settings, signal),
  });
  return {
    shared,
    handlers: {
      services: {
        kind: "stats",
        input: nothing,
        async run(_, { signal }) {
          const obstacle = shared.has("") ? undefined : await findMissingTopics(settings, signal);
          return obstacle ?? shared.use("", signal, (watch) => watch.state());
        },
      },
      watchServices: { kind: "change", input: nothing, run: (_, { signal }) => shared.use("", signal, () => ({})) },
      request: {
        kind: "change",
        input: v.object({ namespace: name, payload: v.string(), timeoutMs: wholeNumber(1, 50_000) }),
        async run({ namespace, payload, timeoutMs }, { signal }) {
          checkNamespace(namespace);
          const request = parsePayload(payload);
          // The bus would create the topics of a misspelt name, and then wait in vain.
          const topic = locate(settings, namespace);
          if (await isMissing(settings, topic, signal))
            throw badInput(`No service is on ${namespace}: there is no topic ${topic}. Nothing was sent.`);
          const bus = await openBus(settings, signal);
          return send(bus, namespace, request, timeoutMs, signal).finally(() => bus.close());
        },
      },
    },
  };
}

function locate({ services: { namespace, replyNamespace, durable } }: Settings, name: string): string {
  return `${durable ? "persistent" : "non-persistent"}://${isReplyTopic(name) ? replyNamespace : namespace}/${name}`;
}

async function isMissing({ client }: Settings, topic: string, signal: AbortSignal): Promise<boolean> {
  try {
    await client.getPartitions(topic, { createTopic: false, signal });
    return false;
  } catch (error) {
    if (isPulsekitError(error, "TOPIC_NOT_FOUND")) return true;
    throw error;
  }
}

/**
 * Finds the topics that the monitor needs and that do not exist. The monitor would create them, and only viewing the
 * page must not create anything.
 */
async function findMissingTopics(settings: Settings, signal: AbortSignal): Promise<Services | undefined> {
  const { namespace, replyGroup } = settings.services;
  if (await isMissing(settings, locate(settings, "_channels:heartbeat"), signal)) return { state: "none", namespace };
  const topics: string[] = [];
  for (const name of ["_channels:announce", `_channels:heartbeat:response:${replyGroup}`]) {
    const topic = locate(settings, name);
    if (await isMissing(settings, topic, signal)) topics.push(topic);
  }
  return topics.length === 0 ? undefined : { state: "needs-topics", topics };
}

function openBus({ client, services: { replyGroup, ...layout } }: Settings, signal: AbortSignal): Promise<Bus> {
  const transport = pulsarTransport(client, layout);
  const service = { name: "pulsekit-console" };
  return createBus({ transport, service, replyGroup, monitorAgent: false, logger: SILENT, signal });
}

async function startWatch(settings: Settings, signal: AbortSignal): Promise<Watch> {
  const bus = await openBus(settings, signal);
  const host = await startHost({ bus });
  const close = (): Promise<void> => host.close().finally(() => bus.close());
  try {
    const monitor = await host.manager.initMicroservice(NONE, ChannelMonitor, { config: HEARTBEAT, signal });
    let state: Services = { state: "starting" };
    let earlier: Round | undefined;
    monitor.watch((cause) => {
      if (cause !== "round") return;
      const round = { ...monitor.view(), readAt: Date.now() };
      state = { state: "watching", readAt: round.readAt, services: round.services, traffic: trafficOf(round, earlier) };
      earlier = round;
    });
    return { state: () => state, close };
  } catch (error) {
    await close();
    throw error;
  }
}

interface Round extends ChannelView {
  readonly readAt: number;
}

function trafficOf({ topics, readAt }: Round, earlier: Round | undefined): ServiceTraffic[] {
  const before = new Map(earlier?.topics.map((each) => [each.topic, each]));
  const seconds = (readAt - (earlier?.readAt ?? 0)) / 1000;
  const instancesOf = ({ consumers }: TopicView): string => consumers.toSorted().join();
  return topics
    .filter(({ topic }) => !isReplyTopic(topic) && !topic.startsWith("_channels:"))
    .map((view) => {
      const { topic: namespace, consumers, requests, errors, rejected, p50Ms, p99Ms } = view;
      const last = before.get(namespace);
      // The counts are sums over the running instances, so an instance that starts or stops would look like traffic.
      const rate = (count: "requests" | "errors"): number | undefined =>
        last && instancesOf(last) === instancesOf(view) ? Math.max(0, view[count] - last[count]) / seconds : undefined;
      const rates = { requestRate: rate("requests"), errorRate: rate("errors") };
      return { namespace, instances: consumers.length, requests, errors, rejected, p50Ms, p99Ms, ...rates };
    });
}

function isBeyondExact(value: unknown): boolean {
  return typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

function parsePayload(json: string): object {
  let payload: unknown;
  let isRounded = false;
  try {
    payload = JSON.parse(json, (_, value: unknown) => {
      isRounded ||= isBeyondExact(value);
      return value;
    });
  } catch (error) {
    throw badInput(`The payload is not JSON: ${describeError(error)}`);
  }
  if (!isRecord(payload)) throw badInput('The payload must be an object, such as {"body": 1}.');
  if (isRounded) throw badInput("The bus would round a number above 2^53. Write it as text, in quotes.");
  return payload;
}

async function send(
  bus: Bus,
  namespace: string,
  payload: object,
  responseTimeoutMs: number,
  signal: AbortSignal,
): Promise<ServiceAnswer> {
  // Open the reply topic first, so that this does not count as the service's response time.
  await bus.requester.prepare(namespace, { signal });
  const start = performance.now();
  const response = await bus.requester
    .request(namespace, payload, { responseTimeoutMs, signal })
    .catch((error: unknown) => {
      if (error instanceof RemoteError) return error.payload;
      throw error;
    });
  const tookMs = performance.now() - start;
  let isRounded = false;
  const content = JSON.stringify(response, (_, value: unknown) => {
    isRounded ||= isBeyondExact(value);
    return value;
  });
  return {
    response: viewOf({ form: "json", content, bytes: Buffer.byteLength(content) }, OPENED_LENGTH),
    statusCode: typeof response.statusCode === "number" ? response.statusCode : undefined,
    tookMs,
    warnings: isRounded ? ["The response has a number above 2^53, whose last digits the bus may have rounded."] : [],
  };
}
