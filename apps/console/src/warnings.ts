import { describeError } from "@pulsekit/contracts";
import { hideSecrets } from "@pulsekit/support";

const MAX_WARNINGS = 10;
const MAX_LENGTH = 4000;

/** An error's text for the page: cut to a maximum length, and with secrets hidden. */
export function shownError(error: unknown): string {
  return hideSecrets(describeError(error).slice(0, MAX_LENGTH));
}

/** The first few different warnings of one piece of work, and the number of the others. */
export class Warnings {
  readonly #texts = new Set<string>();
  #others = 0;

  readonly add = (warning: unknown): void => {
    const text = shownError(warning);
    if (this.#texts.size < MAX_WARNINGS) this.#texts.add(text);
    else if (!this.#texts.has(text)) this.#others++;
  };

  list(): string[] {
    return this.#others === 0 ? [...this.#texts] : [...this.#texts, `There are ${this.#others} more warnings.`];
  }
}
