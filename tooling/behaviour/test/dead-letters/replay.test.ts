import { generateKeyPair, randomBytes } from "node:crypto";
import { promisify } from "node:util";
import { discardDeadLetters, replayDeadLetters } from "@pulsekit/dead-letters";
import { autoSchema, primitiveSchema } from "@pulsekit/schema";
import { expect } from "vitest";
import { eventually } from "#harness";
import { diedOn, fullName, keysOf, test as lettersTest } from "./letters.ts";

const { publicKey, privateKey } = await promisify(generateKeyPair)("rsa", { modulusLength: 2048 });
const encryption = { keys: ["billing"], publicKey: () => publicKey };
const decryption = { privateKey: () => privateKey };
const BILLING = { subscription: "billing", type: "shared" } as const;

const test = lettersTest.extend({
  /** Gives the result, with the message of each failure. */
  replay: ({ client }, use) =>
    use(async (options, through = client) => {
      const errors = [];
      const onFailed = (_, error) => errors.push(error.message);
      return { ...(await replayDeadLetters(through, { waitMs: 1000, onFailed, ...options })), errors };
    }),
});

const replacing = (object, methods) =>
  new Proxy(object, { get: (_, name) => methods[name] ?? object[name]?.bind(object) });
const replayedAll = (replayed) => ({ replayed, failed: 0, errors: [] });
const staysFor = (words) => ({ replayed: 0, failed: 1, errors: [expect.stringMatching(words)] });

test("onlyFailed reaches one subscription, with all its attempts, and a second death names the real topic", async ({
  client,
  admin,
  list,
  replay,
  backlogs,
  topic,
}) => {
  await admin.subscriptions.create(topic, "audit");
  const consumer = await client.subscribe({ topic, ...BILLING, retry: true, deadLetter: { maxRedeliveries: 1 } });
  const id = await (await client.createProducer({ topic })).send({ value: "x", properties: { trace: "1" } });
  const failTwice = async () => {
    const first = await consumer.receive();
    await consumer.reconsumeLater(first, { delayMs: 0 });
    await consumer.reconsumeLater(await consumer.receive(), { delayMs: 0, properties: { FAILURE_REASON: "no" } });
    return first;
  };
  await failTwice();

  const query = { topic, subscription: "billing" };
  expect(await replay({ ...query, onlyFailed: true, admin })).toEqual(replayedAll(1));
  const again = await failTwice();
  expect(again.topic).toBe(fullName(`${topic}-billing-RETRY`));
  expect(again.properties).toEqual({
    trace: "1",
    ...diedOn(topic, undefined, String(id)),
    ORIGIN_MESSAGE_IDY_TIME: String(id),
  });
  expect(await list(query)).toMatchObject([{ originTopic: fullName(topic), originId: String(id) }]);
  expect(await backlogs(topic)).toMatchObject({ audit: 1 });
});

test("onlyFailed keeps a letter while nothing reads the retry topic", async ({
  client,
  admin,
  store,
  replay,
  backlogs,
  topic,
  dead,
}) => {
  const retry = `${topic}-billing-RETRY`;
  const consumer = await client.subscribe({ topic, ...BILLING });
  await store(dead, [{ properties: diedOn(topic) }]);
  const query = { topic: dead, onlyFailed: true };
  expect(await replay(query)).toEqual(staysFor(/reads no retry topic.*-billing-RETRY does not exist.*retry: true/));
  await expect(client.getPartitions(retry, { createTopic: false })).rejects.toMatchObject({ code: "TOPIC_NOT_FOUND" });

  await admin.topics.create(retry, { partitions: 2 });
  await admin.subscriptions.create(`${retry}-partition-0`, "billing");
  expect(await replay(query)).toEqual(staysFor(/-billing-RETRY lacks that subscription/));
  expect(await backlogs(`${retry}-partition-1`)).toEqual({});

  await eventually(() => admin.subscriptions.create(`${retry}-partition-1`, "billing").then(() => true));
  expect(await replay({ ...query, admin })).toEqual(staysFor(/-billing-RETRY is read by none of its connected/));
  expect(await backlogs(dead)).toEqual({ "dead-letters": 1 });

  // A consumer that is only stopped finds the message when it starts.
  await consumer.close();
  expect(await replay({ ...query, admin })).toEqual(replayedAll(1));
  const restarted = await client.subscribe({ topic, ...BILLING, retry: true });
  expect(String((await restarted.receive()).value)).toBe("x");
});

