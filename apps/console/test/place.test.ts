import { expect, test, vi } from "vitest";
import { parsePlace } from "../src/messages/place.ts";

vi.stubEnv("TZ", "Asia/Tokyo");

test.for([
  ["2027-03-02", "2027-03-02T00:00:00.000Z"],
  ["2027-03-02 14:30", "2027-03-02T14:30:00.000Z"],
  [" 2027-03-02 14:30:05.250 ", "2027-03-02T14:30:05.250Z"],
  ["2027-03-02T14:30:05", "2027-03-02T14:30:05.000Z"],
  ["2027-03-02 14:30+01:00", "2027-03-02T13:30:00.000Z"],
])("%j is %s, whatever the server's time zone", ([text, time]) => {
  expect(parsePlace(text).toISOString()).toBe(time);
});

test("an id is an id", () => {
  expect(parsePlace("12:40:1:3")).toMatchObject({ ledgerId: 12n, entryId: 40n, partition: 1, batchIndex: 3 });
});

test.for(["yesterday", "15", "2027-02-30", ""])("%j is refused with the forms that work", (text) => {
  expect(() => parsePlace(text)).toThrow(/a span such as 15m/);
});
