// A service with a stored view, for StoredView to kill. It answers each request with its refreshed rows.
import { connect, isPulsekitError } from "@pulsekit/client";
import { lmdbStore } from "@pulsekit/store-lmdb";
import { createTableView } from "@pulsekit/tableview";
import { CLIENT_TIMING } from "./plan.ts";
import type { Notice, Request } from "./stored-view.ts";

const [url = "", topic = "", folder = ""] = process.argv.slice(2);
const tell = (notice: Notice): Promise<unknown> => new Promise((sent) => process.send?.(notice, sent));

async function fail(error: unknown): Promise<never> {
  await tell({ kind: "failed", code: isPulsekitError(error) ? error.code : undefined, message: String(error) });
  return process.exit(1);
}

process.on("disconnect", () => process.exit(1));
const opening = connect({ url, ...CLIENT_TIMING }).then((client) =>
  createTableView(client, {
    topic,
    store: lmdbStore(folder),
    indexes: { size: (row) => row.length % 7 },
    version: "1",
    onError: ({ code, message }) => tell({ kind: "reported", code, message }),
  }),
);
opening.catch(fail);

async function answer(request: Request): Promise<void> {
  const view = await opening;
  if (request === "close") {
    await view.close();
    process.exit(0);
  }
  await view.refresh();
  const found = [0, 1, 2, 3, 4, 5, 6].flatMap((size) => view.find("size", size).map(([key]) => ({ key, size })));
  await tell({ kind: "rows", rows: [...view], found });
}

process.on("message", (request: Request) => void answer(request).catch(fail));
