import { connect } from "@pulsekit/client";
import { createTableView, type TableView } from "@pulsekit/tableview";
import { peakMiB, serveJobs, timed } from "./serve-jobs.ts";
import type { TableJob } from "./table-job.ts";

const HEAP_SAMPLE_MS = 20;

await serveJobs(async ({ url, topic, folder }: TableJob) => {
  const store = folder === undefined ? undefined : (await import("@pulsekit/store-lmdb")).lmdbStore(folder);
  const client = await connect(url);
  // A rebuild would be timed as if it were a restart.
  const errors: Error[] = [];
  let heapBytes = 0;
  const sampleHeap = (): void => void (heapBytes = Math.max(heapBytes, process.memoryUsage().heapUsed));
  const sampler = setInterval(sampleHeap, HEAP_SAMPLE_MS);
  let view!: TableView;
  const times = await timed(async () => {
    view = await createTableView(client, { topic, store, onError: (error) => errors.push(error) });
  });
  clearInterval(sampler);
  sampleHeap();
  const sample = { ...times, keys: view.size, peakMiB: peakMiB(), heapMB: heapBytes / 1e6 };
  await view.close();
  await client.close();
  if (errors[0]) throw errors[0];
  return sample;
});
