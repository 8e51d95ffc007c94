import { fileURLToPath } from "node:url";
import { run } from "@pulsekit/testbed";
import { expect, test } from "vitest";

const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

test("the programs in fixtures compile against the built packages, but for the lines that expect an error", async () => {
  const compiler = path("../../node_modules/typescript/bin/tsc");
  expect(await run([process.execPath, compiler, "-p", path("fixtures")]).catch(String)).toBe("");
});
