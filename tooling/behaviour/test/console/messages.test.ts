import { generateKeyPairSync, randomBytes } from "node:crypto";
import { startConsole } from "@pulsekit/console";
import { avroSchema, jsonSchema, keyValueSchema, primitiveSchema } from "@pulsekit/schema";
import { expect } from "vitest";
import { eventually } from "#harness";
import { callsOf, NO_FILTER, publish, test } from "./calls.ts";

const textsOf = ({ messages }) => messages.map(({ value }) => value.text);
const numbered = (count, more = (_) => ({})) =>
  Array.from({ length: count }, (_, index) => ({ value: `m${index}`, ...more(index) }));
const PAYMENT = {
  type: "record",
  name: "Payment",
  fields: [
    { name: "id", type: "long" },
    { name: "amount", type: { type: "bytes", logicalType: "decimal", precision: 30, scale: 2 } },
    { name: "note", type: "string" },
  ],
};
const RATE = { type: "record", name: "Rate", fields: [{ name: "rate", type: "double" }] };
const asItIs = ({ info }) => ({ info, encode: (payload) => payload, decode: ({ data }) => data });

test("messages come newest first, or from the start, a time or an id", async ({ web, client, orders }) => {
  const ids = await publish(client, orders, numbered(6));
  const time = (await web.messages(orders)).messages[0].publishTime + 1;
  await eventually(() => Date.now() > time);
  await publish(client, orders, [{ value: "later" }]);

  expect(await web.messages(orders, { count: 3 })).toMatchObject({
    warnings: [],
    messages: [{ value: { text: "later" } }, { id: ids[5] }, { id: ids[4] }],
  });
  expect(textsOf(await web.messages(orders, { from: "earliest", count: 2 }))).toEqual(["m0", "m1"]);
  expect(textsOf(await web.messages(orders, { from: ids[4] }))).toEqual(["m4", "m5", "later"]);
  expect(textsOf(await web.messages(orders, { from: new Date(time).toISOString() }))).toEqual(["later"]);
  expect((await web.call("message", { topic: orders, id: ids[3] })).value.text).toBe("m3");
  await expect(web.call("message", { topic: orders, id: "0:999:-1" })).rejects.toMatchObject({ code: "NOT_FOUND" });
});

test("the partitions of a topic are merged by time, and an id reads its own", async ({
  web,
  client,
  admin,
  orders,
}) => {
  await admin.topics.create(orders, { partitions: 3 });
  const producer = await client.createProducer({ topic: orders, router: ({ value }) => 2 - (Number(value) % 3) });
  const ids = [];
  for (let index = 0; index < 6; index++) {
    ids.push(String(await producer.send({ value: String(index) })));
    const sentAt = Date.now();
    await eventually(() => Date.now() > sentAt);
  }
  expect(textsOf(await web.messages(orders, { from: "earliest", count: 4 }))).toEqual(["0", "1", "2", "3"]);
  expect(textsOf(await web.messages(orders, { count: 4 }))).toEqual(["5", "4", "3", "2"]);
  const fromId = await web.messages(orders, { from: ids[1] });
  expect([textsOf(fromId), fromId.warnings]).toEqual([["1", "4"], [expect.stringContaining("partition-1 was read")]]);
  for (const { topic, id, value } of (await web.messages(orders)).messages)
    for (const name of [orders, topic]) expect((await web.call("message", { topic: name, id })).value).toEqual(value);
});

test.for(["latest", "earliest"])(
  "from %s, filters pick by key, property and decoded text",
  async (from, { web, client, orders }) => {
    const payments = Array.from({ length: 300 }, (_, index) => ({
      key: `k${index % 100}`,
      properties: { shop: `s=${index}` },
      value: { id: index, amount: `${index}.50`, note: index === 7 ? "Refund" : "" },
    }));
    await publish(client, orders, payments, { schema: avroSchema(PAYMENT, { logicalTypes: true }) });
    const found = async (filter) =>
      textsOf(await web.messages(orders, { from, ...filter }))
        .map((json) => JSON.parse(json).id)
        .sort();
    expect(await found({ key: "k1" })).toEqual([1, 101, 201]);
    expect(await found({ property: "shop=s=12" })).toEqual([12]);
    expect(await found({ text: "refund" })).toEqual([7]);
    expect(await found({ text: "123.50" })).toEqual([123]);
    expect(await found({ key: "k1", text: "201.5" })).toEqual([201]);
  },
);

