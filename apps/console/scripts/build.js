// Builds the page with Vite, and puts its files into a module. So the server reads no folder, and works from CommonJS
// and from a bundle too.
import { execSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "vite";

// pnpm packs the workspace's own licence only if no file of the package has "LICENSE" in its name.
const LICENSES = "THIRD-PARTY-NOTICES.md";

// A test runner sets another value, which would give React's development build.
process.env.NODE_ENV = "production";
const { output } = await build({
  configFile: false,
  root: "page",
  base: "./",
  logLevel: "warn",
  build: {
    write: false,
    assetsInlineLimit: 0,
    license: { fileName: LICENSES },
    reportCompressedSize: false,
    // The libraries mark their modules for React Server Components, which the page does not use.
    rolldownOptions: { onwarn: (warning, warn) => warning.code === "MODULE_LEVEL_DIRECTIVE" || warn(warning) },
  },
});
const contents = new Map(output.map(({ fileName, code, source }) => [fileName, code ?? source]));
const licenses = contents.get(LICENSES);
contents.delete(LICENSES);

const files = Object.fromEntries([...contents].map(([name, content]) => [name, gzipSync(content).toString("base64")]));
mkdirSync("src/generated", { recursive: true });
writeFileSync(
  "src/generated/page-files.ts",
  `export const PAGE_FILES: Readonly<Record<string, string>> = ${JSON.stringify(files)};\n`,
);
execSync("pulsekit-build", { stdio: "inherit" });
writeFileSync(`dist/${LICENSES}`, licenses);
