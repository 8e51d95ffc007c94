// What `npm test` leaves to `npm test -- --all`, so that it ends within four minutes on two cores. CI runs them all.
import { relative, sep } from "node:path";
import { root } from "./workspace.js";

/** These test our own tools, or start a process with a capped heap for each limit. */
export const SLOW_PACKAGES = ["bench", "chaos", "checks", "coverage", "limits", "testbed"].map(
  (name) => `tooling/${name}`,
);

/**
 * Files that start many processes, run long random histories, or wait for real timeouts.
 * @type {Record<string, string[]>}
 */
const SLOW_FILES = {
  "apps/cli": ["sql-guide"],
  "packages/broker": ["fuzz"],
  "packages/proto": ["protobufjs-equality"],
  "packages/schema": ["standard-round-trip"],
  "packages/sql": [
    "cache",
    "cache-equality",
    "cache-followers",
    "narrowing",
    "pushdown",
    "scalable",
    "sorting",
    "watch",
  ],
  "packages/store-lmdb": ["processes"],
  "packages/tableview": ["store-fold"],
  "tooling/behaviour": [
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

/** The patterns of the files that vitest must leave out in this package. There are none unless `npm test` asks. */
export function testsToLeaveOut() {
  if (!process.env.PULSEKIT_QUICK_TESTS) return [];
  const folder = relative(root, process.cwd()).replaceAll(sep, "/");
  return (SLOW_FILES[folder] ?? []).map((name) => `test/${name}.test.ts`);
}
