import { connect } from "@pulsekit/client";
import { expect } from "vitest";
import { test as brokerTest, eventually } from "#harness";

const test = brokerTest.extend({
  /** An exclusive consumer that can be kept from its broker, and the errors that it reports. */
  setting: async ({ client, admin, proxy, own, topic }, use) => {
    const producer = await client.createProducer({ topic, batching: false, initialSubscription: "work" });
    const remote = await own(connect({ url: proxy.url, maxReconnectDelayMs: 100 }));
    const errors = [];
    remote.on("error", (error) => errors.push(error));
    await use({
      producer,
      send: (value) => producer.send({ value }),
      subscribe: (options) => remote.subscribe({ topic, subscription: "work", ...options }),
      errors,
      async away(meanwhile) {
        const back = new Promise((resolve) => remote.on("reconnected", resolve));
        proxy.refuse();
        proxy.cut();
        await eventually(async () => (await admin.topics.stats(topic)).subscriptions.work.consumers.length === 0);
        await meanwhile();
        await proxy.accept();
        await back;
      },
    });
  },
});

const SKIPPED = { code: "BACKLOG_SKIPPED", message: expect.stringMatching(/work.*expired or was deleted/) };

async function take(consumer): Promise<string> {
  const message = await consumer.receive();
  await consumer.ackAndWait(message);
  return message.data.toString();
}

/** The check runs beside delivery, and takes fewer round trips than this. */
async function outlastCheck(consumer): Promise<void> {
  for (let trip = 0; trip < 10; trip++) await consumer.lastMessageIds();
}

test.for([0, 1])(
  "a subscription made anew is reported, after %i messages",
  async (count, { setting, admin, topic }) => {
    const { send, subscribe, away, errors } = setting;
    const consumer = await subscribe();
    await outlastCheck(consumer);
    for (let sent = 0; sent < count; sent++) await Promise.all([send("before"), take(consumer)]);
    await away(async () => {
      await send("missed");
      await admin.subscriptions.delete(topic, "work");
      await admin.subscriptions.create(topic, "other", { from: "earliest" });
    });
    await send("after");
    expect(await take(consumer)).toBe("after");
    await eventually(() => expect(errors).toMatchObject([SKIPPED]));

    await away(() => send("next"));
    expect(await take(consumer)).toBe("next");
    await outlastCheck(consumer);
    expect(errors).toHaveLength(1);
  },
);

test("so is the loss of a message that was received and not acked", async ({ setting, admin, topic }) => {
  const { send, subscribe, away, errors } = setting;
  await send("unacked");
  await (await subscribe()).receive();
  await away(() => admin.subscriptions.delete(topic, "work"));
  await eventually(() => expect(errors).toMatchObject([SKIPPED]));
});

test("nothing is reported if nothing was missed", async ({ setting, client, admin, topic }) => {
  const { producer, send, subscribe, away, errors } = setting;
  // An earlier consumer has acked the second message, so this one never gets it.
  await Promise.all([send("first"), send("acked earlier")]);
  const earlier = await client.subscribe({ topic, subscription: "work" });
  await earlier.receive();
  await take(earlier);
  await earlier.close();
  const consumer = await subscribe();
  expect(await take(consumer)).toBe("first");
  const roundTrip = async (meanwhile) => {
    await away(meanwhile);
    await send("next");
    expect(await take(consumer)).toBe("next");
    await outlastCheck(consumer);
  };
  await roundTrip(() => {});
  await roundTrip(() => admin.topics.unload(topic));
  await roundTrip(() => admin.subscriptions.delete(topic, "work"));

  // The broker acks aborted messages and transaction markers by itself.
  const aborted = await client.beginTransaction();
  await producer.send({ value: "aborted" }, { transaction: aborted });
  await aborted.abort();
  await roundTrip(() => admin.subscriptions.delete(topic, "work"));

  consumer.pause();
  await send("sought past");
  await consumer.seek("latest");
  consumer.resume();
  await roundTrip(() => {});
  expect(errors).toEqual([]);
});

test("nor if the consumer has acked what it never received", async ({ setting }) => {
  const { send, subscribe, away, errors } = setting;
  const consumer = await subscribe({ receiverQueueSize: 0 });
  await outlastCheck(consumer);
  await send("passed over");
  await consumer.ackAndWait(await send("passed over too"), { cumulative: true });
  await away(() => send("next"));
  expect(await take(consumer)).toBe("next");
  await outlastCheck(consumer);
  expect(errors).toEqual([]);
});

test.for(["exclusive", "shared", "failover"])(
  "nor if another %s consumer has taken over",
  async (type, { setting, client, proxy, topic }) => {
    const { send, subscribe, away, errors } = setting;
    const consumer = await subscribe({ type });
    await send("handed over");
    await consumer.receive();
    await away(async () => {
      const other = await client.subscribe({ topic, subscription: "work", type });
      await take(other);
      if (type === "exclusive") {
        await proxy.accept();
        await eventually(() => errors.length > 0);
      }
      await other.close();
    });
    await outlastCheck(consumer);
    expect(errors.filter(({ code }) => code !== "CONSUMER_BUSY")).toEqual([]);
  },
);
