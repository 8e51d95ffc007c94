import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { spawnTethered } from "@pulsekit/testbed";
import { expect } from "vitest";
import { eventually, onBothBrokers } from "#harness";
import { numbers, range, readAll, sendAll } from "../../test/client/support.ts";

const WORKER = fileURLToPath(new URL("fixtures/worker.js", import.meta.url));
const KILLS = 6;
const INPUTS = 420;

onBothBrokers((test) => {
  test.for([false, { maxMessages: 7 }])(
    "a worker that is killed at random points gives each result once, with batching %j",
    async (batching, { broker, client, admin, topic, own }) => {
      const output = `${topic}-out`;
      const producer = await client.createProducer({ topic, batching });
      await admin.subscriptions.create(topic, "s");
      const startWorker = () => {
        const worker = spawnTethered([process.execPath, WORKER, broker.url, topic, output]);
        own({ close: () => worker.kill("SIGKILL") });
        return worker;
      };
      const share = INPUTS / (KILLS + 1);
      for (const round of range(KILLS + 1)) {
        await sendAll(producer, range(share, round * share));
        const worker = startWorker();
        if (round === KILLS) break;
        await once(worker.stdout, "data");
        await sleep(Math.random() * 30);
        worker.kill("SIGKILL");
        await once(worker, "exit");
      }
      await eventually(async () => expect((await admin.topics.stats(topic)).subscriptions.s.msgBacklog).toBe(0), {
        timeoutMs: 90_000,
      });
      await eventually(async () =>
        expect(numbers(await readAll(client, output)).sort((a, b) => a - b)).toEqual(
          range(INPUTS).map((value) => 2 * value),
        ),
      );
    },
  );
});