test("a search that stops short of the topic's start says so", async ({ web, client, orders }) => {
  await publish(client, orders, [{ value: "needle" }, ...numbered(20_000)]);
  expect(await web.messages(orders, { text: "needle" })).toEqual({
    messages: [],
    warnings: [expect.stringContaining("Only the newest 20000")],
  });
  expect(textsOf(await web.messages(orders, { from: "earliest", text: "needle" }))).toEqual(["needle"]);
});

test("values keep every digit, and go back as they came", async ({ web, client, orders }) => {
  const rate = '{"rate":0.12345678901234567890123}';
  const pair = keyValueSchema({
    key: primitiveSchema("Int64"),
    value: jsonSchema({ definition: RATE }),
    encoding: "separated",
  });
  const cases = {
    none: [{ value: '{ "id": 9007199254740993 }' }, undefined, '{ "id": 9007199254740993 }'],
    json: [{ value: rate }, asItIs(jsonSchema({ definition: RATE })), rate],
    text: [{ value: 'say "hi"' }, primitiveSchema("String"), 'say "hi"'],
    long: [{ value: -(2n ** 63n) }, primitiveSchema("Int64"), "-9223372036854775808"],
    pair: [
      { value: rate, key: Buffer.from("7fffffffffffffff", "hex") },
      asItIs(pair),
      `{"key":9223372036854775807,"value":${rate}}`,
    ],
    avro: [
      { value: { id: 2n ** 63n - 1n, amount: "1234567890123456789012.10", note: "é" } },
      avroSchema(PAYMENT, { logicalTypes: true }),
      '{"id":9223372036854775807,"amount":"1234567890123456789012.10","note":"é"}',
    ],
  };
  for (const [name, [message, schema, text]] of Object.entries(cases)) {
    const topic = `${orders}-${name}`;
    await publish(client, topic, [message], { schema });
    await web.send(topic, { value: text });
    const { messages } = await web.messages(topic);
    expect(textsOf({ messages }), name).toEqual([text, text]);
    expect([messages[0].key, messages[0].value.schema], name).toEqual([messages[1].key, messages[1].value.schema]);
  }
});

test("a value that does not fit the schema is not sent, and one that was stored is shown as bytes", async ({
  web,
  client,
  orders,
}) => {
  await publish(client, orders, [{ value: Buffer.of(0xff) }], { schema: asItIs(avroSchema(PAYMENT)) });
  await expect(web.send(orders, { value: '{"id":1,"amount":"1.005","note":""}' })).rejects.toThrow(/amount/);
  await expect(web.send(orders, { form: "base64", value: "AA==" })).rejects.toThrow(/has a schema/);
  expect((await web.messages(orders)).messages).toMatchObject([
    { value: { form: "binary", text: "/w==", problem: expect.any(String) } },
  ]);
});

test("a message is sent with all of its parts, and never to a topic that does not exist", async ({
  web,
  client,
  admin,
  orders,
  namespace,
}) => {
  await expect(web.send(orders, { value: "tea" })).rejects.toMatchObject({ code: "TOPIC_NOT_FOUND" });
  expect(await admin.topics.list(namespace)).toEqual([]);
  const consumer = await client.subscribe({ topic: orders, subscription: "s" });
  const parts = { key: "AP8=", keyIsBase64: true, orderingKey: "AQ==", eventTime: 5, properties: [["city", "Oslo"]] };
  await expect(web.send(orders, { form: "base64", value: "not base64!" })).rejects.toThrow("not base64");
  await web.send(orders, { ...parts, form: "base64", value: "AP8B" });
  await web.send(orders, { key: "gone", form: "tombstone" });
  expect(await consumer.receive()).toMatchObject({
    ...parts,
    orderingKey: Buffer.of(1),
    properties: { city: "Oslo" },
    value: Buffer.of(0, 255, 1),
  });
  expect((await web.messages(orders)).messages).toMatchObject([
    { key: "gone", value: { form: "tombstone" } },
    { ...parts, value: { form: "binary", text: "AP8B" } },
  ]);
});

