import { expect, test } from "vitest";
import { LogIdentity } from "../src/reader/log-identity.ts";

const at = (ledgerId: number, entryId: number) => ({ ledgerId: BigInt(ledgerId), entryId: BigInt(entryId) });

test.for([
  { when: "the disconnect is brief", open: true },
  { when: "the disconnect is long", awayMs: 31_000, open: false },
  { when: "the topic was long idle", idleMs: 91_000, open: false },
  { when: "the broker has just shown the idle topic", idleMs: 91_000, lastId: at(5, 3), open: true },
  { when: "a later ledger has entries", lastId: at(6, 0), open: false },
  { when: "the cursor is in a later ledger", lastId: at(5, 3), ackedUpTo: at(6, -1), open: false },
  { when: "the topic was seen empty", lastId: at(5, -1), open: false },
])("the last entry's ledger counts as open if $when: $open", ({ idleMs = 0, awayMs = 0, lastId, ackedUpTo, open }) => {
  let now = 1_000_000;
  const log = new LogIdentity({ now: () => now });
  log.read(at(5, 3), { producerName: "p", publishTime: 1, sequenceId: 0 });
  now += idleMs;
  if (lastId) log.observe({ position: lastId, ackedUpTo }, log.lastRead);
  log.disconnected();
  now += awayMs;
  expect(log.wasInOpenLedger).toBe(open);
});
