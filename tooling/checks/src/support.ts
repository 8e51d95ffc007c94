import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Check, isSelected } from "./check.ts";

const PAGE = "docs/reference/support.md";
const PROOF = /\[[^\]]+\]\((\S+) "([^"]+)"\)/g;

function hasTest(file: string, title: string): boolean {
  if (!existsSync(file)) return false;
  const source = readFileSync(file, "utf8").replace(/\(\s+/g, "(");
  return ["test(", ")("].some((call) => ['"', "`"].some((quote) => source.includes(`${call}${quote}${title}${quote}`)));
}

/** In Pulsekit's column of the support table, whatever is not a "No" links a test by its file and title. */
export const support: Check = (options) => {
  if (!isSelected(PAGE, options)) return [];
  return readFileSync(join(options.root, PAGE), "utf8")
    .split("\n")
    .flatMap((line, index) => {
      const ours = line.startsWith("| ") ? line.split("|")[2]?.trim() : undefined;
      if (ours === undefined || ours === "Pulsekit" || /^No\b/.test(ours)) return [];
      const proofs = [...ours.matchAll(PROOF)];
      if (proofs.length === 0) return [`${PAGE}:${index + 1} claims a feature and links no test.`];
      return proofs
        .filter(([, file = "", title = ""]) => !hasTest(join(options.root, dirname(PAGE), file), title))
        .map(([, file, title]) => `${PAGE}:${index + 1}: ${file} has no test "${title}".`);
    });
};
