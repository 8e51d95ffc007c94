import { join, sep } from "node:path";

/** The part of Istanbul's format that we read: by file, where each statement starts and how often it ran. */
export type Statements = Record<
  string,
  { statementMap: Record<string, { start: { line: number } }>; s: Record<string, number> }
>;

export interface Tally {
  readonly lines: number;
  readonly covered: number;
}

/**
 * The source lines on which a statement starts, and whether any test ran one there. Lines are the only unit on which
 * a source file and its compiled form agree.
 */
export class LineCoverage {
  readonly #files = new Map<string, Map<number, boolean>>();

  add(statements: Statements): void {
    for (const [file, { statementMap, s: counts }] of Object.entries(statements)) {
      const lines = this.#files.get(file) ?? new Map<number, boolean>();
      this.#files.set(file, lines);
      for (const [id, { start }] of Object.entries(statementMap))
        lines.set(start.line, lines.get(start.line) === true || (counts[id] ?? 0) > 0);
    }
  }

  /** For each of a package's source files, in order, whether each line ran. Generated code is left out. */
  filesOf(directory: string): [file: string, lines: ReadonlyMap<number, boolean>][] {
    const isIn = (file: string, folder: string) => file.startsWith(join(directory, folder) + sep);
    return [...this.#files]
      .filter(([file]) => isIn(file, "src") && !isIn(file, "src/generated"))
      .sort(([a], [b]) => a.localeCompare(b));
  }

  tally(...directories: string[]): Tally {
    const ran = directories.flatMap((each) => this.filesOf(each)).flatMap(([, lines]) => [...lines.values()]);
    return { lines: ran.length, covered: ran.filter(Boolean).length };
  }
}
