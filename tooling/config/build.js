#!/usr/bin/env node
// Compiles the package in the working directory: ES modules to dist/, and CommonJS to dist/cjs/ where its
// `exports` ask for it. Node itself always takes the ES modules; the CommonJS copy is for loaders such as Jest's.
import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const require = createRequire(import.meta.url);
const manifestPath = require.resolve("typescript/package.json");
const compiler = join(dirname(manifestPath), require(manifestPath).bin.tsc);

function compile(...flags) {
  const { status } = spawnSync(process.execPath, [compiler, "-p", "tsconfig.json", ...flags], { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

rmSync("dist", { recursive: true, force: true });
compile();
if (JSON.parse(readFileSync("package.json", "utf8")).exports?.["."]?.require) {
  compile(
    ..."--module commonjs --moduleResolution bundler --verbatimModuleSyntax false --noCheck --outDir dist/cjs".split(
      " ",
    ),
  );
  writeFileSync("dist/cjs/package.json", '{ "type": "commonjs" }\n');
}
