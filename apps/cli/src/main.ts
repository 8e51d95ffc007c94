#!/usr/bin/env node
import { reportFailure } from "./failure.ts";
import { createProgram } from "./program.ts";

// A failed write reaches its caller through `writeOut`; without listeners it would also be an uncaught error.
process.stdout.on("error", () => {});
process.stderr.on("error", () => {});

try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = reportFailure(error);
}
