#!/usr/bin/env node
// Compiles the package in the working directory: ES modules to dist/, and CommonJS to dist/cjs/ where its
// `exports` ask for it. Node itself always takes the ES modules; the CommonJS copy is for loaders such as Jest's.
// With --bundle the ES modules are joined, as Node takes about a millisecond to import each file.
// Source maps go to .maps/, which is not published: only the coverage report reads them.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, isAbsolute, join, relative } from "node:path";

const require = createRequire(import.meta.url);
const manifestPath = require.resolve("typescript/package.json");
const compiler = join(dirname(manifestPath), require(manifestPath).bin.tsc);
const { exports = {} } = JSON.parse(readFileSync("package.json", "utf8"));

function compile(...flags) {
  const { status } = spawnSync(process.execPath, [compiler, "-p", "tsconfig.json", ...flags], { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

const mapOf = (file) => join(".maps", `${relative("dist", file)}.map`);
const builtModules = () =>
  readdirSync("dist", { recursive: true })
    .filter((file) => file.endsWith(".js"))
    .map((file) => join("dist", file));

function moveMapsAside() {
  for (const file of builtModules().filter((each) => existsSync(`${each}.map`))) {
    mkdirSync(dirname(mapOf(file)), { recursive: true });
    renameSync(`${file}.map`, mapOf(file));
    writeFileSync(file, readFileSync(file, "utf8").replace(/\/\/# sourceMappingURL=\S+\s*$/, ""));
  }
}

async function bundle() {
  const { rolldown } = await import("rolldown");
  // A .cjs file stays apart, since joining it would hide what it requires from an application's bundler.
  const external = (name) => name.endsWith(".cjs") || (!name.startsWith(".") && !isAbsolute(name));
  // Each entry of `exports` stays where it is, under a name such as "index" or "net/index".
  const entries = Object.values(exports).flatMap((entry) => entry.import ?? []);
  const input = Object.fromEntries(entries.map((path) => [path.replace(/^\.\/dist\/|\.js$/g, ""), path]));
  const load = (file) =>
    existsSync(mapOf(file)) ? { code: readFileSync(file, "utf8"), map: readFileSync(mapOf(file), "utf8") } : null;
  const plugins = [{ name: "source-maps", load }];
  const modules = await rolldown({ input, platform: "node", external, plugins });
  const { output } = await modules.generate({
    dir: "dist",
    format: "esm",
    chunkFileNames: "[name].js",
    sourcemap: "hidden",
  });
  for (const file of builtModules()) rmSync(file);
  rmSync(".maps", { recursive: true });
  for (const { fileName, code, source } of output) writeFileSync(join("dist", fileName), code ?? source);
  moveMapsAside();
}

for (const folder of ["dist", ".maps"]) rmSync(folder, { recursive: true, force: true });
compile("--sourceMap");
moveMapsAside();
if (process.argv.includes("--bundle")) await bundle();
if (exports["."]?.require) {
  compile(
    ..."--module commonjs --moduleResolution bundler --verbatimModuleSyntax false --noCheck --outDir dist/cjs".split(
      " ",
    ),
  );
  writeFileSync("dist/cjs/package.json", '{ "type": "commonjs" }\n');
}
