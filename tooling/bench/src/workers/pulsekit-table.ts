import { connect } from "@pulsekit/client";
import { createTableView } from "@pulsekit/tableview";
import type { TableJob } from "../suites/tables.ts";
import { serveJobs, timed } from "./serve-jobs.ts";

await serveJobs(async ({ url, topic }: TableJob) => {
  const client = await connect(url);
  let keys = 0;
  const times = await timed(async () => (keys = (await createTableView(client, { topic })).size));
  await client.close();
  return { ...times, keys };
});
