import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { mergeProcessCovs, type ProcessCov } from "@bcoe/v8-coverage";
import { convert } from "ast-v8-to-istanbul";
import { parseAstAsync } from "vitest/node";
import type { Statements } from "./line-coverage.ts";

/** Joins the counts that processes left in the folder named by their `NODE_V8_COVERAGE`. */
export function readCounts(folder: string): ProcessCov {
  let all: ProcessCov = { result: [] };
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    try {
      const { result }: ProcessCov = JSON.parse(readFileSync(join(folder, name), "utf8"));
      const built = result.filter(({ url }) => url.includes("/dist/") && !url.includes("/node_modules/"));
      all = mergeProcessCovs([all, { result: built }]);
    } catch (error) {
      // Tests kill processes, and one may have been writing its file.
      if (!(error instanceof SyntaxError)) throw error;
    }
  }
  return all;
}

/** Traces each of a package's built files back to its source, those that no process loaded included. */
export async function* traceToSource(directory: string, counts: ProcessCov): AsyncGenerator<Statements> {
  const maps = readdirSync(join(directory, ".maps"), { recursive: true, encoding: "utf8" });
  for (const map of maps.filter((name) => name.endsWith(".map"))) {
    const file = join(directory, "dist", map.slice(0, -".map".length));
    // A build may delete the empty output of a source file that has only types.
    if (!existsSync(file)) continue;
    const url = pathToFileURL(file).href;
    const code = readFileSync(file, "utf8");
    yield await convert({
      code,
      ast: parseAstAsync(code),
      sourceMap: JSON.parse(readFileSync(join(directory, ".maps", map), "utf8")),
      coverage: { url, functions: counts.result.find((script) => script.url === url)?.functions ?? [] },
    });
  }
}
