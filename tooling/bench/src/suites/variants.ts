import type { Scenario, Suite } from "../suite.ts";
import {
  BATCHED,
  BETTER_THAN_CPP,
  consumeCpu,
  cpu,
  KIBIBYTE,
  LEVEL_WITH_CPP,
  memory,
  npm,
  produceCpu,
  rate,
  traffic,
  UNBATCHED,
  WITHOUT_JAVA,
} from "../traffic/scenarios.ts";

const peers = WITHOUT_JAVA;

function compressed(compression: "lz4" | "zstd", label: string): Scenario {
  const work = `100 B batched, ${label}`;
  return traffic(compression, { peers, base: { ...BATCHED, compression }, rows: [...cpu(work), ...rate(work, 1)] });
}

export const suite: Suite = {
  title: "Ordinary code with keys, compression and chunks",
  order: 5,
  scenarios: [
    traffic("100b-batched-keyed", {
      peers,
      base: { ...BATCHED, keyed: true, count: 150_000, npmCount: 15_000 },
      rows: [...cpu("100 B batched, keyed", [npm(10), BETTER_THAN_CPP]), memory("100 B batched, keyed")],
    }),
    traffic("100b-unbatched-keyed", {
      peers,
      base: { ...UNBATCHED, keyed: true },
      rows: [...cpu("100 B unbatched, keyed", [npm(5), BETTER_THAN_CPP]), memory("100 B unbatched, keyed")],
    }),
    traffic("1kib-batched-keyed", {
      peers,
      base: { ...KIBIBYTE, keyed: true, npmCount: 12_000 },
      rows: cpu("1 KiB batched, keyed", [npm(5), BETTER_THAN_CPP]),
    }),
    compressed("lz4", "LZ4"),
    compressed("zstd", "zstd"),
    traffic("reuse-payloads", {
      peers: ["cpp"],
      base: { size: 65_536, count: 1500, batch: 0, window: 100, queue: 100 },
      ours: { reusePayloads: true },
      rows: [consumeCpu("64 KiB, with `reusePayloads`", [{ against: "cpp", times: 0.8 }])],
    }),
    traffic("50mb", {
      peers,
      base: { size: 50_000_000, count: 2, batch: 0, window: 1, chunking: true },
      rows: [produceCpu("50 MB chunked"), consumeCpu("50 MB chunked", [LEVEL_WITH_CPP]), ...rate("50 MB chunked", 1)],
    }),
  ],
};