test.for([
  ["the older name", "billing-RETRY", "orders-billing-DLQ", true, false],
  ["the name after a consumer's first topic", "first-billing-RETRY", "first-billing-DLQ", true, false],
  ["a name of its own", "again", "parked", false, true],
])(
  "onlyFailed finds a retry topic with %s",
  async ([, retryName, deadName, isDefault, isNamed], { client, admin, store, replay, namespace }) => {
    const [first, topic, retry, dead] = ["first", "orders", retryName, deadName].map((name) => `${namespace}/${name}`);
    await admin.topics.create(retry);
    const consumer = await client.subscribe({
      topic: [first, topic],
      ...BILLING,
      retry: isDefault || { topic: retry },
    });
    // Older clients do not name the subscription.
    const properties = deadName.startsWith("orders") ? { REAL_TOPIC: fullName(topic) } : diedOn(topic);
    await store(dead, [{ properties }]);
    const retryTopic = isNamed ? retry : undefined;
    expect(await replay({ topic: dead, onlyFailed: true, retryTopic, admin })).toEqual(replayedAll(1));
    expect(await consumer.receive()).toMatchObject({ topic: fullName(retry), properties });
  },
);

test.for([
  ["plain", {}],
  ["compressed and chunked", { compression: "zstd", chunking: { maxChunkBytes: 3000 } }],
  ["encrypted", { encryption }],
  ["encrypted and compressed", { encryption, compression: "lz4" }],
  ["encrypted, compressed and chunked", { encryption, compression: "zlib", chunking: { maxChunkBytes: 3000 } }],
])(
  "%s letters are listed, discarded and replayed without a private key",
  async ([, options], { client, admin, store, list, replay, backlogs, topic, dead }) => {
    await admin.topics.create(topic, { partitions: 3 });
    const consumer = await client.subscribe({ topic, subscription: "billing", type: "key-shared", decryption });
    const value = Buffer.from(`secret ${randomBytes(10_000).toString("hex")}`);
    const properties = { ...diedOn(topic, "no"), RECONSUMETIMES: "17", trace: "1" };
    const messages = [
      { key: "unwanted", value },
      { key: Buffer.from([0xff, 0, 1]), value, orderingKey: "o", eventTime: 7 },
      { value },
      { key: "gone", value: null },
    ];
    await store(
      dead,
      messages.map((message) => ({ ...message, properties })),
      options,
    );

    const letters = await list({ topic: dead });
    expect(keysOf(letters)).toEqual(["unwanted", "/wAB", undefined, "gone"]);
    expect(letters[0].message.error?.code).toBe(options.encryption && "DECRYPTION_FAILED");
    expect(letters[0].message.data.includes("secret")).toBe(!options.encryption);
    expect(await discardDeadLetters(client, { topic: dead, filter: { ids: [String(letters[0].message.id)] } })).toBe(1);
    expect(keysOf(await list({ topic: dead }))).toEqual(["/wAB", undefined, "gone"]);
    expect(await replay({ topic: dead })).toEqual(replayedAll(3));

    const received = [await consumer.receive(), await consumer.receive(), await consumer.receive()];
    const byKey = new Map(received.map((message) => [message.key, message]));
    expect(byKey.get("/wAB")).toMatchObject({ keyIsBase64: true, orderingKey: Buffer.from("o"), eventTime: 7 });
    expect(byKey.get("/wAB").value.equals(value)).toBe(true);
    expect(byKey.get(undefined).value.equals(value)).toBe(true);
    expect(byKey.get(undefined).orderingKey).toBeUndefined();
    expect(byKey.get("gone").value).toBeNull();
    for (const message of received) {
      expect(message.properties).toEqual({ trace: "1" });
      expect(message.encryption?.decrypted).toBe(options.encryption && true);
    }
    await eventually(async () => expect(await backlogs(dead)).toEqual({ "dead-letters": 0 }));
  },
);

