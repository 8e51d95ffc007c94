// Each check must be able to fail: these plant a fault in a small workspace and expect it to be named.
import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { api } from "../src/api-reports.ts";
import { boundaries } from "../src/boundaries.ts";
import { lockfile, rootDependencies } from "../src/dependencies.ts";
import { support } from "../src/support.ts";
import { format, lint, types, unused } from "../src/tools.ts";
import { here, workspace } from "./workspace.ts";

test("boundaries", async () => {
  const problems = await boundaries(
    workspace({
      "packages/tableview/package.json": {
        name: "@pulsekit/tableview",
        scripts: { postinstall: "x" },
        exports: { ".": "./a.js", "./internal": "./b.js" },
        dependencies: { "@pulsekit/client": "workspace:^", "@pulsekit/contracts": "workspace:^" },
        devDependencies: { "@pulsekit/broker": "workspace:^" },
      },
      "packages/tableview/src/a.ts": `
        import type { A } from "@pulsekit/contracts/dist/error.js";
        import { b } from "../../client/src/b.ts";
        import { fine } from "@pulsekit/contracts";
        export const load = () => import("@pulsekit/broker");`,
      "packages/tableview/test/a.test.ts": 'import "@pulsekit/broker";',
      "packages/stray/package.json": { name: "@pulsekit/stray" },
    }),
  );
  expect(problems).toEqual([
    "packages/stray has no row in tooling/checks/src/boundaries.ts.",
    'packages/tableview has the install script "postinstall".',
    "packages/tableview may not depend on @pulsekit/client.",
    'packages/tableview exports its insides as "./internal".',
    'packages/tableview/src/a.ts: "@pulsekit/contracts/dist/error.js" is a deep import.',
    'packages/tableview/src/a.ts: "../../client/src/b.ts" reaches out of its package.',
    'packages/tableview/src/a.ts: "@pulsekit/broker" is not a run-time dependency of the package.',
  ]);
});

test("the lockfile and the root's dependencies", () => {
  const options = workspace({
    "pnpm-lock.yaml":
      "a:\n  resolution: {tarball: https://mirror.example/a.tgz}\n  deprecated: see https://b.example\n",
    "pnpm-workspace.yaml": "catalog:\n  a: ^1.0.0\n",
    "package.json": { dependencies: { a: "^1.0.0" } },
    "packages/one/package.json": { dependencies: { a: "catalog:", two: "workspace:^" } },
  });
  expect(lockfile(options)).toEqual([expect.stringContaining("pnpm-lock.yaml:2")]);
  expect(rootDependencies(options)).toEqual([]);
  options.write("packages/two/package.json", { dependencies: { a: "^2.0.0", b: "1" }, peerDependencies: { c: "1" } });
  expect(rootDependencies(options)).toEqual([
    "packages/two wants a ^2.0.0, and another package ^1.0.0.",
    expect.stringContaining("The root's dependencies differ"),
    expect.stringContaining("The root's peerDependencies differ"),
  ]);
});

test("the linter, the type checker, the formatter and the search for unused code", () => {
  const options = workspace({
    ".gitignore": "",
    "package.json": { name: "root", workspaces: ["packages/*"] },
    "packages/a/package.json": { name: "a", type: "module", main: "src/one.ts" },
    "packages/a/tsconfig.json": { compilerOptions: { strict: true, allowImportingTsExtensions: true, noEmit: true } },
    "packages/a/src/one.ts": 'import { two } from "./two.ts";\nexport const one = (x: any) => { two(x) };\n',
    "packages/a/src/two.ts": 'import { one } from "./one.ts";\nexport async function two(_: number) { one(1) }\n',
    "packages/a/src/orphan.ts": 'export const wrong: number = "";\n',
  });
  for (const file of [".oxlintrc.json", "biome.json"]) cpSync(here(`../../../${file}`), join(options.root, file));
  for (const rule of ["no-explicit-any", "no-cycle", "no-floating-promises"]) {
    expect(lint(options)).toEqual([expect.stringContaining(rule)]);
  }
  expect(types(options)).toEqual([expect.stringContaining("TS2322")]);
  expect(format(options)).toEqual([expect.stringContaining("one.ts")]);
  expect(unused(options)).toEqual([expect.stringContaining("orphan.ts")]);
});

test("an API report notices a change, even in a type that is not exported", () => {
  const declarations = (type: string, comment = "A comment.") =>
    `interface O { a: ${type} }\n/** ${comment} */\nexport declare function f(o: O): void;\nexport {};`;
  const options = workspace({
    "packages/a/package.json": { name: "a", version: "1.0.0", exports: { ".": "./dist/index.js" } },
    "packages/a/dist/index.d.ts": declarations("string"),
  });
  symlinkSync(here("../node_modules"), join(options.root, "node_modules"));
  expect(api({ ...options, fix: true })).toEqual([]);
  options.write("packages/a/dist/index.d.ts", declarations("string", "Another comment."));
  expect(api(options)).toEqual([expect.stringContaining("docs/api/a.md is out of date")]);
  expect(readFileSync(join(options.root, "docs/api/a.md"), "utf8")).toContain(
    "## f\n\nA comment.\n\n```ts\nfunction f(o: O): void;\n```",
  );
  options.write("packages/a/dist/index.d.ts", declarations("number"));
  expect(api(options)).toEqual([expect.stringContaining("a.api.md is out of date")]);
  options.write("packages/a/dist/index.d.ts", "export declare function f(): void;");
  expect(api({ ...options, fix: true })).toEqual(["packages/a exports f without a doc comment"]);
});

test("a claim in the support table needs a test that exists", () => {
  const rows = [
    '[Yes](../../a.test.ts "works %s")',
    "No",
    "Yes",
    '[Yes](../../a.test.ts "works")',
    '[Yes](../../b.ts "works %s")',
  ];
  const options = workspace({
    "a.test.ts": 'test.for([1])(\n  "works %s",\n  () => "works");',
    "docs/reference/support.md": ["Pulsekit", ...rows].map((cell) => `| Feature | ${cell} | Yes |`).join("\n"),
  });
  expect(support(options)).toEqual([
    "docs/reference/support.md:4 claims a feature and links no test.",
    'docs/reference/support.md:5: ../../a.test.ts has no test "works".',
    'docs/reference/support.md:6: ../../b.ts has no test "works %s".',
  ]);
});
