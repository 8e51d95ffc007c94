import { readdirSync } from "node:fs";
import { join } from "node:path";

/** From the root. It has one folder for each release, with what that release offered. */
export const RELEASES = "tooling/checks/fixtures/releases";

/** The folder of each release. */
export function releases(root: string): string[] {
  return readdirSync(join(root, RELEASES)).map((name) => join(root, RELEASES, name));
}
