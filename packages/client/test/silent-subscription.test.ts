import { fakeClock } from "@pulsekit/fake-clock";
import { expect, test, vi } from "vitest";
import { SilenceWatch } from "../src/workarounds/silent-subscription.ts";

function attachedWatch() {
  const clock = fakeClock();
  const reattach = () => {
    watch.stop();
    watch.attached();
    watch.granted();
  };
  const renew = vi.fn(reattach);
  const watch = new SilenceWatch(clock, renew);
  watch.attached();
  return { clock, watch, renew, reattach };
}

test("an idle reader subscribes again once for each reconnect, and then keeps no timer", () => {
  const { clock, watch, renew, reattach } = attachedWatch();
  watch.granted();
  clock.advance(60_000);
  expect([renew.mock.calls.length, clock.pending()]).toEqual([1, 0]);
  reattach();
  clock.advance(60_000);
  expect([renew.mock.calls.length, clock.pending()]).toEqual([2, 0]);
});

test("a subscription that has no permits, or has delivered, is left alone", () => {
  const { clock, watch, renew } = attachedWatch();
  clock.advance(60_000);
  watch.granted();
  watch.stop();
  watch.granted();
  clock.advance(60_000);
  expect(renew).not.toHaveBeenCalled();
});
