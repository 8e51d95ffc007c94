import { printable } from "@pulsekit/support";

const BAR_WIDTH = 24;
const REDRAW_MS = 100;

/** Where a progress bar is drawn. */
export interface Screen {
  readonly isTTY?: boolean;
  readonly columns?: number;
  write(text: string): unknown;
}

/** One line on stderr, redrawn at most ten times a second. It draws nothing unless stderr is a terminal. */
export class ProgressBar {
  readonly #screen: Screen;
  #drawnAt: number | undefined;

  constructor(screen: Screen = process.stderr) {
    this.#screen = screen;
  }

  /** `fraction` runs from 0 to 1; without it only the label is shown. */
  update(label: string, fraction?: number): void {
    if (!this.#screen.isTTY) return;
    const now = performance.now();
    if (this.#drawnAt !== undefined && now - this.#drawnAt < REDRAW_MS) return;
    this.#drawnAt = now;
    const line = (fraction === undefined ? "" : bar(fraction)) + printable(label);
    // A line that wraps could not be redrawn.
    this.#screen.write(`\r${line.slice(0, (this.#screen.columns || 80) - 1)}\x1b[K`);
  }

  clear(): void {
    if (this.#drawnAt !== undefined) this.#screen.write("\r\x1b[K");
    this.#drawnAt = undefined;
  }
}

function bar(fraction: number): string {
  const done = Math.min(1, Math.max(0, fraction || 0));
  const filled = "#".repeat(Math.round(done * BAR_WIDTH));
  return `[${filled.padEnd(BAR_WIDTH, "-")}] ${String(Math.floor(done * 100)).padStart(3)}% `;
}