test("an encrypted message over the broker's limit dies, and is replayed whole without the key", async ({
  client,
  replay,
  topic,
}) => {
  const options = { topic, ...BILLING, decryption, retry: true, deadLetter: { maxRedeliveries: 0 } };
  const consumer = await client.subscribe(options);
  const value = randomBytes(6_000_000);
  await (await client.createProducer({ topic, encryption, chunking: true })).send({ value });
  await consumer.reconsumeLater(await consumer.receive(), { delayMs: 0 });
  const query = { topic, subscription: "billing", onlyFailed: true, waitMs: 10_000 };
  expect(await replay(query)).toEqual(replayedAll(1));
  const again = await consumer.receive();
  expect(again.encryption.decrypted).toBe(true);
  expect(again.value.equals(value)).toBe(true);
});

test("sendCopy keeps a decrypted message encrypted, and refuses what is not a whole message", async ({
  client,
  store,
  topic,
  dead,
}) => {
  await store(dead, [{ value: "secret", properties: { a: "1" } }], { encryption, chunking: { maxChunkBytes: 3 } });
  const read = (name, options) => client.createReader({ topic: name, from: "earliest", decryption: options });
  const keyless = await read(dead, { onFailure: "consume" });
  const chunks = [await keyless.receive(), await keyless.receive()];
  expect(chunks.map((each) => each.encryption.chunk)).toMatchObject([
    { index: 0, count: 2 },
    { index: 1, count: 2 },
  ]);
  const whole = await (await read(dead, decryption)).receive();
  const producer = await client.createProducer({ topic });
  for (const wrong of [chunks[0], chunks.toReversed(), [whole, whole], [], { ...whole }])
    await expect(producer.sendCopy(wrong)).rejects.toMatchObject({ code: "INVALID_MESSAGE" });

  await producer.sendCopy(whole);
  const copy = await (await read(topic, decryption)).receive();
  expect(copy).toMatchObject({ value: Buffer.from("secret"), properties: { a: "1" } });
  expect(copy.encryption.decrypted).toBe(true);
});

test("a letter without a schema is replayed under the one that its properties name", async ({
  client,
  store,
  list,
  replay,
  topic,
  dead,
}) => {
  const schema = primitiveSchema("Int32");
  const consumer = await client.subscribe({ topic, schema, ...BILLING });
  const letter = (key, version, from = fullName(topic)) => ({
    key,
    value: Buffer.from([0, 0, 0, 7]),
    properties: { ...diedOn(topic, "no"), ORIGIN_SCHEMA_TOPIC: from, ORIGIN_SCHEMA_VERSION: version },
  });
  await store(dead, [letter("known", "0"), letter("lost", "5"), letter("foreign", "0", "public/other/t")]);
  expect(await replay({ topic: dead })).toEqual({
    replayed: 1,
    failed: 2,
    errors: [expect.stringMatching(/version 5 of .* no longer exists/), expect.stringMatching(/another namespace/)],
  });
  const again = await consumer.receive();
  expect(again.value).toBe(7);
  expect(Buffer.from(again.schemaVersion)).toEqual(Buffer.alloc(8));
  expect(again.properties).toEqual({});
  expect(keysOf(await list({ topic: dead }))).toEqual(["lost", "foreign"]);
});

test("where the schema is refused, a retry copy goes without it, and any other letter stays", async ({
  client,
  store,
  replay,
  topic,
  dead,
}) => {
  const retry = `${topic}-billing-RETRY`;
  await store(retry, [], { schema: primitiveSchema("String"), initialSubscription: "billing" });
  await store(topic, [], { schema: primitiveSchema("String") });
  await store(dead, [{ value: 7, properties: diedOn(topic) }], { schema: primitiveSchema("Int32") });
  expect(await replay({ topic: dead })).toEqual(staysFor(/IncompatibleSchema/));

  expect(await replay({ topic: dead, onlyFailed: true })).toEqual(replayedAll(1));
  const copy = await (await client.subscribe({ topic, ...BILLING, schema: autoSchema(), retry: true })).receive();
  expect(copy).toMatchObject({ schemaVersion: undefined, value: 7 });
  expect(copy.properties).toEqual({
    ...diedOn(topic),
    ORIGIN_SCHEMA_TOPIC: fullName(dead),
    ORIGIN_SCHEMA_VERSION: "0",
  });
});

