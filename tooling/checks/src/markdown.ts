// Reads the project's Markdown pages, and the blocks of code in them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type CheckOptions, isSelected } from "./check.ts";
import { projectFiles } from "./workspace.ts";

const FENCED_BLOCK = /^(?<indent>[ \t]*)(?<fence>`{3,})(?<language>\w*)(?<label>[^\n]*)\n(?<code>.*?)^\1\2[ \t]*$/gms;
const BLOCK_OR_INTERRUPT = new RegExp(`${FENCED_BLOCK.source}|^<!-- Ctrl-C -->$`, "gms");
const FILE_NAME = /^(?:[\w-]+\/)*[\w.-]+\.\w+$/;
const SAME_LANGUAGE: Readonly<Record<string, string>> = { javascript: "js", mjs: "js", cjs: "js", typescript: "ts" };

export interface Page {
  /** From the root. */
  readonly path: string;
  readonly text: string;
}

/** What a reader does with a block. CONTRIBUTING.md says how a page marks each kind. */
export type BlockKind = "program" | "file" | "run" | "start" | "interrupt" | "output" | "prose";

export interface Block {
  /** The page's path and the block's line. */
  readonly place: string;
  readonly kind: BlockKind;
  readonly language: string;
  readonly code: string;
  /** The name to save it under. It is empty unless the kind is "file". */
  readonly file: string;
}

export function pages(options: CheckOptions): Page[] {
  return projectFiles(options.root)
    .filter((path) => /^docs\/.*\.md$|(^|\/)(README|CONTRIBUTING)\.md$/.test(path) && isSelected(path, options))
    .map((path) => ({ path, text: readFileSync(join(options.root, path), "utf8") }));
}

export function withoutBlocks(text: string): string {
  return text.replace(FENCED_BLOCK, "");
}

function kindOf(language: string, label: string): BlockKind {
  if (label === "run" || label === "start" || label === "output") return label;
  return language === "js" || language === "ts" ? "program" : "prose";
}

export function blocksOf({ path, text }: Page): Block[] {
  return Array.from(text.matchAll(BLOCK_OR_INTERRUPT), ({ groups = {}, index }) => {
    const place = `${path}:${text.slice(0, index).split("\n").length}`;
    if (groups.code === undefined) return { place, kind: "interrupt", language: "", code: "", file: "" };
    const code = groups.code.replace(new RegExp(`^${groups.indent}`, "gm"), "");
    const language = SAME_LANGUAGE[groups.language ?? ""] ?? groups.language ?? "";
    const label = groups.label?.trim() ?? "";
    const file = [label, /^(?:\/\/|#) (\S+)\n/.exec(code)?.[1] ?? ""].find((name) => FILE_NAME.test(name)) ?? "";
    return { place, kind: file ? "file" : kindOf(language, label), language, code, file };
  });
}
