import { PulsekitError } from "@pulsekit/contracts";
import type { CarriedMessage } from "./carried-message.ts";
import type { TransferResult, TransferSettings } from "./options.ts";

const MAX_GAPS = 100;

/** Counts what one call has moved and what it had to leave out, and tells the caller of both. */
export class Report {
  total: number | undefined;
  readonly #settings: TransferSettings;
  readonly #gaps: PulsekitError[] = [];
  readonly #warned = new Set<string>();
  #messages = 0;
  #bytes = 0;

  constructor(settings: TransferSettings) {
    this.#settings = settings;
  }

  get result(): TransferResult {
    return { messages: this.#messages, bytes: this.#bytes, whole: this.#gaps.length === 0, gaps: [...this.#gaps] };
  }

  moved(messages: readonly CarriedMessage[]): void {
    const last = messages.at(-1);
    if (!last) return;
    this.#messages += messages.length;
    for (const { value } of messages) this.#bytes += value?.length ?? 0;
    const { publishTime } = last;
    this.#settings.onProgress({ messages: this.#messages, bytes: this.#bytes, publishTime, total: this.total });
  }

  /** Records that something is missing, which makes `whole` false in the result. */
  gap(cause: PulsekitError): void {
    // A resumed copy can find a gap that its checkpoint has already recorded.
    if (this.#gaps.some(({ message }) => message === cause.message)) return;
    if (this.#gaps.length < MAX_GAPS) this.#gaps.push(cause);
    this.#settings.onWarning(cause);
  }

  /** Warns once for each code. */
  warn(code: string, message: string): void {
    if (this.#warned.has(code)) return;
    this.#warned.add(code);
    this.#settings.onWarning(new PulsekitError(code, message));
  }
}
