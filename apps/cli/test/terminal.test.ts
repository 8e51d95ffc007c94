import { printable, printableJson, printableLines } from "@pulsekit/support";
import { expect, test } from "vitest";
import { alignedTable } from "../src/terminal/aligned-table.ts";
import { ProgressBar } from "../src/terminal/progress-bar.ts";

test("controls and reordering marks are shown, not obeyed", () => {
  expect(printable("a\x1b[2J\x9b\u202e\r\né😀")).toBe("a\\u001b[2J\\u009b\\u202e\\r\\né😀");
  expect(printableLines("a\x07\nb")).toBe("a\\u0007\nb");
});

test("printable JSON is ASCII where it matters and means the same", () => {
  const value = { "k\x9b": "\x1b\x7f\u2066é" };
  const json = printableJson(JSON.stringify(value));
  expect(json).toBe('{"k\\u009b":"\\u001b\\u007f\\u2066é"}');
  expect(JSON.parse(json)).toEqual(value);
});

test("a table aligns wide characters, and numbers to the right", () => {
  expect(
    alignedTable(
      ["city", "n"],
      [
        ["東京", 5],
        ["a\nb", 120],
      ],
    ),
  ).toBe("city    n\n東京    5\na\\nb  120\n");
});

test("a progress bar fits the terminal, and is silent elsewhere", () => {
  const written = [];
  for (const isTTY of [false, true]) {
    const bar = new ProgressBar({ isTTY, columns: 40, write: (text) => written.push(text) });
    bar.update("50 rows published", 0.5);
    bar.clear();
  }
  expect(written).toEqual(["\r[############------------]  50% 50 rows\x1b[K", "\r\x1b[K"]);
});
