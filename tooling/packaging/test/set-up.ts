import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { run } from "@pulsekit/testbed";
import type { TestProject } from "vitest/node";

declare module "vitest" {
  interface ProvidedContext {
    /** A folder outside the checkout, with the tarballs in tarballs/. */
    scratch: string;
  }
}

export default async function setup(project: TestProject) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "pulsekit-packaging-")));
  const cwd = fileURLToPath(new URL("../../..", import.meta.url));
  await run(["npm", "run", "pack", "--", join(scratch, "tarballs")], { cwd });
  project.provide("scratch", scratch);
  return () => rmSync(scratch, { recursive: true, force: true });
}
