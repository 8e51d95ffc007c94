import { expect, test } from "vitest";
import { indented, membersOf } from "../page/src/json-text.ts";

const textOf = (json) =>
  indented(json)
    .map(({ text }) => text)
    .join("");

test.for([[{ a: 1, b: [true, null, { c: 'a "quoted", {odd}: text\\' }], d: {}, e: [] }], [[]], ["just text"]])(
  "%j is indented as JSON.stringify does it",
  ([value]) => {
    expect(textOf(JSON.stringify(value))).toBe(JSON.stringify(value, null, 2));
  },
);

test("numbers keep their spelling", () => {
  expect(textOf("[9007199254740993, 0.10000000000000000001,1.50E+3]")).toBe(
    "[\n  9007199254740993,\n  0.10000000000000000001,\n  1.50E+3\n]",
  );
});

test("a text that is cut anywhere loses nothing more", () => {
  const json = '{"a":["x\\"y\\\\",12.5],"b":{"c":null}}';
  for (let end = 0; end <= json.length; end++)
    expect(textOf(json.slice(0, end)).replace(/\s/g, "")).toBe(json.slice(0, end));
});

test("deep nesting takes room in proportion to its length", () => {
  expect(textOf("[".repeat(100_000)).length).toBeLessThan(50 * 100_000);
});

test("an object's members are cells", () => {
  const members = membersOf('{ "id": 9007199254740993, "__proto__": "a\\nb", "in": {"x": [1, 2]} }');
  expect([...members]).toEqual([
    ["id", "9007199254740993"],
    ["__proto__", "a\nb"],
    ["in", '{"x":[1,2]}'],
  ]);
  expect(membersOf("{}")).toEqual(new Map());
  expect(membersOf("[1]")).toBeUndefined();
});
