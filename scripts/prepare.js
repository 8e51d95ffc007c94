// npm runs this when it installs from a git URL. That gives one package, the root, so every published package is
// copied into its dist/node_modules/ and re-exported: `pulsekit/client` is `@pulsekit/client`.
import { cpSync, existsSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { publishedPackages, root, setUp } from "./workspace.js";

const dist = join(root, "dist");

// pnpm's installs are for development, and npm may run this twice.
if (!basename(process.env.npm_execpath ?? "").startsWith("pnpm") && !existsSync(dist)) {
  const packages = publishedPackages();
  rmSync(join(root, "node_modules"), { recursive: true, force: true });
  setUp(...packages.map(({ manifest }) => manifest.name));

  const staging = join(root, "node_modules", ".dist");
  for (const { path, manifest } of packages) {
    for (const file of ["package.json", ...manifest.files]) {
      cpSync(join(root, path, file), join(staging, "node_modules", manifest.name, file), { recursive: true });
    }
    if (!manifest.exports?.["."]) continue;
    const library = await import(pathToFileURL(join(root, path, "dist", "index.js")).href);
    const from = JSON.stringify(manifest.name);
    const reExport = `export * from ${from};\n${"default" in library ? `export { default } from ${from};\n` : ""}`;
    const entry = join(staging, basename(path));
    for (const extension of [".js", ".d.ts", ".d.cts"]) writeFileSync(entry + extension, reExport);
    writeFileSync(`${entry}.cjs`, `module.exports = require(${from});\n`);
  }
  renameSync(staging, dist);
}
