import { connectNpm, type NpmMessage, pulsar } from "./npm-client.ts";
import { peakMiB, serveJobs, timed } from "./serve-jobs.ts";
import type { TableJob } from "./table-job.ts";

// It is told how many messages there are, which spares it a call of hasNext() for each.
await serveJobs(async ({ url, topic, messages }: TableJob) => {
  const client = connectNpm(url);
  const table = new Map<string, Buffer>();
  let left = messages;
  const times = await timed(
    () =>
      new Promise<void>((resolve, reject) => {
        const listener = (message: NpmMessage): void => {
          table.set(message.getPartitionKey(), message.getData());
          if (--left === 0) resolve();
        };
        const startMessageId = pulsar.MessageId.earliest();
        client.createReader({ topic, startMessageId, readCompacted: true, listener }).catch(reject);
      }),
  );
  await client.close();
  return { ...times, keys: table.size, peakMiB: peakMiB() };
});
