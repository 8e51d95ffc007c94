import { members } from "@pulsekit/checks";
import { expect, test } from "vitest";
import { closure, nameOf, published, snapshot, tool } from "./project.ts";

test("changeset version bumps a package without the unrelated ones", async () => {
  const copy = await snapshot();
  const versions = () => new Map(members(copy.path).map(({ manifest }) => [manifest.name, manifest.version]));
  async function bumpedBy(name: string, level: string) {
    const before = versions();
    copy.write(".changeset/trial.md", `---\n"${name}": ${level}\n---\n\nA trial.\n`);
    await copy.run(...tool("@changesets/cli/bin.js"), "version");
    return [...versions()].filter(([each, version]) => version !== before.get(each)).map(([each]) => each);
  }
  // First, whatever is waiting to be released.
  await bumpedBy("@pulsekit/admin", "minor");

  expect(await bumpedBy("@pulsekit/admin", "patch")).toEqual(["@pulsekit/admin"]);

  const bumped = await bumpedBy("@pulsekit/admin", "major");
  const dependents = published.map(nameOf).filter((name) => closure(name).map(nameOf).includes("@pulsekit/admin"));
  expect(bumped).toEqual(expect.arrayContaining(["@pulsekit/admin", "@pulsekit/cli"]));
  expect(dependents).toEqual(expect.arrayContaining(bumped));
});
