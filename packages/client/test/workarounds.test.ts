import { expect, test } from "vitest";
import { brokerFaults } from "../src/broker-faults.ts";
import { holdTimeMs } from "../src/workarounds/early-delivery.ts";

test.for([
  ["Pulsar Server3.0.0", false, { misreportsLastId: true, holdsBackJoiners: true }],
  ["Pulsar Server3.3.5", true, { misreportsLastId: false, holdsBackJoiners: true }],
  ["Pulsar Server4.2.4", true, { misreportsLastId: false, holdsBackJoiners: false }],
])("the faults of %s follow from its handshake", ([serverVersion, partitionsWithoutCreation, faults]) => {
  expect(brokerFaults({ serverVersion, features: { partitionsWithoutCreation } })).toMatchObject(faults);
});

test.for([
  ["is due", 0, 0],
  ["is early by less than a tick", 900, 901],
  ["seems an hour early", 3_600_000, 1000],
])("a delayed message that %s is held for no longer than the broker's tick explains", ([, earlyMs, heldMs]) => {
  expect(holdTimeMs(brokerFaults(), 5000 + earlyMs, 5000)).toBe(heldMs);
});
