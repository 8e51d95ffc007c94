import { setTimeout as sleep } from "node:timers/promises";
import { createAdmin } from "@pulsekit/admin";
import { startBroker } from "@pulsekit/broker";
import { launchBrowser, type Page } from "@pulsekit/browser";
import { type Client, connect } from "@pulsekit/client";
import { startConsole } from "@pulsekit/console";
import { OURS, type Suite } from "../suite.ts";

const WATCH_MS = 4000;
const MESSAGES_PER_MS = 10;
/** A frame of this length still feels like an answer at once. */
const SMOOTH = [{ below: 100 }];

export const suite: Suite = {
  title: "The console, in Chromium without a GPU",
  order: 210,
  scenarios: [
    {
      name: "console",
      onEmbeddedBroker: true,
      contenders: [OURS],
      spareRound: true,
      rows: [
        { title: "Scrolling through 2,000 topics: a frame, p99", metric: "listMs", unit: "ms", targets: SMOOTH },
        { title: "A tail of 10,000 messages a second: a frame, p99", metric: "tailMs", unit: "ms", targets: SMOOTH },
        { title: "From the last of those messages to its count on the page", metric: "behindMs", unit: "ms" },
      ],
      async prepare(bench) {
        // Making 2,000 topics on Pulsar takes minutes, and the page does not depend on the broker.
        const broker = await startBroker();
        bench.defer(() => broker.close());
        const [client, admin] = [await connect(broker.url), createAdmin(broker.adminUrl)];
        bench.defer(() => client.close());
        for (let index = 0; index < bench.scaled(2000); index++) await admin.topics.create(`topic-${index}`);
        const running = await startConsole({ client, admin });
        bench.defer(() => running.close());
        const browser = await launchBrowser();
        bench.defer(() => browser.close());
        const page = await browser.newPage({ viewport: { width: 1360, height: 800 } });
        const watchMs = bench.scaled(WATCH_MS);

        return async () => {
          await page.goto(running.url);
          await page.getByRole("link", { name: "topic-0" }).waitFor();
          const listMs = await slowFrameMs(page, watchMs, 'document.querySelector(".grid").scrollBy(0, 40)');
          await page.goto(`${running.url}#/topic/messages?topic=topic-0&live=1`);
          await page.getByText("Waiting for messages").waitFor();
          const [tailMs, count] = await Promise.all([slowFrameMs(page, watchMs), publishSteadily(client, watchMs)]);
          const sentAt = performance.now();
          await page.getByText(`${count.toLocaleString("en")} messages`).waitFor();
          return { listMs, tailMs, behindMs: performance.now() - sentAt };
        };
      },
    },
  ],
};

/** The 99th percentile of the time between frames. `each` is a statement that runs in every frame. */
function slowFrameMs(page: Page, forMs: number, each = ""): Promise<number> {
  return page.evaluate(`(async () => {
    const gaps = [];
    for (let start = performance.now(), last = start; last - start < ${forMs}; last += gaps.at(-1)) {
      ${each};
      await new Promise(requestAnimationFrame);
      gaps.push(performance.now() - last);
    }
    return gaps.sort((a, b) => a - b)[Math.floor(gaps.length * 0.99)];
  })()`);
}

async function publishSteadily(client: Client, forMs: number): Promise<number> {
  const producer = await client.createProducer({ topic: "topic-0" });
  const sends: Promise<unknown>[] = [];
  for (const start = performance.now(); sends.length < forMs * MESSAGES_PER_MS; await sleep(10)) {
    const due = Math.min(forMs, performance.now() - start) * MESSAGES_PER_MS;
    while (sends.length < due) {
      const number = sends.length;
      sends.push(producer.send({ key: `order-${number}`, value: JSON.stringify({ number, note: "x".repeat(70) }) }));
    }
  }
  await Promise.all(sends);
  await producer.close();
  return sends.length;
}
