import { connectNpm, type NpmMessage, pulsar } from "./npm-client.ts";
import { serveJobs, timed } from "./serve-jobs.ts";
import { expectAnswer, type SqlJob } from "./sql-job.ts";

await serveJobs(async ({ url, topic, messages, keys }: SqlJob) => {
  const client = connectNpm(url);
  const latest = new Map<string, unknown>();
  // The queue is as long as the compacted reader's. A listener that knows the count is this client's fastest way.
  const options = {
    topic,
    startMessageId: pulsar.MessageId.earliest(),
    readCompacted: true,
    receiverQueueSize: 10_000,
  };
  const readAll = (resolve: () => void, reject: (error: unknown) => void): void => {
    let read = 0;
    const listener = (message: NpmMessage): void => {
      latest.set(message.getPartitionKey(), JSON.parse(message.getData().toString()));
      if (++read === messages) resolve();
    };
    client.createReader({ ...options, listener }).catch(reject);
  };
  const times = await timed(() => new Promise<void>(readAll));
  expectAnswer(latest.size, keys);
  await client.close();
  return times;
});
