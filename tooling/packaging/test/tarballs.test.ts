import { readFileSync } from "node:fs";
import { checkPackage, createPackageFromTarballData } from "@arethetypeswrong/core";
import { run } from "@pulsekit/testbed";
import { publint } from "publint";
import { expect, test } from "vitest";
import { libraries, nameOf, published, tarballOf } from "./project.ts";

for (const member of published) {
  test(`${nameOf(member)} packs its licence, README and changelog, and passes publint`, async () => {
    const tarball = tarballOf(member);
    const files = (await run(["tar", "-tzf", tarball])).split("\n");
    for (const file of ["package/LICENSE", "package/README.md", "package/CHANGELOG.md"]) expect(files).toContain(file);
    expect(files.filter((file) => /^package\/(src|test)\//.test(file))).toEqual([]);
    expect(await run(["tar", "-xzOf", tarball, "package/package.json"])).not.toMatch(/"(workspace|catalog):/);
    const pack = { tarball: new Uint8Array(readFileSync(tarball)).buffer };
    expect((await publint({ pack, level: "warning" })).messages).toEqual([]);
  });
}

for (const member of libraries) {
  test(`${nameOf(member)} passes are-the-types-wrong`, async () => {
    const result = await checkPackage(createPackageFromTarballData(new Uint8Array(readFileSync(tarballOf(member)))));
    expect(result).toMatchObject({ types: { kind: "included" }, problems: [] });
  });
}
