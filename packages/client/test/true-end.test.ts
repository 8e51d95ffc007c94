import { parseTopicName } from "@pulsekit/contracts";
import { fakeClock } from "@pulsekit/fake-clock";
import { expect, test } from "vitest";
import { findTrueEnd } from "../src/reader/true-end.ts";
import { OwnTransactions } from "../src/transaction/own-transactions.ts";

const at = (entryId) => ({ ledgerId: 5, entryId });

/** A search in a log that ends at entry 9. `log.cursor(n)` is the mark-delete position of the nth probe after the first. */
function search(log, { wait = false, own = false, earlier } = {}) {
  const clock = fakeClock();
  const state = { clock, subscribes: 0, open: 0, result: undefined };
  let consumerIds = 0;
  const connection = {
    listen() {},
    unlisten() {},
    send() {},
    async request({ type, consumerId }) {
      if (type === "subscribe") state.subscribes++;
      if (type !== "lastPosition") return void (state.open += type === "subscribe" ? 1 : -1);
      return { position: at(log.lastId), ackedUpTo: at(consumerId === 0 ? 9 : log.cursor(consumerId)) };
    },
  };
  const probe = {
    connection,
    context: { settings: { clock, operationTimeoutMs: 30_000 }, nextId: () => consumerIds++ },
    topic: parseTopicName("t"),
    settings: {},
    signal: new AbortController().signal,
  };
  const parts = { onBroker: (step) => step(probe), hasOwnTransaction: () => own, isSameLog: () => true, wait, earlier };
  void findTrueEnd(parts).then(({ readable, openTransaction }) => {
    state.result = { readable: readable.entryId, openTransaction };
  });
  return state;
}

test("a last id that is the last entry needs one subscription", async () => {
  const found = search({ lastId: 9 });
  await found.clock.advanceAsync(0);
  expect(found).toMatchObject({ result: { readable: 9, openTransaction: false }, subscribes: 1, open: 0 });
});

test("a cursor that keeps moving through aborted messages is no open transaction, however long it takes", async () => {
  const found = search({ lastId: 2, cursor: () => 2 + Math.floor(found.clock.now() / 300) });
  await found.clock.advanceAsync(3000);
  expect(found).toMatchObject({ result: { readable: 2, openTransaction: false }, subscribes: 2, open: 0 });
});

test("an end that was found before is not followed again", async () => {
  const found = search({ lastId: 8 }, { earlier: { stored: at(9), readable: at(8), openTransaction: false } });
  await found.clock.advanceAsync(0);
  expect(found).toMatchObject({ result: { readable: 8, openTransaction: false }, subscribes: 1 });
});

test("a cursor that stays put for half a second is behind an open transaction", async () => {
  const found = search({ lastId: 2, cursor: () => 2 });
  await found.clock.advanceAsync(450);
  expect(found.result).toBeUndefined();
  await found.clock.advanceAsync(150);
  expect(found).toMatchObject({ result: { readable: 2, openTransaction: true }, open: 0 });
});

test("a wait outlasts the operation timeout, and ends at the end that was there at the start", async () => {
  const log = { lastId: 2, cursor: () => 2 };
  const found = search(log, { wait: true });
  await found.clock.advanceAsync(45_000);
  expect(found.result).toBeUndefined();
  log.lastId = 15;
  await found.clock.advanceAsync(100);
  expect(found).toMatchObject({ result: { readable: 9, openTransaction: false }, open: 0 });
});

test("a waiting cursor that message TTL moves does not end the wait", async () => {
  const found = search({ lastId: 2, cursor: (nth) => (nth === 1 && found.clock.now() > 2000 ? 9 : 2) }, { wait: true });
  await found.clock.advanceAsync(5000);
  expect(found).toMatchObject({ result: undefined, subscribes: 3 });
});

test("nobody waits for a transaction of the same client", async () => {
  const found = search({ lastId: 2, cursor: () => 2 }, { wait: true, own: true });
  await found.clock.advanceAsync(100);
  expect(found.result).toEqual({ readable: 2, openTransaction: true });
});

test("a transaction that the application abandons stops counting as its own at its timeout", () => {
  const clock = fakeClock();
  const own = new OwnTransactions(clock);
  own.add({ onOutcome() {}, holdsBack: (topic) => topic === "t" }, 1000);
  expect({ t: own.haveSentTo("t"), other: own.haveSentTo("other") }).toEqual({ t: true, other: false });
  clock.advance(1000);
  expect(own.haveSentTo("t")).toBe(false);
});
