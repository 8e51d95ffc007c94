import { expect, test } from "vitest";
import { EncryptedChunks } from "../src/encrypted-chunks.ts";
import { messageAt } from "./messages.ts";

/** Each chunk is written as its message's letter and its index, such as "a0". Every message has three. */
function join(chunks: string, maxBytes?: number) {
  const warnings = [];
  const joiner = new EncryptedChunks(({ code }) => warnings.push(code), maxBytes);
  const entries = (messages) => messages.map(({ id }) => Number(id.entryId));
  const letters = chunks.split(" ").flatMap((text, entry) => {
    const chunk = { uuid: text.slice(0, -1), index: Number(text.at(-1)), count: 3 };
    const stored = joiner.add(messageAt(`1:${entry}`, { encryption: { chunk } }));
    return stored ? [[String(stored.letter.message.id), entries(stored.parts), entries(stored.repeats)]] : [];
  });
  joiner.end();
  return { letters, warnings };
}

test("interleaved chunks become one letter each", () => {
  expect(join("a0 b0 b1 a1 b2 a2")).toEqual({
    letters: [
      ["1:1:-1;1:4:-1", [1, 2, 4], []],
      ["1:0:-1;1:5:-1", [0, 3, 5], []],
    ],
    warnings: [],
  });
});

test("chunks that were sent twice are removed with the letter, and are no part of it", () => {
  expect(join("a0 a1 a0 a1 a1 a2").letters).toEqual([["1:2:-1;1:5:-1", [2, 3, 5], [0, 1, 4]]]);
});

test.for(["a1 a2", "a0 a2", "a0 a1"])("%s is no letter, and is reported", (chunks) => {
  expect(join(chunks)).toEqual({ letters: [], warnings: ["INCOMPLETE_CHUNKS"] });
});

test("past the limits on bytes and on messages, the oldest is given up and reported", () => {
  expect(join("a0 a1 b0 b1 b2", 10)).toEqual({
    letters: [["1:2:-1;1:4:-1", [2, 3, 4], []]],
    warnings: ["MESSAGE_TOO_LARGE"],
  });
  const { warnings } = join(Array.from({ length: 101 }, (_, index) => `m${index}-0`).join(" "));
  expect(warnings.filter((code) => code === "MESSAGE_TOO_LARGE")).toHaveLength(1);
});
