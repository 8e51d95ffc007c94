// Runs after the build. Makes src/types the package's only declarations, in place of those of the implementation.
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

// The default export is the namespace itself, so that `Pulsar.Client` is a type as well as a value. One class is
// also exported by name, since are-the-types-wrong does not look through `export *`.
const ENTRY = `import * as Pulsar from "./types/api.js";
export * from "./types/api.js";
export { Client } from "./types/api.js";
export default Pulsar;
`;

for (const file of readdirSync("dist", { recursive: true })) {
  const unused = basename(dirname(file)) === "types" ? ".js" : ".d.ts";
  if (file.endsWith(unused)) rmSync(join("dist", file));
}
for (const folder of ["dist", "dist/cjs"]) writeFileSync(join(folder, "index.d.ts"), ENTRY);
