import { expect } from "vitest";
import { eventually } from "#harness";
import { heard, readAll, sendAll, test, text } from "./support.ts";

const subscription = "s";
const PAYMENT = ["authorise", "capture", "refund"];
const QUICKLY = { attempts: Infinity, delayMs: 5, maxDelayMs: 20 };
const refuse = () => Promise.reject(new Error("the bank is away"));
const sendPayment = async (client, topic, batching = false) =>
  sendAll(await client.createProducer({ topic, batching }), PAYMENT, () => ({ key: "card" }));

test("a failover consumer that loses its role during a backoff leaves the key to the new one", async ({
  client,
  admin,
  topic,
  backlogIs,
}) => {
  await admin.topics.create(topic, { partitions: 1 });
  const options = { topic, subscription, type: "failover" };
  const old = await client.subscribe({ ...options, name: "b" });
  const roles = heard(old, "activeChanged");
  await sendPayment(client, topic);
  const done = [];
  const isReplaced = () => roles.at(-1)?.active === false;
  void old.run((message) => (isReplaced() ? done.push(`old ${text(message)}`) : refuse()), { retries: QUICKLY });
  await eventually(() => old.stats().messagesWaitingForKey === 2);
  void (await client.subscribe({ ...options, name: "a" })).run((message) => done.push(text(message)));
  await backlogIs(0);
  await eventually(() =>
    expect(old.stats()).toMatchObject({ messagesWaitingForRetry: 0, queuedMessages: 0, lagMs: 0 }),
  );
  expect(done).toEqual(PAYMENT);
});

test("a message that another consumer has handled during a disconnect is not retried", async ({
  client,
  proxied,
  proxy,
  topic,
  backlogIs,
}) => {
  const options = { topic, subscription, type: "key-shared" };
  const away = await proxied.subscribe(options);
  const disconnects = heard(away, "disconnected");
  await sendPayment(client, topic);
  const done = [];
  void away.run((message) => (disconnects.length > 0 ? done.push(`away ${text(message)}`) : refuse()), {
    retries: QUICKLY,
  });
  await eventually(() => away.stats().messagesWaitingForKey === 2);
  proxy.refuse();
  proxy.cut();
  void (await client.subscribe(options)).run((message) => done.push(text(message)));
  await backlogIs(0);
  await proxy.accept();
  await eventually(() => expect(away.stats()).toMatchObject({ connected: true, messagesWaitingForRetry: 0, lagMs: 0 }));
  expect(done).toEqual(PAYMENT);
});

test("a seek ends a backoff", async ({ client, topic }) => {
  const consumer = await client.subscribe({ topic, subscription });
  const [, capture] = await sendPayment(client, topic);
  const done = [];
  void consumer.run((message) => (text(message) === "authorise" ? refuse() : done.push(text(message))), {
    retries: { delayMs: 3_600_000 },
  });
  await eventually(() => consumer.stats().messagesWaitingForRetry === 1);
  await consumer.seek(capture);
  await eventually(() => expect(done).toEqual(["capture", "refund"]));
});

test("another consumer's seek replays a message that was acked after its ack timeout", async ({
  client,
  topic,
  backlogIs,
}) => {
  const options = { topic, subscription, type: "shared" };
  const consumer = await client.subscribe({ ...options, ackTimeoutMs: 100 });
  await sendPayment(client, topic, true);
  const done = [];
  void consumer.run(async (message) => {
    if (done.push(text(message)) === 1) await eventually(() => consumer.stats().queuedMessages === 3);
  });
  await backlogIs(0);
  await (await client.subscribe({ ...options, receiverQueueSize: 0 })).seek("earliest");
  await eventually(() => expect(done).toEqual([...PAYMENT, ...PAYMENT]));
});

test.for([
  ["key-shared", "throws"],
  ["key-shared", "returns"],
  ["exclusive", "throws"],
])(
  "on %s, a handler that %s after its transaction's abort is retried in order",
  async ([type, ending], { client, topic, backlogIs }) => {
    const consumer = await client.subscribe({ topic, subscription, type, deadLetter: true });
    await sendPayment(client, topic);
    const calls = [];
    const handler = (message, { attempt }) =>
      client
        .transaction(async (transaction) => {
          calls.push(`${text(message)} ${attempt}`);
          await consumer.ackAndWait(message, { transaction });
          if (text(message) === "capture" || (text(message) === "authorise" && attempt === 1)) await refuse();
        })
        .catch((error) => ending === "throws" && Promise.reject(error));
    const running = consumer.run(handler, { concurrency: 4, retries: { attempts: 2, delayMs: 5 } });
    await backlogIs(0);
    await Promise.all([consumer.close(), running]);
    expect(calls).toEqual(["authorise 1", "authorise 2", "capture 1", "capture 2", "refund 1"]);
    expect((await readAll(client, `${topic}-s-DLQ`)).map(text)).toEqual(["capture"]);
  },
);

test.for([[undefined], [QUICKLY]])(
  "with retries %j, a slow failure that its ack timeout has dead-lettered is left alone",
  async ([retries], { client, topic, backlogIs }) => {
    const options = { type: "shared", ackTimeoutMs: 50, deadLetter: { maxRedeliveries: 0 } };
    const consumer = await client.subscribe({ topic, subscription, ...options });
    const errors = heard(consumer, "error");
    await sendAll(await client.createProducer({ topic }), ["slow"]);
    const handler = () => eventually(() => consumer.stats().deadLetteredMessages === 1).then(refuse);
    void consumer.run(handler, { retries });
    await eventually(() => errors.length > 0);
    expect(consumer.stats()).toMatchObject({ messagesWaitingForRetry: 0, pendingCopies: 0, nacks: 0 });
    await backlogIs(0);
    expect(await readAll(client, `${topic}-s-DLQ`)).toHaveLength(1);
  },
);

test("without retries, neither a key nor a shutdown waits for a dead letter", async ({
  client,
  proxied,
  proxy,
  topic,
}) => {
  const consumer = await proxied.subscribe({ topic, subscription, type: "shared", deadLetter: { maxRedeliveries: 0 } });
  let release;
  void proxy.next("to-broker", "SEND", () => new Promise((resolve) => (release = resolve)));
  await sendPayment(client, topic, true);
  const stop = new AbortController();
  const handler = (message) => (text(message) === "authorise" ? refuse() : text(message) === "refund" && stop.abort());
  await consumer.run(handler, { concurrency: 4, signal: stop.signal });
  expect(consumer.stats()).toMatchObject({ acks: 2, pendingCopies: 1 });
  await eventually(() => release !== undefined);
  release();
  await eventually(() => expect(consumer.stats()).toMatchObject({ deadLetteredMessages: 1, pendingCopies: 0 }));
});
