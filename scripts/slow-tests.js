// What `npm test` leaves to `npm test -- --all`, so that it ends within four minutes on two cores. CI runs them all.

/** These test our own tools, or start a process with a capped heap for each limit. */
export const SLOW_PACKAGES = ["bench", "chaos", "checks", "coverage", "limits", "testbed"].map(
  (name) => `@pulsekit/${name}`,
);

/** The files in a package's `test/` that start many processes, run long random histories, or wait for real timeouts. */
export const SLOW_FILES = {
  "@pulsekit/cli": ["sql-guide"],
  "@pulsekit/broker": ["fuzz"],
  "@pulsekit/proto": ["protobufjs-equality"],
  "@pulsekit/schema": ["standard-round-trip"],
  "@pulsekit/sql": [
    "cache",
    "cache-equality",
    "cache-followers",
    "narrowing",
    "pushdown",
    "scalable",
    "sorting",
    "watch",
  ],
  "@pulsekit/store-lmdb": ["processes"],
  "@pulsekit/tableview": ["store-fold"],
  "@pulsekit/behaviour": [
    "broker-data/same-as-memory",
    "cli/!(consume)",
    "client/{blocked-loop,connections,memory,moved-cursor,old-brokers}",
    "compat/programs",
    "console/{command,messages,safety}",
    "production/*",
    "scalable/{cli,sql}",
    "secrets/*",
    "services/{commands,guide,non-persistent}",
    "sql/{command,files,scripts}",
    "tables/{encrypted-reads,stored-view}",
  ],
};
