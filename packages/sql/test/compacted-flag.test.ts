import { expect, test } from "vitest";
import { START, setUp } from "./fake-catalog.ts";

async function withUsers() {
  const context = await setUp();
  const { catalog } = context;
  catalog.create("pt-5", 2);
  catalog.send("pt-5", { age: 1, name: "old" }, { key: "a" });
  catalog.send("pt-5", { age: 2, name: "gone" }, { key: "b", partition: 1 });
  catalog.send("pt-5", { age: 3, name: "new" }, { key: "a", properties: { from: "web" } });
  catalog.send("pt-5", null, { key: "b", partition: 1 });
  catalog.send("u", { city: "Oslo" }, { key: "a" });
  catalog.send("u", { city: "Rome" }, { key: "a" });
  return context;
}

test("the proposal's query gives the payload's columns and then the metadata", async () => {
  const { rows } = await withUsers();
  const found = await rows('select * from pulsar."public/default"."pt-5" where __compacted_query__=true;');
  expect(found.map((row) => Object.entries(row))).toEqual([
    [
      ["age", 3n],
      ["name", "new"],
      ["__partition__", 0],
      ["__event_time__", null],
      ["__publish_time__", new Date(START + 2)],
      ["__message_id__", "(7,1,0)"],
      ["__sequence_id__", 1n],
      ["__producer_name__", "p"],
      ["__key__", "a"],
      ["__properties__", { from: "web" }],
      ["__compacted_query__", true],
    ],
  ]);
});

test("each plain way to state the flag chooses the view", async () => {
  const { column } = await withUsers();
  const count = async (condition, params) =>
    (
      await column(`select count(*) from "pt-5" t where ${condition.replace("F", "__compacted_query__")}`, { params })
    )[0];
  for (const form of [
    "F",
    "F = true",
    "true = t.F",
    "F is true",
    "F <> false",
    "F is not false",
    "1 = 1 and (F and true)",
  ])
    expect(await count(form), form).toBe(1n);
  for (const form of ["not F", "F = false", "F is false", "F != true", "not (F = true)", "true"])
    expect(await count(form), form).toBe(4n);
  expect([await count("F = ?", [true]), await count("F = $flag", { flag: false })]).toEqual([1n, 4n]);
  expect(await count("__COMPACTED_QUERY__")).toBe(1n);
});

test("other conditions apply after the latest row is chosen", async () => {
  const { rows } = await withUsers();
  expect(await rows(`from "pt-5" where __compacted_query__ and name = 'old'`)).toEqual([]);
});

test("the flag in a string or a comment is not the flag", async () => {
  const { column } = await withUsers();
  const query = "select count(*) from u where city <> '__compacted_query__=true' -- and __compacted_query__=true";
  expect(await column(query)).toEqual([2n]);
});

test.each([
  ["select count(*) from u a join u b using (__key__) where a.__compacted_query__", [2n]],
  ["select count(*) from u a join u b on a.__compacted_query__ and b.__compacted_query__", [1n]],
  [`select count(*) from "pt-5" p left join u on p.__key__ = u.__key__ and u.__compacted_query__`, [4n]],
  ["select city from u where city not in (select city from u where __compacted_query__)", ["Oslo"]],
  ["with u as (from u where __compacted_query__) select city from u", ["Rome"]],
  ["with u as (select 1) select city from pulsar.u where __compacted_query__", ["Rome"]],
  ["select city from u except select city from u where __compacted_query__", ["Oslo"]],
  ["select city from u, range(1) where __compacted_query__", ["Rome"]],
  ["select __compacted_query__ from u group by __compacted_query__", [false]],
  ["select bool_and(__compacted_query__) from u where __compacted_query__", [true]],
])("%s", async (query, expected) => {
  expect(await (await withUsers()).column(query)).toEqual(expected);
});

test("a use of the flag that has no clear meaning is refused before anything is read", async () => {
  const { sql, catalog } = await withUsers();
  for (const query of [
    "from u where F or city = 'Oslo'",
    "from u where F and not F",
    "from u where F = (city = 'Oslo')",
    "from u where F is null",
    "from u where F = null",
    "from u where F in (true, false)",
    "from u a, u b where F",
    "from u a join u b on a.F = b.F",
    "from (from u) where F",
    "with c as (from u) from c where c.F = true",
    "from u where exists (select 1 where u.F)",
    "select count(*) filter (where F) from u",
    "select city from u group by city, F having F",
    "select F as latest from u where latest",
  ]) {
    await expect(sql.query(query.replaceAll("F", "__compacted_query__")), query).rejects.toMatchObject({
      code: "UNCLEAR_COMPACTED_FLAG",
      message: expect.stringContaining("no clear meaning"),
    });
  }
  expect(catalog.readers).toEqual([]);
});
