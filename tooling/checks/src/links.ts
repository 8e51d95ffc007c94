import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import GithubSlugger from "github-slugger";
import type { Check } from "./check.ts";
import { type Page, pages, withoutBlocks } from "./markdown.ts";
import { publishedMembers } from "./workspace.ts";

function anchorsOf(file: string): string[] {
  const slugger = new GithubSlugger();
  const headings = withoutBlocks(readFileSync(file, "utf8")).matchAll(/^#+ (.*)$/gm);
  return Array.from(headings, ([, heading = ""]) => slugger.slug(heading.replace(/\[(.*?)\]\(.*?\)/g, "$1")));
}

/** Why `target`, a path from `folder` with or without an anchor, leads nowhere. */
function whyDead(root: string, page: Page, folder: string, target: string): string[] {
  const [path = "", anchor] = target.split("#");
  const file = join(root, path ? join(folder, path) : page.path);
  if (!existsSync(file)) return [`${page.path} links to ${path}, which does not exist.`];
  if (anchor === undefined || !file.endsWith(".md") || anchorsOf(file).includes(anchor)) return [];
  return [`${page.path} links to ${target}, but no heading there has that name.`];
}

/** Relative links, and the manual's paths in code spans, lead to files and headings that exist. */
export const links: Check = (options) => {
  const published = publishedMembers(options.root).map(({ path }) => `${path}/README.md`);
  return pages(options).flatMap((page) => {
    const prose = withoutBlocks(page.text);
    const linked = prose.replace(/`[^`\n]*`/g, "").matchAll(/\]\((?![a-z]+:)([^)\s]+)/g);
    const named = prose.matchAll(/`(docs\/[\w/-]+\.md(?:#[\w-]+)?)`/g);
    return [
      ...Array.from(linked, ([, target = ""]) =>
        published.includes(page.path) && !target.startsWith("#")
          ? [`${page.path} links to ${target}, which a registry's page cannot follow. Name the path instead.`]
          : whyDead(options.root, page, dirname(page.path), target),
      ),
      ...Array.from(named, ([, target = ""]) => whyDead(options.root, page, ".", target)),
    ].flat();
  });
};
