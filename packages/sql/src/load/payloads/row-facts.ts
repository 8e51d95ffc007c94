import { MAX_SHAPES } from "../payloads.ts";
import { CLASS_COUNT } from "./scalar-mix.ts";

// A fact pairs a node of the column tree with a finding. A finding is either the class of a value at that node (see
// scalar-mix.ts) or one of the constants below, which are numbered after the classes.
/** A value does not fit the node's type. */
export const MISFIT: number = CLASS_COUNT;
/** The record has a field that no version of the schema has. */
export const UNDECLARED: number = CLASS_COUNT + 1;
/** The node is a dropped field, and has a value. */
export const DROPPED: number = CLASS_COUNT + 2;
/** A number or a time has more digits than the node's type keeps. */
export const ROUNDED: number = CLASS_COUNT + 3;
/** The payload did not decode. */
export const UNREAD: number = CLASS_COUNT + 4;
/** The message came with an error. */
export const BROKEN: number = CLASS_COUNT + 5;

const FACTS_PER_NODE = 2 * CLASS_COUNT;
const MAX_KEPT_FACTS = 500_000;
const MAX_NOTE_LENGTH = 500;

export interface Fact {
  readonly node: number;
  readonly finding: number;
}

/** A finding about one row, with the text for its warning. */
export type Note = readonly [node: number, finding: number, text: string];

/** Gathers what each row in turn contributes to types and warnings. Rows with the same facts get the same shape. */
export class RowFacts {
  #facts: number[] = [];
  #notes: Note[] = [];
  readonly #ids = new Map<string, number>([["", 0]]);
  readonly #shapes: Set<number>[] = [new Set()];
  #kept = 0;
  #previous: { readonly facts: readonly number[]; readonly shape: number } = { facts: [], shape: 0 };
  #isOverflowing = false;

  /** Whether rows of different shapes have had to share one. */
  get isOverflowing(): boolean {
    return this.#isOverflowing;
  }

  /** Records a finding. `text` is called only the first time that the row has this finding at this node. */
  add(node: number, finding: number, text?: () => string): void {
    const fact = node * FACTS_PER_NODE + finding;
    if (this.#facts.includes(fact)) return;
    this.#facts.push(fact);
    if (text) this.#notes.push([node, finding, text().slice(0, MAX_NOTE_LENGTH)]);
  }

  /** Ends the row. */
  take(): { readonly shape: number; readonly note: string | null } {
    const facts = this.#facts;
    if (facts.length === 0) return UNREMARKABLE;
    const note = this.#notes.length > 0 ? JSON.stringify(this.#notes) : null;
    this.#facts = [];
    if (note !== null) this.#notes = [];
    const previous = this.#previous.facts;
    if (facts.length !== previous.length || facts.some((fact, index) => fact !== previous[index]))
      this.#previous = { facts, shape: this.#intern(facts) };
    return { shape: this.#previous.shape, note };
  }

  factsOf(shape: number): Fact[] {
    return Array.from(this.#shapes[shape] ?? [], (fact) => ({
      node: Math.floor(fact / FACTS_PER_NODE),
      finding: fact % FACTS_PER_NODE,
    }));
  }

  #intern(facts: readonly number[]): number {
    let key = facts.toSorted((a, b) => a - b).join();
    if (!this.#ids.has(key) && (this.#shapes.length > MAX_SHAPES || this.#kept > MAX_KEPT_FACTS)) {
      // Rows with different kinds of finding still get different shapes, so that warnings can count them.
      const findings = facts.map((fact) => fact % FACTS_PER_NODE).filter((finding) => finding >= CLASS_COUNT);
      key = `any ${[...new Set(findings)].sort((a, b) => a - b).join()}`;
      this.#isOverflowing = true;
    }
    let shape = this.#ids.get(key);
    if (shape === undefined) {
      shape = this.#shapes.push(new Set()) - 1;
      this.#ids.set(key, shape);
      this.#kept += facts.length;
    }
    for (const fact of facts) this.#shapes[shape]?.add(fact);
    return shape;
  }
}

const UNREMARKABLE = { shape: 0, note: null };

export function notesOf(note: string | null): Note[] {
  return JSON.parse(note ?? "[]") as Note[];
}
