import { context, propagation, SpanKind, SpanStatusCode, trace } from "@opentelemetry/api";
import { connect } from "@pulsekit/client";
import { createTracingInterceptor, type TracingOptions, traceContextOf } from "@pulsekit/otel";
import { expect } from "vitest";
import { test as bareTest, eventually } from "#harness";
import { createRecorder } from "./recorder.ts";

const test = bareTest.extend<{
  recorder: ReturnType<typeof createRecorder>;
  traced: (options?: TracingOptions) => ReturnType<typeof connect>;
  fullName: string;
}>({
  recorder: ({ own }, use) => use(own(createRecorder())),
  traced: ({ broker, own, recorder }, use) =>
    use((options) =>
      own(connect({ url: broker.url, interceptors: [createTracingInterceptor({ ...recorder.options, ...options })] })),
    ),
  fullName: ({ topic }, use) => use(`persistent://public/default/${topic}`),
});

test("one trace runs from the sender through the handler to its ack, with baggage", async ({
  broker,
  admin,
  topic,
  fullName,
  traced,
  recorder,
}) => {
  await admin.topics.create(topic, { partitions: 2 });
  const client = await traced();
  const consumer = await client.subscribe({ topic, subscription: "billing" });
  const producer = await client.createProducer({ topic, router: () => 1 });
  const root = recorder.tracer.startSpan("checkout");
  const baggage = propagation.createBaggage({ tenant: { value: "a" } });
  const outgoing = Object.freeze({ value: "x", properties: Object.freeze({ own: "kept" }) });
  const id = await context.with(propagation.setBaggage(trace.setSpan(context.active(), root), baggage), () =>
    producer.send(outgoing),
  );
  const seen: unknown[] = [];
  const running = consumer.run(async (message) => {
    await Promise.resolve();
    seen.push(
      message.properties.own,
      propagation.getActiveBaggage()?.getEntry("tenant")?.value,
      trace.getActiveSpan()?.spanContext(),
    );
  });
  const [send, process, ack] = [
    await recorder.span(`send ${fullName}`),
    await recorder.span(`process ${fullName}`),
    await recorder.span(`ack ${fullName}`),
  ];
  await consumer.close();
  await running;

  expect([send.kind, process.kind, ack.kind]).toEqual([SpanKind.PRODUCER, SpanKind.CONSUMER, SpanKind.CLIENT]);
  expect([send, process, ack].map((span) => span.parentSpanContext?.spanId)).toEqual(
    [root, send, process].map((span) => span.spanContext().spanId),
  );
  for (const span of [process, ack])
    expect(span.links.map((link) => link.context.spanId)).toEqual([send.spanContext().spanId]);
  expect(seen).toEqual(["kept", "a", process.spanContext()]);
  expect(recorder.named(`receive ${fullName}`)).toEqual([]);

  const labels = (name: string, type = name) => ({
    "messaging.system": "pulsar",
    "messaging.operation.name": name,
    "messaging.operation.type": type,
    "messaging.destination.name": fullName,
    "messaging.destination.partition.id": "1",
    "server.address": new URL(broker.url).hostname,
    "server.port": Number(new URL(broker.url).port),
    ...(name === "send" ? {} : { "messaging.destination.subscription.name": "billing" }),
  });
  expect([send, process, ack].map((span) => span.attributes)).toEqual(
    [labels("send"), labels("process"), labels("ack", "settle")].map((each) => ({
      ...each,
      "messaging.message.id": id.toString(),
    })),
  );
  for (const [name, unit, operation] of [
    ["messaging.client.sent.messages", "{message}", "send"],
    ["messaging.client.operation.duration", "s", "send"],
    ["messaging.client.consumed.messages", "{message}", "process"],
    ["messaging.process.duration", "s", "process"],
  ] as const)
    expect(await recorder.metric(name)).toEqual([{ unit, count: 1, attributes: labels(operation) }]);
});

