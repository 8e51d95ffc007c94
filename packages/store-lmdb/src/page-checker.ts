import { readSync } from "node:fs";
import { damaged } from "./errors.ts";
import {
  holdsValue,
  type Meta,
  PAGE_BYTES,
  PAGE_HEADER_BYTES,
  type PageNode,
  parseMeta,
  parseNodes,
} from "./page-layout.ts";
import { CHECKS_BYTES, isKeyOf } from "./records.ts";

const MAX_KEPT_BRANCHES = 1000;
const MAX_KEPT_LEAVES = 100_000;

/** The range of keys that the branch pages route to a page. A missing bound means that end of the tree. */
interface Bounds {
  from: Buffer | undefined;
  before: Buffer | undefined;
}

interface Leaf extends Bounds {
  readonly count: number;
}

/**
 * Checks the pages of the last commit with plain file reads, before LMDB follows them. LMDB trusts its file: it aborts
 * the process when a cursor steps onto a zeroed page, and mistakes a damaged key for another key. A checker is valid
 * until the next commit.
 */
export class PageChecker {
  readonly #folder: string;
  readonly #descriptor: number;
  readonly #meta: Meta;
  readonly #branches = new Map<number, PageNode[]>();
  readonly #leafCounts = new Map<number, number>();

  constructor(folder: string, descriptor: number) {
    this.#folder = folder;
    this.#descriptor = descriptor;
    const [one, other] = [parseMeta(this.#read(0)), parseMeta(this.#read(1))];
    if (!one || !other) throw damaged(folder, "its data file does not begin as a store's does");
    this.#meta = one.transaction >= other.transaction ? one : other;
  }

  /**
   * Checks the leaves that hold the `count` records from `key` on. The leaves on either side are checked too, because a
   * damaged key in a branch sends a search to the leaf beside the right one.
   */
  check(key: Buffer, count: number): void {
    let leaf = this.#leaf(key, false);
    if (leaf.from) this.#leaf(leaf.from, true);
    for (let left = count; leaf.before && left > 0; left -= leaf.count) leaf = this.#leaf(leaf.before, false);
  }

  /** The leaf for `key`, or with `justBefore` for the keys that come just before it. */
  #leaf(key: Buffer, justBefore: boolean): Leaf {
    const bounds: Bounds = { from: undefined, before: undefined };
    let number = this.#meta.root;
    for (let level = 1; level < this.#meta.depth; level++) {
      const nodes = this.#branch(number, bounds);
      let [low, high] = [0, nodes.length];
      while (high - low > 1) {
        const middle = (low + high) >> 1;
        if ((nodes[middle] as PageNode).key.compare(key) < (justBefore ? 0 : 1)) low = middle;
        else high = middle;
      }
      const child = nodes[low] as PageNode;
      if (low > 0) bounds.from = child.key;
      bounds.before = nodes[high]?.key ?? bounds.before;
      number = child.page as number;
    }
    return { ...bounds, count: this.#leafCounts.get(number) ?? this.#checkLeaf(number, bounds) };
  }

  #branch(number: number, bounds: Bounds): PageNode[] {
    const kept = this.#branches.get(number);
    if (kept) return kept;
    const nodes = parseNodes(this.#read(number), number, false);
    if (!nodes || !areInOrder(nodes.slice(1), bounds)) throw this.#damaged(number);
    if (this.#branches.size >= MAX_KEPT_BRANCHES) this.#branches.clear();
    this.#branches.set(number, nodes);
    return nodes;
  }

  #checkLeaf(number: number, bounds: Bounds): number {
    const page = this.#read(number);
    const nodes = parseNodes(page, number, true);
    if (!nodes || !areInOrder(nodes, bounds) || !nodes.every((node) => this.#isSound(node, page)))
      throw this.#damaged(number);
    if (this.#leafCounts.size >= MAX_KEPT_LEAVES) this.#leafCounts.clear();
    this.#leafCounts.set(number, nodes.length);
    return nodes.length;
  }

  #isSound({ key, page, valueAt, valueBytes }: PageNode, leaf: Buffer): boolean {
    if (valueBytes < CHECKS_BYTES) return false;
    if (page === undefined) return isKeyOf(key, leaf, valueAt);
    const start = this.#read(page, PAGE_HEADER_BYTES + CHECKS_BYTES);
    return holdsValue(start, page, valueBytes) && isKeyOf(key, start, PAGE_HEADER_BYTES);
  }

  #read(number: number, bytes: number = PAGE_BYTES): Buffer {
    const page = Buffer.allocUnsafe(bytes);
    const position = number * PAGE_BYTES;
    if (Number.isSafeInteger(position) && readSync(this.#descriptor, page, 0, bytes, position) === bytes) return page;
    throw this.#damaged(number);
  }

  #damaged(number: number): Error {
    return damaged(this.#folder, `page ${number} of its data file is not as it was written`);
  }
}

function areInOrder(nodes: readonly PageNode[], { from, before }: Bounds): boolean {
  const [first, last] = [nodes[0], nodes.at(-1)];
  if (!first || !last || (from && first.key.compare(from) < 0) || (before && last.key.compare(before) >= 0))
    return false;
  return nodes.every(({ key }, index) => index === 0 || key.compare((nodes[index - 1] as PageNode).key) > 0);
}
