import { expect, test } from "vitest";
import { textProperties } from "../src/config-reader.ts";
import { previewMessage } from "../src/message.ts";

test.each(["plain", "__proto__", "constructor", "map", "length", "7"])(
  "a property named %s is an ordinary one",
  (name) => {
    const sent = textProperties(Object.fromEntries([[name, 1]]));
    const received = previewMessage({ value: "", properties: sent }).getProperties();
    const ordinary = { value: "1", enumerable: true, writable: true, configurable: true };
    expect(Object.getOwnPropertyDescriptor(sent, name)).toEqual(ordinary);
    expect(Object.getOwnPropertyDescriptor(received, name)).toEqual(ordinary);
  },
);
