import type { Suite } from "../suite.ts";
import {
  ALL_PEERS,
  BATCHED,
  consumeCpu,
  cpu,
  KIBIBYTE,
  LEVEL_WITH_CPP,
  type Traffic,
  traffic,
  WITHOUT_JAVA,
} from "../traffic/scenarios.ts";

const reading: Traffic = { ...BATCHED, only: "consume" };
// No peer runs several handlers for one consumer, so these rows stand beside the peers' receive loops.
const concurrent = { form: "handler", concurrency: 16 } as const;
const orders: Traffic = { ...BATCHED, count: 100_000, npmCount: 15_000 };
// The C++ client has no JSON or Avro codec.
const withCodecs = ["npm", "java"];

export const suite: Suite = {
  title: "Handlers, schemas and TLS",
  order: 3,
  scenarios: [
    traffic("run-serial", {
      peers: ALL_PEERS,
      base: { ...reading, form: "handler" },
      rows: [consumeCpu("100 B batched by `run`")],
    }),
    traffic("run-concurrent-plain", {
      peers: ALL_PEERS,
      base: reading,
      ours: concurrent,
      rows: [consumeCpu("100 B batched by `run`, 16 at once", [LEVEL_WITH_CPP])],
    }),
    traffic("run-concurrent-keyed", {
      peers: ["cpp"],
      base: { ...reading, keyed: true },
      ours: concurrent,
      rows: [consumeCpu("100 B batched by `run`, 16 at once, keyed", [LEVEL_WITH_CPP])],
    }),
    traffic("try-receive", {
      peers: WITHOUT_JAVA,
      base: reading,
      ours: { form: "try" },
      rows: [consumeCpu("100 B batched by `tryReceive`")],
    }),
    traffic("json", { peers: withCodecs, base: { ...orders, schema: "json" }, rows: cpu("with a JSON schema") }),
    traffic("avro", { peers: withCodecs, base: { ...orders, schema: "avro" }, rows: cpu("with an Avro schema") }),
    { ...traffic("tls", { peers: ALL_PEERS, base: KIBIBYTE, rows: cpu("1 KiB batched over TLS") }), tls: true },
  ],
};
