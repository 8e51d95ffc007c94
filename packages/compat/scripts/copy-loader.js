// Runs after the build, as the compiler leaves JavaScript sources alone.
import { copyFileSync } from "node:fs";

for (const folder of ["dist", "dist/cjs"]) copyFileSync("src/load-protobufjs.cjs", `${folder}/load-protobufjs.cjs`);