test("each message of a batch keeps its order and its own context, in a receive loop", async ({
  topic,
  fullName,
  traced,
  recorder,
}) => {
  const client = await traced();
  const consumer = await client.subscribe({ topic, subscription: "s" });
  const producer = await client.createProducer({ topic });
  await Promise.all(["0", "1", "2"].map((value) => producer.send({ value })));
  for (const index of [0, 1, 2]) {
    const message = await consumer.receive();
    consumer.ack(message);
    const { spanId } = (await recorder.span(`send ${fullName}`, index)).spanContext();
    const receive = await recorder.span(`receive ${fullName}`, index);
    expect([message.id.batchIndex, String(message.value)]).toEqual([index, String(index)]);
    expect([trace.getSpanContext(traceContextOf(message))?.spanId, receive.links[0]?.context.spanId]).toEqual([
      spanId,
      spanId,
    ]);
    expect([receive.kind, receive.parentSpanContext]).toEqual([SpanKind.CLIENT, undefined]);
    expect((await recorder.span(`ack ${fullName}`, index)).parentSpanContext).toEqual(receive.spanContext());
  }
  expect(await recorder.metric("messaging.client.consumed.messages")).toMatchObject([{ count: 3 }]);
});

test("failures are recorded, and a dead letter keeps the sender's trace", async ({
  client: plain,
  topic,
  fullName,
  traced,
  recorder,
}) => {
  const client = await traced();
  const producer = await client.createProducer({ topic });
  await expect(producer.send({ value: Buffer.alloc(6 * 1024 * 1024) })).rejects.toMatchObject({
    code: "MESSAGE_TOO_LARGE",
  });
  await expect(producer.send({ value: "x", properties: new Map() as never })).rejects.toMatchObject({
    code: "INVALID_MESSAGE",
  });
  await expect(producer.send(null as never)).rejects.toMatchObject({ code: "INVALID_MESSAGE" });
  expect(await recorder.span(`send ${fullName}`)).toMatchObject({
    status: { code: SpanStatusCode.ERROR },
    attributes: { "error.type": "MESSAGE_TOO_LARGE" },
  });
  expect(await recorder.metric("messaging.client.sent.messages")).toMatchObject([
    { count: 1, attributes: { "error.type": "MESSAGE_TOO_LARGE" } },
    { count: 2, attributes: { "error.type": "INVALID_MESSAGE" } },
  ]);

  const letters = await plain.subscribe({ topic: `${topic}-s-DLQ`, subscription: "s" });
  const consumer = await client.subscribe({
    topic,
    subscription: "s",
    type: "shared",
    nackDelayMs: 10,
    deadLetter: { maxRedeliveries: 1 },
  });
  await producer.send({ value: "poison" });
  const running = consumer.run(() => Promise.reject(new RangeError("no")));
  const letter = await letters.receive();
  await consumer.close();
  await running;
  expect(trace.getSpanContext(traceContextOf(letter))?.spanId).toBe(
    (await recorder.span(`send ${fullName}`, 3)).spanContext().spanId,
  );
  const process = await recorder.span(`process ${fullName}`);
  expect(process.status).toEqual({ code: SpanStatusCode.ERROR, message: "no" });
  expect((await recorder.span(`nack ${fullName}`)).parentSpanContext).toEqual(process.spanContext());
  expect(await recorder.metric("messaging.process.duration")).toMatchObject([
    { count: 2, attributes: { "error.type": "RangeError" } },
  ]);
});

