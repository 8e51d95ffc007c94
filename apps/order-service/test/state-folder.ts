import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";

/** Gives the desks of this test a folder of their own for their table. */
export function useNewStateFolder(): void {
  const folder = mkdtempSync(join(tmpdir(), "order-service-"));
  vi.stubEnv("STATE_FOLDER", folder);
  onTestFinished(() => rmSync(folder, { recursive: true }));
}
