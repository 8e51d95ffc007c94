import { open, type RootDatabase } from "lmdb";
import { serveJobs } from "./serve-jobs.ts";
import { keyOf, paddedRowOf, type TableJob, timeGets } from "./table-job.ts";

function fill<Row>(database: RootDatabase<Row, string>, { messages }: TableJob, toRow: (text: string) => Row): void {
  if (database.doesExist(keyOf(0))) return;
  database.transactionSync(() => {
    for (let order = 0; order < messages; order++) database.putSync(keyOf(order), toRow(paddedRowOf(order)));
  });
}

// The same rows in the `lmdb` package alone: as bytes, and as objects in its default encoding, MessagePack.
await serveJobs(async (job: TableJob) => {
  const bytes = open<Buffer, string>({ path: `${job.folder}-bytes`, encoding: "binary" });
  const objects = open<unknown, string>({ path: `${job.folder}-objects` });
  fill(bytes, job, (text) => Buffer.from(text));
  fill(objects, job, (text): unknown => JSON.parse(text));
  const sample = {
    keys: bytes.getCount(),
    bytesUs: await timeGets(job, (key) => bytes.get(key)),
    objectUs: await timeGets(job, (key) => objects.get(key)),
  };
  await Promise.all([bytes.close(), objects.close()]);
  return sample;
});
