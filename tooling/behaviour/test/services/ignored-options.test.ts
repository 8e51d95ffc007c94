import { getEventListeners } from "node:events";
import { startBroker } from "@pulsekit/broker";
import { pulsarTransport } from "@pulsekit/bus";
import { amqpTransport } from "@pulsekit/bus-amqp";
import { loadConfig, NONE, startHost, testMicroservlet } from "@pulsekit/microservlet";
import { createTracingInterceptor, traceContextOf } from "@pulsekit/otel";
import { autoSchema, jsonSchema, keyValueSchema } from "@pulsekit/schema";
import { expect, onTestFinished, test, vi } from "vitest";

class Idle {
  init() {}
}

test.sequential.for([
  ["pulsarTransport", "namespace", () => pulsarTransport({ createProducer() {} }, { namespaces: "a/b" })],
  ["amqpTransport", "sendTimeoutMs", () => amqpTransport({ sendTimeout: 5 })],
  ["autoSchema", "fallback", () => autoSchema({ fallBack: jsonSchema() })],
  [
    "keyValueSchema",
    "encoding",
    () => keyValueSchema({ key: jsonSchema(), value: jsonSchema(), encodingType: "separated" }),
  ],
  ["traceContextOf", "propagator", () => traceContextOf({ properties: {} }, { propogator: {} })],
  ["loadConfig", "env", () => Promise.allSettled([loadConfig("missing.conf", { envs: {} })])],
  ["testMicroservlet", "config", async () => (await testMicroservlet(Idle, { configs: {} })).close()],
  ["startBroker.tls", "clientCa", () => Promise.allSettled([startBroker({ tls: { cert: "a", key: "b", ca: "c" } })])],
])("%s suggests %s", async ([owner, near, call]) => {
  const emitWarning = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  onTestFinished(() => emitWarning.mockRestore());
  await call();
  expect(emitWarning.mock.calls.map(([message]) => message)).toEqual([
    expect.stringMatching(`^${owner} has no option .* Did you mean "${near}"`),
  ]);
});

test.sequential("a host warns the logger of its bus, and its calls share one listener on a signal", async () => {
  const warnings = [];
  const logger = { debug() {}, info() {}, error() {}, warn: (_, message) => warnings.push(message) };
  const running = await testMicroservlet(Idle, { logger });
  onTestFinished(() => running.close());
  const host = await startHost({ bus: running.bus, shutdownTimeout: 5 });
  await host.manager.initMicroservice("test:idle", Idle, { concurency: 2 });
  const { signal } = new AbortController();
  const starting = Array.from({ length: 12 }, () => host.manager.initMicroservice(NONE, Idle, { signal }));
  expect(getEventListeners(signal, "abort")).toHaveLength(1);
  await Promise.all(starting);
  await host.close({ singal: signal });
  expect(warnings.map((warning) => /Did you mean "(\w+)"/.exec(warning)?.[1])).toEqual([
    "shutdownTimeoutMs",
    "concurrency",
    "signal",
  ]);
});

test("tracing takes false, or the index that map passes, for no options", () => {
  for (const none of [false, 0]) expect(createTracingInterceptor(none)).toBeTypeOf("object");
});
