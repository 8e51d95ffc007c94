import { connect } from "@pulsekit/client";
import { lmdbStore } from "@pulsekit/store-lmdb";
import { createTableView } from "@pulsekit/tableview";
import { serveJobs } from "./serve-jobs.ts";
import { type TableJob, timeGets } from "./table-job.ts";

await serveJobs(async (job: TableJob) => {
  const { url, topic, folder } = job;
  const client = await connect(url);
  const bytes = await createTableView(client, { topic, store: lmdbStore(`${folder}-bytes`) });
  const objects = await createTableView(client, {
    topic,
    map: ({ value }): unknown => JSON.parse(value.toString()),
    version: "1",
    store: lmdbStore(`${folder}-objects`),
  });
  const sample = {
    keys: bytes.size,
    bytesUs: await timeGets(job, (key) => bytes.get(key)),
    objectUs: await timeGets(job, (key) => objects.get(key)),
  };
  await Promise.all([bytes.close(), objects.close()]);
  await client.close();
  return sample;
});