test("a context that the sender gave is kept, and a broken one starts a new trace", async ({
  client: plain,
  topic,
  traced,
  recorder,
}) => {
  const client = await traced({ destinationTemplate: () => "t-{id}" });
  const consumer = await client.subscribe({ topic, subscription: "s" });
  const [traceId, spanId] = ["1".repeat(32), "2".repeat(16)];
  await (await client.createProducer({ topic })).send({
    value: "a",
    properties: { traceparent: `00-${traceId}-${spanId}-01` },
  });
  await (await plain.createProducer({ topic })).send({ value: "b", properties: { traceparent: "nonsense" } });
  const running = consumer.run(() => {});
  expect(await recorder.span("send t-{id}")).toMatchObject({ kind: SpanKind.CLIENT, links: [{ context: { spanId } }] });
  expect((await recorder.span("process t-{id}")).parentSpanContext).toMatchObject({ traceId, spanId });
  expect(await recorder.span("process t-{id}", 1)).toMatchObject({ parentSpanContext: undefined, links: [] });
  await consumer.close();
  await running;
  const [{ attributes } = { attributes: {} }] = (await recorder.metric("messaging.client.sent.messages")) ?? [];
  expect(attributes).toHaveProperty(["messaging.destination.template"], "t-{id}");
  expect(attributes).not.toHaveProperty(["messaging.destination.name"]);
});

test("a wrong option is refused", () => {
  expect(() => createTracingInterceptor({ tracer: {} } as never)).toThrow("Unknown option tracer");
  expect(() => createTracingInterceptor({ meterProvider: {} as never })).toThrow(
    "meterProvider must be an object with getMeter()",
  );
});

test("gauges show a stuck worker, a timeout ends its span, and retries are counted", async ({
  topic,
  fullName,
  traced,
  recorder,
}) => {
  const client = await traced();
  const options = { topic, subscription: "billing", type: "shared" } as const;
  const [consumer, idle] = [await client.subscribe(options), await client.subscribe({ ...options, priority: 1 })];
  await (await client.createProducer({ topic })).send({ value: "x" });
  const values = async (name) => (await recorder.metric(`pulsekit.consumer.${name}`))?.map(({ count }) => count);
  let finish;
  const handler = (_message, { attempt }) => new Promise((resolve) => attempt > 1 && (finish = resolve));
  void consumer.run(handler, { timeoutMs: 20, retries: { attempts: Infinity, delayMs: 0 } });

  const timedOut = await recorder.span(`process ${fullName}`);
  expect(timedOut.status).toEqual({ code: SpanStatusCode.ERROR, message: "The handler timed out after 20 ms" });
  await eventually(async () => expect(await values("handlers.running")).toEqual([1]));
  await eventually(async () => expect((await values("handlers.oldest_age"))[0]).toBeGreaterThan(0));
  expect(await recorder.metric("pulsekit.consumer.lag")).toMatchObject([
    {
      unit: "s",
      attributes: { "messaging.destination.name": fullName, "messaging.destination.subscription.name": "billing" },
    },
  ]);
  expect((await values("lag"))[0]).toBeGreaterThanOrEqual(0.02);

  await eventually(() => {
    finish?.();
    return consumer.stats().acks === 1;
  });
  expect(await values("retries")).toEqual([consumer.stats().retriedAttempts]);
  expect(await values("lag")).toEqual([0]);
  expect(await values("handlers.running")).toEqual([0]);
  expect(await recorder.metric("messaging.client.consumed.messages")).toMatchObject([{ count: 1 }]);
  await idle.close();
});

test("a batch has one process span, which links to the send of each message", async ({
  topic,
  fullName,
  traced,
  recorder,
}) => {
  const client = await traced();
  const consumer = await client.subscribe({ topic, subscription: "billing" });
  const producer = await client.createProducer({ topic });
  for (const value of ["a", "b", "c"]) await producer.send({ value });
  let active;
  void consumer.runBatch(() => (active = trace.getActiveSpan()?.spanContext()), { maxMessages: 3, maxWaitMs: 600_000 });
  const span = await recorder.span(`process ${fullName}`);
  expect(span.spanContext()).toEqual(active);
  expect(span.attributes).toMatchObject({ "messaging.batch.message_count": 3 });
  expect(span.links.map((link) => link.context.spanId)).toEqual(
    recorder.named(`send ${fullName}`).map((send) => send.spanContext().spanId),
  );
  const consumed = await recorder.metric("messaging.client.consumed.messages");
  expect(consumed.reduce((sum, { count }) => sum + count, 0)).toBe(3);
});