test("a very large value is cut in a list and when opened, and downloads whole", async ({ web, client, orders }) => {
  const value = randomBytes(6_000_000);
  await publish(client, orders, [{ value }], { chunking: true });
  const [listed] = (await web.messages(orders)).messages;
  expect(listed).toMatchObject({
    isCut: true,
    value: { bytes: value.length, text: value.toString("base64", 0, 3072) },
  });
  const opened = await web.call("message", listed);
  expect([opened.isCut, opened.value.text.length]).toEqual([true, 2 ** 20]);
  expect(Buffer.from((await web.steps("payload", listed)).join(""), "base64").equals(value)).toBe(true);
  expect((await web.messages(orders, { from: listed.id })).messages).toEqual([listed]);
});

test("an encrypted message needs its key, and is marked", async ({ web, client, admin, orders, own }) => {
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  await publish(client, orders, [{ value: "card 4242" }], { encryption: { keys: ["k"], publicKey: () => publicKey } });
  expect(await web.messages(orders)).toEqual({ messages: [], warnings: [expect.stringMatching(/crypt/)] });
  const { url } = await own(startConsole({ client, admin, decryption: { privateKey: () => privateKey } }));
  expect((await callsOf(url).messages(orders)).messages).toMatchObject([
    { encrypted: true, value: { text: "card 4242" } },
  ]);
});

test("a tail counts every match of a burst, sends a sample, and ends with its page", async ({
  web,
  client,
  admin,
  orders,
}) => {
  await admin.topics.create(orders);
  const leave = new AbortController();
  const tail = web.stream("tail", { topic: orders, filter: { ...NO_FILTER, key: "even" } }, leave.signal);
  await tail.next();
  await publish(
    client,
    orders,
    numbered(20_000, (index) => ({ key: index % 2 ? "odd" : "even" })),
  );
  const steps = [];
  while (steps.reduce((sum, { matched }) => sum + matched, 0) < 10_000) steps.push((await tail.next()).value);
  expect(steps.reduce((sum, { matched }) => sum + matched, 0)).toBe(10_000);
  expect(Math.max(...steps.map(({ messages }) => messages.length))).toBe(25);
  expect(steps.at(-1).messages[0].value.text).toBe("m19998");
  leave.abort();
  await eventually(() => expect(client.stats().consumers).toBe(0));
});

test("a table has the latest row of each key in order, live, and closes when nobody asks", async ({
  web,
  client,
  orders,
}) => {
  await publish(
    client,
    orders,
    numbered(600, (index) => ({ key: `A-${index % 300}` })),
  );
  const page = (input = {}) => web.call("table", { topic: orders, search: "", offset: 0, ...input });
  const rowsOf = ({ rows }) => rows.map(({ key, value }) => `${key} ${value.text}`);
  await eventually(async () => expect(await page()).toMatchObject({ state: "live", keys: 300 }));
  expect(rowsOf(await page()).slice(0, 3)).toEqual(["A-0 m300", "A-1 m301", "A-2 m302"]);
  expect(rowsOf(await page({ offset: 299 }))).toEqual(["A-299 m599"]);

  const changes = [
    ["A-290", null],
    ["A-291", null],
    ["A-291", "back"],
    ["A-29x", "brief"],
    ["A-29x", null],
    ["A-2900", "new"],
  ];
  await publish(
    client,
    orders,
    changes.map(([key, value]) => ({ key, value })),
  );
  await eventually(async () => expect(rowsOf(await page({ search: "a-290" }))).toEqual(["A-2900 new"]));
  expect(rowsOf(await page({ search: "A-291" }))).toEqual(["A-291 back"]);
  expect(await page()).toMatchObject({ keys: 300, matching: 300 });
  expect((await web.messages(orders, { key: "A-291" })).messages.map(({ value }) => value.text || value.form)).toEqual([
    "back",
    "tombstone",
    "m591",
    "m291",
  ]);
  await eventually(() => expect(client.stats().consumers).toBe(0));
});
