import type { Suite } from "../suite.ts";
import {
  ALL_PEERS,
  BATCHED,
  BETTER_THAN_CPP,
  cpu,
  KIBIBYTE,
  memory,
  npm,
  rate,
  traffic,
  UNBATCHED,
} from "../traffic/scenarios.ts";

const peers = ALL_PEERS;
const [chart, readme] = [true, true];

export const suite: Suite = {
  title: "Ordinary code: `for await`, and sends awaited in groups",
  order: 1,
  scenarios: [
    traffic("100b-batched-plain", {
      peers,
      base: BATCHED,
      rows: [
        ...cpu("100 B batched", [npm(10), BETTER_THAN_CPP], { chart, readme }),
        ...rate("100 B batched", 5),
        memory("100 B batched"),
      ],
    }),
    traffic("100b-unbatched-plain", {
      peers,
      base: UNBATCHED,
      rows: [...cpu("100 B unbatched", [npm(5), BETTER_THAN_CPP], { chart }), memory("100 B unbatched")],
    }),
    traffic("1kib-batched-plain", {
      peers,
      base: KIBIBYTE,
      rows: cpu("1 KiB batched", [npm(5), BETTER_THAN_CPP], { chart }),
    }),
    traffic("1kib-unbatched-plain", {
      peers,
      base: { ...UNBATCHED, size: 1024 },
      rows: cpu("1 KiB unbatched", [BETTER_THAN_CPP], { chart, readme }),
    }),
    traffic("64kib", {
      peers,
      base: { size: 65_536, count: 1500, batch: 0, window: 100, queue: 100 },
      // At most 1.25 times the CPU is at least 0.8 times as good.
      rows: [...cpu("64 KiB", [{ against: "cpp", times: 0.8 }], { chart, readme }), ...rate("64 KiB", 1)],
    }),
  ],
};
