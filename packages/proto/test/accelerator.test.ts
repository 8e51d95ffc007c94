import { expect, test } from "vitest";
import { loadAccelerator } from "../src/accelerator.ts";

test("a module is required from the package's root, and not imported", async () => {
  expect(await loadAccelerator("./package.json")).toMatchObject({ name: "@pulsekit/proto" });
});

test("a package that is not installed gives undefined", async () => {
  expect(await loadAccelerator("@pulsekit/no-such-accelerator")).toBeUndefined();
});