test("with a count, a letter that arrives on a later partition meanwhile is left for the next replay", async ({
  admin,
  store,
  list,
  replay,
  client,
  topic,
  dead,
}) => {
  await admin.topics.create(dead, { partitions: 2 });
  const die = (key, partition) => store(`${dead}-partition-${partition}`, [{ key, properties: diedOn(topic) }]);
  await Promise.all([die("a", 0), die("b", 1)]);
  // The first copy dies again at once.
  const createProducer = (options) => die("a", 1).then(() => client.createProducer(options));
  const options = { topic: dead, count: 5 };
  expect(await replay(options, replacing(client, { createProducer }))).toEqual(replayedAll(2));
  expect(keysOf(await list({ topic: dead }))).toEqual(["a"]);
});

test("a letter whose copy is stored and whose ack fails is said to have been sent", async ({
  client,
  store,
  replay,
  topic,
  dead,
}) => {
  await store(dead, [{ properties: diedOn(topic) }]);
  const ackAndWait = () => Promise.reject(new Error("no receipt"));
  const subscribe = async (options) => replacing(await client.subscribe(options), { ackAndWait });
  expect(await replay({ topic: dead }, replacing(client, { subscribe }))).toEqual(
    staysFor(/its copy is stored on .*, so another replay would repeat it.*no receipt/),
  );
});

test("letters keep their order across schemas, and an unload in between repeats none", async ({
  client,
  admin,
  store,
  replay,
  backlogs,
  topic,
  dead,
}) => {
  const consumer = await client.subscribe({ topic, subscription: "billing" });
  const keys = Array.from({ length: 6 }, (_, index) => `k${index}`);
  for (const [index, key] of keys.entries())
    await store(dead, [{ key, properties: diedOn(topic) }], {
      schema: index % 2 ? primitiveSchema("String") : undefined,
    });
  await store(dead, [{ key: "kept", properties: diedOn(topic) }]);
  // The replay asks for the target's subscriptions after it has fetched the first letters.
  const unloading = { topics: { stats: (name) => admin.topics.unload(dead).then(() => admin.topics.stats(name)) } };
  const options = { topic: dead, filter: { keys }, admin: unloading, onTarget: () => {}, waitMs: 3000 };
  expect(await replay(options)).toEqual(replayedAll(6));
  for (const key of keys) expect((await consumer.receive()).key).toBe(key);
  expect(await backlogs(topic)).toEqual({ billing: 6 });
  expect(await backlogs(dead)).toEqual({ "dead-letters": 1 });
});

test.for([false, true])(
  "a handler's failure whose schema the dead-letter topic refused comes back typed, with onlyFailed %s",
  async (onlyFailed, { client, store, list, replay, topic, dead }) => {
    const schema = primitiveSchema("Int32");
    await store(dead, [], { schema: primitiveSchema("String") });
    const consumer = await client.subscribe({ topic, schema, ...BILLING, retry: true });
    await (await client.createProducer({ topic, schema })).send({ value: 7 });
    await consumer.deadLetter(await consumer.receive(), { reason: "card is blocked" });
    const [letter] = await list({ topic: dead });
    expect(letter).toMatchObject({ reason: "card is blocked", message: { schemaVersion: undefined } });
    expect(await autoSchema().decode(letter.encoded, client)).toBe(7);

    expect(await replay({ topic: dead, onlyFailed })).toEqual(replayedAll(1));
    const again = await consumer.receive();
    expect(again.value).toBe(7);
    expect(again.schemaVersion).toBeDefined();
    expect(Object.keys(again.properties).filter((name) => /^(FAILURE|ORIGIN_SCHEMA)_/.test(name))).toEqual([]);
  },
);
