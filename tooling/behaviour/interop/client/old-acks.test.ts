import { createAdmin } from "@pulsekit/admin";
import { startBroker } from "@pulsekit/broker";
import { connect } from "@pulsekit/client";
import { decodeMessageId, encodeMessageId } from "@pulsekit/messageid";
import { startPulsar } from "@pulsekit/testbed";
import { expect } from "vitest";
import { eventually } from "#harness";
import { expectNothingMore, numbers, range, sendAll, take, takeOne, test } from "../../test/client/support.ts";

const WITHOUT_BATCH_INDEX_ACKS = {
  "the embedded broker": () => startBroker({ batchIndexAcks: false }),
  "Apache Pulsar": () => startPulsar({ settings: { acknowledgmentAtBatchIndexLevelEnabled: false } }),
};

test.for(Object.keys(WITHOUT_BATCH_INDEX_ACKS))(
  "batches are acked and sought rightly on %s without batch-index acks",
  async (name, { own, topic }) => {
    const broker = await own(WITHOUT_BATCH_INDEX_ACKS[name]());
    const client = await own(connect(broker.url));
    const backlogIs = (subscription, expected) =>
      eventually(async () =>
        expect((await createAdmin(broker.adminUrl).topics.stats(topic)).subscriptions[subscription].msgBacklog).toBe(
          expected,
        ),
      );
    const subscribe = (subscription, options) =>
      client.subscribe({ topic, subscription, from: "earliest", nackDelayMs: 0, ...options });
    const producer = await client.createProducer({ topic });
    const ids = await sendAll(producer, range(5));

    const restored = await subscribe("restored", { receiverQueueSize: 0 });
    for (const id of ids) await restored.ackAndWait(decodeMessageId(encodeMessageId(id)));
    await backlogIs("restored", 0);

    const cumulative = await subscribe("cumulative");
    await cumulative.ackAndWait((await take(cumulative, 3))[2], { cumulative: true });
    await backlogIs("cumulative", 1);
    await cumulative.seek(ids[3]);
    for (const message of await take(cumulative, 2)) cumulative.ack(message);
    await backlogIs("cumulative", 0);

    const nacking = await subscribe("nacking", { type: "shared" });
    for (const [index, message] of (await take(nacking, 5)).entries()) nacking[index === 2 ? "nack" : "ack"](message);
    const again = await takeOne(nacking);
    expect(numbers([again])).toEqual([2]);
    for (const message of [again, await expectNothingMore(producer, nacking)]) nacking.ack(message);
    await backlogIs("nacking", 0);
  },
);
