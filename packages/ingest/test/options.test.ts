import { expect, onTestFinished, test, vi } from "vitest";
import { openRows } from "../src/index.ts";
import { read, streamed } from "./read.ts";

function warnings() {
  const spy = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  onTestFinished(() => spy.mockRestore());
  return () => spy.mock.calls.map(([message]) => message);
}

test("a misspelt option is ignored, with one warning that names the near option", async () => {
  const heard = warnings();
  for (let call = 0; call < 2; call++) {
    const { values } = await read(streamed("a,b\nx,y\n"), { delimeter: ";" });
    expect(values).toEqual(['{"a":"x","b":"y"}']);
  }
  expect(heard()).toEqual([expect.stringMatching(/^openRows has no option "delimeter".*delimiter/)]);
});

test("no option that exists gives a warning", async () => {
  const heard = warnings();
  const csv = { format: "csv", delimiter: "\t", decimal: ",", headerLine: 1, textColumns: ["a"], key: "a" };
  const others = { encoding: "utf-8", onProgress: () => {}, signal: new AbortController().signal };
  expect((await read(streamed("a\tb\n1\t2,5\n"), { ...csv, ...others })).values).toEqual(['{"a":"1","b":2.5}']);
  expect(heard()).toEqual([]);
});

test.for([
  ["format", "xml"],
  ["encoding", "klingon"],
  ["delimiter", '"'],
  ["decimal", ";"],
  ["headerLine", 0],
])("a bad %s is an IngestError that points to the option", async ([option, value]) => {
  await expect(openRows(streamed("a\n"), { [option]: value })).rejects.toMatchObject({
    name: "IngestError",
    code: "INVALID_OPTION",
    option,
    message: expect.stringMatching(`^The option ${option} must be `),
  });
});
