// Follows a topic into a store until it is killed. It prints how many messages it has applied, now and then.
import { connect } from "@pulsekit/client";
import { primitiveSchema } from "@pulsekit/schema";
import { lmdbStore } from "@pulsekit/store-lmdb";
import { createTableView } from "@pulsekit/tableview";

const [url, topic, folder] = process.argv.slice(2);
const pause = new Int32Array(new SharedArrayBuffer(4));
let applied = 0;
await createTableView(await connect(url), {
  topic,
  schema: primitiveSchema("String"),
  store: lmdbStore(folder),
  version: "1",
  indexes: { value: (row) => row },
  map: ({ value }) => {
    // Slow enough that the store saves several times during the load.
    Atomics.wait(pause, 0, 0, 1);
    if (++applied % 100 === 0) console.log(applied);
    return value;
  },
});
