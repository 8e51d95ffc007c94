#!/usr/bin/env node
// Compiles the package in the working directory: ES modules to dist/, and CommonJS to dist/cjs/ where its
// `exports` ask for it. Node itself always takes the ES modules; the CommonJS copy is for loaders such as Jest's.
// With --bundle the ES modules are joined, as Node takes about a millisecond to import each file.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, isAbsolute, join } from "node:path";

const require = createRequire(import.meta.url);
const manifestPath = require.resolve("typescript/package.json");
const compiler = join(dirname(manifestPath), require(manifestPath).bin.tsc);
const { exports = {} } = JSON.parse(readFileSync("package.json", "utf8"));

function compile(...flags) {
  const { status } = spawnSync(process.execPath, [compiler, "-p", "tsconfig.json", ...flags], { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

async function bundle() {
  const { rolldown } = await import("rolldown");
  const external = (name) => !name.startsWith(".") && !isAbsolute(name);
  // Each entry of `exports` stays where it is, under a name such as "index" or "net/index".
  const entries = Object.values(exports).flatMap((entry) => entry.import ?? []);
  const input = Object.fromEntries(entries.map((path) => [path.replace(/^\.\/dist\/|\.js$/g, ""), path]));
  const modules = await rolldown({ input, platform: "node", external });
  const { output } = await modules.generate({ format: "esm", chunkFileNames: "[name].js" });
  for (const file of readdirSync("dist", { recursive: true })) if (file.endsWith(".js")) rmSync(join("dist", file));
  for (const { fileName, code } of output) writeFileSync(join("dist", fileName), code);
}

rmSync("dist", { recursive: true, force: true });
compile();
if (process.argv.includes("--bundle")) await bundle();
if (exports["."]?.require) {
  compile(
    ..."--module commonjs --moduleResolution bundler --verbatimModuleSyntax false --noCheck --outDir dist/cjs".split(
      " ",
    ),
  );
  writeFileSync("dist/cjs/package.json", '{ "type": "commonjs" }\n');
}
