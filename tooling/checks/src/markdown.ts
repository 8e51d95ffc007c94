import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Check, type CheckOptions, isSelected } from "./check.ts";
import { projectFiles } from "./workspace.ts";

const FENCED_BLOCK = /^([ \t]*)(`{3,})(\w*)[^\n]*\n(.*?)^\1\2[ \t]*$/gms;

export interface Example {
  /** File and line. */
  readonly place: string;
  readonly code: string;
}

function pages(options: CheckOptions): { path: string; text: string }[] {
  return projectFiles(options.root)
    .filter((path) => /^docs\/.*\.md$|(^|\/)(README|CONTRIBUTING)\.md$/.test(path) && isSelected(path, options))
    .map((path) => ({ path, text: readFileSync(join(options.root, path), "utf8") }));
}

/** Every JavaScript block of the READMEs and docs/. */
export function findExamples(options: CheckOptions): Example[] {
  return pages(options).flatMap(({ path, text }) =>
    [...text.matchAll(FENCED_BLOCK)]
      .filter(([, , , language]) => language === "js" || language === "javascript")
      .map((block) => ({ place: `${path}:${text.slice(0, block.index).split("\n").length}`, code: block[4] ?? "" })),
  );
}

/** Relative links lead to files that exist. */
export const links: Check = (options) =>
  pages(options).flatMap(({ path, text }) =>
    [
      ...text
        .replace(FENCED_BLOCK, "")
        .replace(/`[^`\n]*`/g, "")
        .matchAll(/\]\((?![a-z]+:|#)([^)#\s]+)/g),
    ]
      .filter(([, target = ""]) => !existsSync(join(options.root, dirname(path), target)))
      .map(([, target]) => `${path} links to ${target}, which does not exist.`),
  );
