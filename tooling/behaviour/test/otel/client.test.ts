import { context, propagation, SpanKind, SpanStatusCode, trace } from "@opentelemetry/api";
import { connect } from "@pulsekit/client";
import { createTracingInterceptor, type TracingOptions, traceContextOf } from "@pulsekit/otel";
import { expect } from "vitest";
import { test as bareTest } from "#harness";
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
