import { connect } from "@pulsekit/client";
import { OURS, type Scenario, type Suite } from "../suite.ts";
import { startNodeWorker } from "../traffic/contenders.ts";
import { sendInWindow } from "../workers/node-traffic.ts";

export interface TableJob {
  readonly url: string;
  readonly topic: string;
  /** Each has a key of its own. */
  readonly messages: number;
}

async function fill({ url, topic, messages }: TableJob): Promise<void> {
  const client = await connect(url);
  try {
    const producer = await client.createProducer({ topic, batching: { maxMessages: 100 } });
    await sendInWindow(messages, 10_000, (order) =>
      producer.send({ key: `order-${order}`, value: JSON.stringify({ order, status: "paid", total: order % 9973 }) }),
    );
  } finally {
    await client.close();
  }
}

const load: Scenario = {
  name: "tableview",
  contenders: [OURS, "npm"],
  rows: [
    {
      title: "Load 1 million keys",
      metric: "wallMs",
      unit: "ms",
      targets: [{ against: "npm", times: 5 }],
      chart: true,
    },
  ],
  async prepare(bench) {
    const job: TableJob = { url: bench.url, topic: await bench.createTopic(), messages: bench.scaled(1_000_000) };
    // Without a subscription, the broker would be free to drop the messages.
    await bench.admin.subscriptions.create(job.topic, "keep");
    await fill(job);
    // A table is loaded once, at start-up, so each measurement gets a cold process.
    return async (contender) => {
      const worker = await startNodeWorker(bench, contender, `${contender}-table`);
      const sample = await worker.ask(job);
      await worker.close();
      if (sample.keys !== job.messages) throw new Error(`It found ${sample.keys} keys of ${job.messages}`);
      return sample;
    };
  },
};

export const suite: Suite = { title: "TableView", order: 3, scenarios: [load] };
