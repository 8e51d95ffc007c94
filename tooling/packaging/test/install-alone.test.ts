import { basename, dirname, join } from "node:path";
import { run } from "@pulsekit/testbed";
import { build } from "esbuild";
import { expect, test } from "vitest";
import {
  closure,
  folder,
  install,
  installedIn,
  libraries,
  nameOf,
  namesToInstall,
  published,
  ROUND_TRIP_PASSED,
  readPage,
  tarballOf,
} from "./project.ts";
import { expectToLoad } from "./usage.ts";

/** Heavy libraries, and the only packages whose install may bring them. */
const HEAVY = [
  { library: /duckdb/, allowedIn: ["sql", "console"] },
  { library: /avsc|avro/, allowedIn: ["schema", "sql", "console"] },
  // The console's page is prebuilt, so nothing installs the libraries that it is made of.
  { library: /^(react|vite|uplot)|^@(codemirror|tanstack)\//, allowedIn: [] },
  { library: /^lmdb$|^@lmdb\//, allowedIn: ["store-lmdb"] },
  { library: /amqp/, allowedIn: ["bus-amqp"] },
  { library: /opentelemetry/, allowedIn: ["otel", "prometheus"] },
  { library: /prom-client/, allowedIn: ["prometheus"] },
  { library: /protobufjs/, allowedIn: ["compat", "schema", "sql", "console"] },
];

const clientAndBroker = () => closure("@pulsekit/client", "@pulsekit/broker").map(tarballOf);

for (const member of libraries) {
  test(`${nameOf(member)} installs with only what it needs`, async () => {
    const project = await install("--ignore-scripts", ...closure(nameOf(member)).map(tarballOf));
    await expectToLoad(project, [nameOf(member)]);
    const unwanted = HEAVY.filter(({ allowedIn }) => !allowedIn.includes(basename(member.path)));
    expect(
      Object.keys(installedIn(project)).filter((name) => unwanted.some(({ library }) => library.test(name))),
    ).toEqual([]);
  });
}

const readmes = published.map(({ path }) => `${path}/README.md`);

test.for(["docs/install.md", "docs/guides/migration.md", ...readmes])(
  "%s names every tarball that its packages need, and no other",
  async (page) => {
    const text = readPage(page);
    const patterns = /^npm install .*pulsekit-.*$/m
      .exec(text)?.[0]
      .match(/pulsekit-\S*?\.tgz/g)
      ?.join(" ");
    const cwd = dirname(tarballOf(published[0]));
    const named = (await run(["bash", "-c", `ls ${patterns}`], { cwd })).trim().split("\n");
    const byName = namesToInstall(page);
    const needed = closure(...(byName ?? [page === "docs/install.md" ? "@pulsekit/client" : "@pulsekit/compat"]));
    expect(named.sort()).toEqual(needed.map((member) => basename(tarballOf(member))).sort());
  },
);

test("messages flow with no install scripts and no optional dependencies", async () => {
  const project = await install("--ignore-scripts", "--omit=optional", ...clientAndBroker());
  expect(await project.run("find", "node_modules", "-name", "*.node")).toBe("");
  expect(await project.run(process.execPath, "by-import.mjs")).toBe(ROUND_TRIP_PASSED);
});

test("a store works with no install scripts", async () => {
  const project = await install("--ignore-scripts", ...closure("@pulsekit/store-lmdb").map(tarballOf));
  const use = `lmdbStore("state").open().then((store) => {
    store.write([{ section: "runs", key: Buffer.of(store.count("runs")), value: Buffer.of() }]);
    console.log([...store.range("runs")].length);
    return store.close();
  });`;
  project.write("store.mjs", `import { lmdbStore } from "@pulsekit/store-lmdb"; ${use}`);
  project.write("store.cjs", `const { lmdbStore } = require("@pulsekit/store-lmdb"); ${use}`);
  expect(await project.run(process.execPath, "store.mjs")).toBe("1\n");
  expect(await project.run(process.execPath, "store.cjs")).toBe("2\n");
});

test("messages flow from a single-file esbuild bundle", async () => {
  const project = await install(...clientAndBroker());
  for (const [entry, format, file] of [
    ["by-import.mjs", "esm", "bundle.mjs"],
    ["by-import.mjs", "cjs", "bundle.cjs"],
    ["by-require.cjs", "cjs", "bundle.cjs"],
  ] as const) {
    const elsewhere = folder();
    const paths = { entryPoints: [join(project.path, entry)], outfile: join(elsewhere.path, file) };
    const { warnings } = await build({ ...paths, bundle: true, minify: true, platform: "node", format });
    expect(warnings).toEqual([]);
    expect(await elsewhere.run(process.execPath, file)).toBe(ROUND_TRIP_PASSED);
  }
});
